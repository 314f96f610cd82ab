import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { findRepository } from "@correx/pipeline";
import { usageError } from "../errors.js";

/** Environment variables. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** Where a person is working: their environment and their current folder. */
export interface Place {
  readonly env: Environment;
  readonly cwd: string;
}

/** The name of every settings file. */
export const SETTINGS_FILE = "correx.toml";

/** Where the log, the worktrees and the transcripts are kept. */
export function correxHome(place: Place, platform: string = process.platform): string {
  if (place.env.CORREX_HOME) return typedPath(place.env.CORREX_HOME, place);
  return join(platformFolder(place.env, "XDG_STATE_HOME", ".local/state", platform), "correx");
}

/** The person's own settings, for every repository. */
export function userSettingsPath(env: Environment, platform: string = process.platform): string {
  return join(platformFolder(env, "XDG_CONFIG_HOME", ".config", platform), "correx", SETTINGS_FILE);
}

/** A path taken from where the person typed it. A shell leaves `~` alone in quotes and after `=`. */
export function typedPath(path: string, { env, cwd }: Place): string {
  return /^~(\/|$)/.test(path) ? join(env.HOME || homedir(), path.slice(1)) : resolve(cwd, path);
}

function platformFolder(env: Environment, variable: string, underHome: string, platform: string): string {
  const chosen = env[variable];
  if (chosen && isAbsolute(chosen)) return chosen;
  return join(env.HOME || homedir(), platform === "darwin" ? "Library/Application Support" : underHome);
}

/** The folder that `--repo` names, or else this one. */
export function chosenDirectory(repo: string | undefined, place: Place): string {
  if (repo === "") throw usageError("--repo is empty. Give the repository's folder.");
  const directory = typedPath(repo ?? ".", place);
  // With a slash at its end, only a folder exists.
  if (!existsSync(`${directory}/`))
    throw usageError(`${directory} is not a folder. Give the repository's folder with --repo.`);
  return directory;
}

/** That folder, and the top of the checkout that it must be in. */
export async function findCheckout(
  repo: string | undefined,
  place: Place,
): Promise<{ directory: string; top: string }> {
  const directory = chosenDirectory(repo, place);
  const top = await findRepository(directory, place.env);
  if (top !== null) return { directory, top };
  throw usageError(
    `${directory} is not in a git repository. Go to one, name one with --repo, or make one with "git init".`,
  );
}

/** Whether a run's agent started this. Codex passes on almost no variables, so the folder tells too. */
export function isInsideRun({ env, cwd }: Place): boolean {
  for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder)) {
    if (
      basename(dirname(folder)) === "runs" &&
      existsSync(join(folder, "transcripts")) &&
      existsSync(join(folder, "worktree"))
    )
      return true;
  }
  return env.CORREX_ROLE !== undefined;
}
