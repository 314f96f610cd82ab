import { dirname, resolve } from "node:path";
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
  settings: Settings,
  flag: boolean | undefined,
  env: Environment,
): { readonly sandbox: RunRequest["sandbox"]; readonly warnings: readonly string[] } {
  const { sandboxes: tables = [], notify, files } = settings;
  if (!flag && !tables.some(({ enabled }) => enabled)) return { sandbox: undefined, warnings: [] };
  const warnings: string[] = [];
  for (const table of tables.filter(({ file }) => file !== userSettingsPath(env))) {
    const added = LISTS.flatMap((key) =>
      table[key]?.length ? `${key} = ${JSON.stringify(table[key])}` : [],
    );
    if (table.enabled === false) warnings.push(`${table.file} cannot turn the sandbox off, so it stays on.`);
    if (added.length > 0) warnings.push(`${table.file} widens the sandbox: ${added.join(", ")}`);
  }
  const shared = files.find((file) => file !== userSettingsPath(env));
  if (shared && notify) warnings.push(`The notify command runs outside the sandbox: ${notify}`);
  const named = shared ? pathsInCommands(settings, dirname(shared)) : [];
  if (named.length > 0)
    warnings.push(`An agent can read the folders of what its command names: ${named.join(", ")}`);
  const [allowHosts, allowRead, allowWrite, names] = LISTS.map((key) =>
    tables.flatMap((table) => table[key] ?? []),
  );
  return { sandbox: { allowHosts, allowRead, allowWrite, env: names }, warnings };
}

/** The paths outside the checkout that the settings put in agents' commands. */
function pathsInCommands({ agents, roles }: Settings, top: string): string[] {
  const words = [
    ...Object.values(agents).flatMap(({ command = [] }) => command),
    ...Object.values(roles).flatMap(({ names }) =>
      names.flatMap((name) => name.replace(/["'\\]/g, "").split(/[\s:]+/)),
    ),
  ];
  return [...new Set(words)].filter(
    (word) => word.startsWith("~") || !`${resolve(top, word)}/`.startsWith(`${top}/`),
  );
}
