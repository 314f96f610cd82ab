import type { RunRequest } from "@correx/pipeline";
import { type Environment, userSettingsPath } from "../runs/places.js";
import type { Settings } from "./settings.js";

const LISTS = ["allow_hosts", "allow_read", "allow_write", "env"] as const;

/** The `[sandbox]` of one settings file. */
export type SandboxTable = { readonly file: string; readonly enabled?: boolean } & {
  readonly [Key in (typeof LISTS)[number]]?: readonly string[];
};

/**
 * The sandbox of a run, if the flag or any settings file asks for one. A repository's file comes from other people,
 * so it cannot turn the sandbox off, and the warnings tell of all that it adds.
 */
export function chooseSandbox(
  { sandboxes: tables = [], notify, files }: Settings,
  flag: boolean | undefined,
  env: Environment,
): { readonly sandbox: RunRequest["sandbox"]; readonly warnings: readonly string[] } {
  if (!flag && !tables.some(({ enabled }) => enabled)) return { sandbox: undefined, warnings: [] };
  const warnings: string[] = [];
  for (const table of tables.filter(({ file }) => file !== userSettingsPath(env))) {
    const added = LISTS.flatMap((key) =>
      table[key]?.length ? `${key} = ${JSON.stringify(table[key])}` : [],
    );
    if (table.enabled === false) warnings.push(`${table.file} cannot turn the sandbox off, so it stays on.`);
    if (added.length > 0) warnings.push(`${table.file} widens the sandbox: ${added.join(", ")}`);
  }
  if (notify && files.some((file) => file !== userSettingsPath(env)))
    warnings.push(`The notify command runs outside the sandbox: ${notify}`);
  const [allowHosts, allowRead, allowWrite, names] = LISTS.map((key) =>
    tables.flatMap((table) => table[key] ?? []),
  );
  return { sandbox: { allowHosts, allowRead, allowWrite, env: names }, warnings };
}
