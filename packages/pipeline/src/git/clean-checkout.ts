import { dirname, join } from "node:path";
import type { RunPaths } from "../handlers/pipeline-context.js";
import type { CleanCheckout } from "../handlers/run-git.js";
import { copyFiles } from "./copy-files.js";
import { remove, statIfThere } from "./disk.js";
import { pathText } from "./git-path.js";
import { addWorktree, discardWorktree } from "./registration.js";
import { readStatus } from "./status.js";
import { initSubmodules } from "./submodules.js";
import { loadWorktree, type RunSite, resetIndex, type Worktree } from "./worktree.js";

/** For each folder of installed packages, how anybody would fill it in a fresh clone: by the first file that it has. */
const INSTALLERS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  node_modules: {
    "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
    "yarn.lock": "yarn install --frozen-lockfile",
    "bun.lock": "bun install --frozen-lockfile",
    "bun.lockb": "bun install --frozen-lockfile",
    "package-lock.json": "npm ci",
    "package.json": "npm install",
  },
  ".venv": { "uv.lock": "uv sync --locked" },
};

/** Runs `work` on a checkout that has only a commit's files and the copied ones, and then removes it. */
export async function inCleanCheckout<T>(
  site: RunSite,
  commit: string,
  work: (checkout: CleanCheckout) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const root = join(site.paths.root, "clean");
  const top = cleanFolder(site.paths);
  const paths = { ...site.paths, root, worktree: top, cwd: join(top, site.run.subdirectory) };
  try {
    await removeCleanCheckout(site);
    const checkout = await loadWorktree({ ...site, paths }, await addWorktree(site.repository, top, commit));
    await checkout.index.checkOut(commit, signal);
    await resetIndex(checkout);
    await initSubmodules(checkout, signal);
    await copyFiles(checkout);
    return await work({ top, installs: site.run.setup.length > 0 ? [] : await installsFor(site, top) });
  } finally {
    await removeCleanCheckout(site);
  }
}

/** Removes a run's clean checkout, which holds only what a commit, set-up and the checks put there. */
export async function removeCleanCheckout({ repository, paths }: RunSite): Promise<void> {
  await discardWorktree(repository, cleanFolder(paths));
  await remove(join(paths.root, "clean"));
}

/** A worktree that is kept out of the runs' folder, for a space in its path, has its clean checkout beside it. */
function cleanFolder({ root, worktree, worktreeHome = root }: RunPaths): string {
  return dirname(worktree) === worktreeHome ? join(root, "clean", "checkout") : `${worktree}-clean`;
}

/** With no set-up, an agent may have installed packages by hand. They are installed again from what the commit has. */
async function installsFor({ run, paths }: RunSite, top: string): Promise<CleanCheckout["installs"]> {
  const installs: { command: string; cwd: string }[] = [];
  const model = (await statIfThere(paths.worktree)) ? paths.worktree : run.repository;
  const places = [...new Set([run.subdirectory, ""])];
  for (const [folder, installers] of Object.entries(INSTALLERS)) {
    const used = await Promise.all(places.map((place) => statIfThere(join(model, place, folder))));
    if (!used.some(Boolean)) continue;
    const choices = Object.entries(installers).flatMap(([file, command]) =>
      places.map((place) => ({ file, command, cwd: join(top, place) })),
    );
    const present = await Promise.all(choices.map(({ file, cwd }) => statIfThere(join(cwd, file))));
    const chosen = choices.find((_, place) => present[place]);
    if (chosen) installs.push({ command: chosen.command, cwd: chosen.cwd });
  }
  return installs;
}

/** What a worktree has that no commit will. What agents left comes before what was copied or set up. */
export async function leftOutFiles({ index, keptOut }: Worktree): Promise<string[]> {
  const { untracked, ignored } = await readStatus(index.git, { withIgnored: true });
  return [...untracked, ...ignored]
    .sort((a, b) => Number(keptOut.has(a)) - Number(keptOut.has(b)))
    .map(pathText);
}
