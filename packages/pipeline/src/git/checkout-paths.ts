import { delimiter, isAbsolute, join, relative } from "node:path";
import type { RunSpec } from "../core/contract/run-spec.js";
import { clip } from "../core/text.js";
import type { CommandEnvironment } from "../handlers/pipeline-context.js";
import { listIfThere, readIfThere, realPath, statIfThere } from "./disk.js";

/** These say where things are kept or where a command was typed, and lead to no code. */
const NOT_CODE = /^(HOME|TMPDIR|(OLD)?PWD|_|CORREX_\w+|XDG_\w+|GIT_\w+)$/;

/**
 * The changes to the environment that keep a check or set-up in `top` from using the code of the person's checkout.
 * A path into the checkout leads to the same place in `top`. If there is none, a folder is left out and a file stays.
 */
export async function environmentFor(
  inherited: NodeJS.ProcessEnv,
  checkout: string,
  top: string,
): Promise<CommandEnvironment> {
  const env: Record<string, string | undefined> = {};
  const removed: string[] = [];
  // In a repository of dotfiles, every tool lies in the checkout.
  const isHome = (await within(checkout, inherited.HOME ?? "")) !== null;
  for (const [name, value = ""] of isHome ? [] : Object.entries(inherited)) {
    if (NOT_CODE.test(name) || !value.includes("/")) continue;
    const entries: string[] = [];
    for (const entry of value.split(delimiter)) {
      const path = await within(checkout, entry);
      // Correx's own folder may lie in the checkout.
      if (path === null || (await within(top, entry)) !== null) entries.push(entry);
      else if (await statIfThere(join(top, path))) entries.push(join(top, path));
      else if ((await statIfThere(join(checkout, path)))?.isDirectory())
        removed.push(`${entry} from ${name}`);
      else entries.push(entry);
    }
    if (entries.join(delimiter) !== value)
      env[name] = entries.length > 0 ? entries.join(delimiter) : undefined;
  }
  return { env, removed, ci: inherited.CI === undefined ? { CI: "true" } : {} };
}

/** Names what would still lead the checks into the checkout: their own words, or an editable install in an active environment. */
export async function checkoutPathWarnings(
  inherited: NodeJS.ProcessEnv,
  { repository, checks }: Pick<RunSpec, "repository" | "checks">,
): Promise<string[]> {
  if (checks.length === 0) return [];
  const mentions = (text: string) =>
    text
      .split(repository)
      .slice(1)
      .some((rest) => /^($|[/\s"';&|)])/.test(rest));
  const warnings = checks
    .filter(({ run }) => mentions(run))
    .map(
      ({ run }) =>
        `The check \`${clip(run, 200)}\` names your checkout, so it may test that and not the run's work. Use a relative path.`,
    );
  for (const prefix of new Set([inherited.VIRTUAL_ENV, inherited.CONDA_PREFIX])) {
    if (!prefix || (await within(repository, prefix)) !== null) continue;
    if (!(await editableInstalls(prefix)).some(mentions)) continue;
    warnings.push(
      `The active Python environment, ${prefix}, has an editable install of your checkout, so the checks may test that and not the run's work. Deactivate it, and make one in the worktree with a set-up command.`,
    );
  }
  return warnings;
}

async function editableInstalls(prefix: string): Promise<string[]> {
  const texts: string[] = [];
  for (const python of await listIfThere(join(prefix, "lib"))) {
    if (!/^(python|pypy)/.test(python)) continue;
    const packages = join(prefix, "lib", python, "site-packages");
    for (const name of await listIfThere(packages))
      if (/\.(pth|egg-link)$|^_+editable.*\.py$/.test(name))
        texts.push((await readIfThere(join(packages, name))) ?? "");
  }
  return texts;
}

/** A path from a folder's top, or null if it is not in the folder. */
async function within(folder: string, path: string): Promise<string | null> {
  if (!isAbsolute(path)) return null;
  // A virtualenv's programs are links to elsewhere, so the path counts as it is written too.
  for (const each of [path, await realPath(path).catch(() => path)]) {
    const inner = relative(folder, each);
    if (inner.split("/")[0] !== "..") return inner;
  }
  return null;
}
