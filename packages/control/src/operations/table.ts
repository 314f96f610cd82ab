import { usageError } from "../errors.js";
import { oneLine } from "../text/plain.js";
import { CHANGES } from "./changes.js";
import { LOOK_UPS } from "./look-ups.js";
import type { Operation } from "./operation.js";
import { READS } from "./reads.js";
import { REVISIONS } from "./revisions.js";

/** Everything that a person can do. Commands, slash commands and the server are loops over this table. */
export const OPERATIONS: readonly Operation[] = [...READS, ...LOOK_UPS, ...CHANGES, ...REVISIONS];

/** The operation of this name. Throws if there is none. */
export function operationNamed(name: string): Operation {
  const found = OPERATIONS.find((operation) => operation.name === name);
  if (found === undefined) throw usageError(`There is no operation "${oneLine(name, 60)}".`);
  return found;
}
