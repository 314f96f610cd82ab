import { createProcesses } from "@correx/workspace";
import { findRepository as topFolderOf } from "../git/repository.js";

/** The top folder of the git checkout that a folder is in, or null if it is in none. */
export async function findRepository(
  directory: string,
  env: NodeJS.ProcessEnv = process.env,
): Promise<string | null> {
  return topFolderOf(directory, createProcesses({ env }));
}

/** The remotes of the checkout that a folder is in, as a run's `remote` names them. */
export async function findRemotes(
  directory: string,
  env: NodeJS.ProcessEnv = process.env,
): Promise<string[]> {
  const clones = await (await import("../remote/clone.js")).clonesAt(directory, createProcesses({ env }));
  return clones.map(({ name }) => name);
}
