import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import { type Inheritance, inheritanceSchema } from "./inheritance.js";
import { lazyEvent } from "./lazy-event.js";
import { RunCreatedEvent } from "./request-events.js";
import { type RunSpec, runSpecSchema } from "./run-spec.js";

/** Something that a run may need, and that an earlier version would silently do without. */
interface Capability {
  /** The first release that has it: 1 is the first of all. Its runs go to queues that only such workers read. */
  readonly generation: number;
  isNeededBy(spec: RunSpec): boolean;
}

/** Every capability of this version. A setting that must not be ignored gets a row, under a name that never changes. */
const CAPABILITIES: Readonly<Record<string, Capability>> = {
  approval: { generation: 2, isNeededBy: (spec) => spec.approve === true },
  continuation: { generation: 2, isNeededBy: (spec) => spec.continues !== undefined },
  draft: { generation: 2, isNeededBy: (spec) => spec.publish?.draft === true },
  issue: { generation: 2, isNeededBy: (spec) => spec.issue !== undefined },
  parallel: { generation: 2, isNeededBy: (spec) => (spec.parallel ?? 1) > 1 },
  // A run comes to need this when a person edits its plan, retries or undoes a step, and so on.
  revision: { generation: 2, isNeededBy: () => false },
  sandbox: { generation: 2, isNeededBy: (spec) => spec.sandbox !== undefined },
};

/** The first event of a run that needs a capability. The first release does not take such a session for a run. */
export type RunOpenedEvent = {
  readonly type: "correx.RunOpened";
  readonly spec: RunSpec;
  readonly requires: readonly string[];
  /** What a continuation takes over from the run before it. */
  readonly inherited?: Inheritance;
};
export const RunOpenedEvent: EventDefinition<RunOpenedEvent> = lazyEvent("correx.RunOpened", () => ({
  spec: runSpecSchema,
  requires: z.array(z.string()),
  inherited: inheritanceSchema.optional(),
}));

/** The capabilities that a new run needs. */
export function requirementsOf(spec: RunSpec): readonly string[] {
  return Object.entries(CAPABILITIES).flatMap(([name, { isNeededBy }]) => (isNeededBy(spec) ? [name] : []));
}

/** A new run's first event: the old one, unless the run needs what not every version has. */
export function openingEvent(spec: RunSpec, inherited?: Inheritance): RunCreatedEvent | RunOpenedEvent {
  const requires = requirementsOf(spec);
  return requires.length === 0
    ? RunCreatedEvent.create({ spec })
    : RunOpenedEvent.create({ spec, requires, inherited });
}

/** Those of a run's requirements that this version lacks. */
export function unmetRequirements(requires: readonly string[]): readonly string[] {
  return requires.filter((name) => !Object.hasOwn(CAPABILITIES, name));
}

/** The queue for a remote's runs that have these requirements. */
export function queueFor(remote: string, requires: readonly string[]): string {
  const generation = Math.max(1, ...requires.map((name) => CAPABILITIES[name]?.generation ?? 1));
  return generation === 1 ? remote : `${remote}#${generation}`;
}

/** All of a remote's queues that this version can serve. */
export function queuesOf(remote: string): readonly string[] {
  return [...new Set([remote, ...Object.keys(CAPABILITIES).map((name) => queueFor(remote, [name]))])];
}
