import { createHash, randomUUID } from "node:crypto";
import { mkdir, rename } from "node:fs/promises";
import { join, resolve } from "node:path";
import { createGit, type Git, type Processes } from "@correx/workspace";
import { invalid, PipelineError } from "../errors.js";
import { realPath, remove, statIfThere } from "../git/disk.js";
import { explained, repositoryAt } from "../git/repository.js";
import { type Clone, clonesAt, usualClone } from "./clone.js";
import { addressOf } from "./remote-url.js";
import { remoteRefs } from "./saved-ref.js";

/** Where a worker runs: its home, the folder that listed paths start from, and its way to start git. */
interface Machine {
  readonly home: string;
  readonly directory: string;
  readonly processes: Processes;
}

/** The clone for a repository that an operator has listed: their own checkout, or one that is made under the home. */
export function workerClone(machine: Machine, listed: string, signal?: AbortSignal): Promise<Clone> {
  return explained(async () => {
    if (listed.trim() === "") throw invalid("A repository is empty. Give its URL.");
    const { processes } = machine;
    const checkout = await repositoryAt(await realPath(resolve(machine.directory, listed)), processes);
    const folder = checkout?.top ?? (await cloneUnderHome(machine, listed, signal));
    const clone = usualClone(await clonesAt(folder, processes));
    if (!clone) {
      throw new PipelineError(
        "unusable_repository",
        `${folder} has no remote called origin. Add the one that runs are queued from, or list its URL.`,
      );
    }
    await remoteRefs(clone, ["HEAD"], signal);
    return clone;
  });
}

async function cloneUnderHome(machine: Machine, listed: string, signal?: AbortSignal): Promise<string> {
  const { name, url } = await addressOf(listed, machine.directory);
  const source = name.startsWith("/") ? url : listed;
  const parent = join(machine.home, "clones");
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 12);
  const folder = join(
    parent,
    `${name
      .replace(/^.*\//, "")
      .replace(/[^\w-]+/g, "-")
      .slice(0, 40)}-${hash}`,
  );
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const git = createGit(machine.processes, { cwd: parent });
  // The operator may have changed the protocol or the token since the clone was made.
  if (await statIfThere(folder))
    await git.run(["remote", "set-url", "--", "origin", source], { cwd: folder });
  else await cloneInto(git, { source, url }, folder, signal);
  return folder;
}

/** Clones aside and then renames, so that a half-made clone is never taken for a whole one. */
async function cloneInto(
  git: Git,
  { source, url }: { readonly source: string; readonly url: string },
  folder: string,
  signal?: AbortSignal,
): Promise<void> {
  const aside = `${folder}.${randomUUID()}`;
  try {
    const { exitCode, output } = await git.attempt(
      ["clone", "--quiet", "--origin=origin", "--", source, aside],
      { signal },
    );
    if (exitCode !== 0) {
      throw new PipelineError(
        "unusable_repository",
        `Git could not clone ${url}: ${output.slice(-1000).trim()}\nCheck the URL, and that this machine has the rights to it.`,
      );
    }
    await rename(aside, folder).catch(async (error: unknown) => {
      // Another worker with the same home may have been quicker.
      if (!(await statIfThere(folder))) throw error;
    });
  } finally {
    await remove(aside);
  }
}
