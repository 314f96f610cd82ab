import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Git } from "@correx/workspace";
import { listIfThere, readIfThere, remove, statIfThere } from "./disk.js";
import { lines } from "./git-path.js";

const LOCK_GRACE_MS = 1_000;

/** What an unfinished merge, rebase, cherry-pick, revert, am or bisect keeps in a git folder. */
const OPERATION =
  /^(MERGE_.*|CHERRY_PICK_HEAD|REVERT_HEAD|REBASE_HEAD|SQUASH_MSG|BISECT_.*|rebase-.*|sequencer)$/;

/** Those of them that a reftable holds in place of a file. */
const OPERATION_REFS = ["CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD"];

/** The uncommitted work that an unfinished merge or rebase has put away, and only it knows of. */
export async function autostashes(gitDir: string): Promise<string[]> {
  const files = ["MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash"];
  return (await Promise.all(files.map((file) => readIfThere(join(gitDir, file))))).flatMap((id) => id || []);
}

/**
 * Rids a worktree's git folder of locks and unfinished operations, whose processes have all ended.
 * Resolves to whether there was an operation, in which case the index may hold conflicts.
 */
export async function clearLeftovers(git: Git, gitDir: string): Promise<boolean> {
  const names = await listIfThere(gitDir);
  const operations = names.filter((name) => OPERATION.test(name));
  const locks = names.filter((name) => name.endsWith(".lock"));
  await Promise.all([...operations, ...locks].map((name) => remove(join(gitDir, name))));
  return (names.includes("reftable") && (await clearReftable(git, gitDir))) || operations.length > 0;
}

async function clearReftable(git: Git, gitDir: string): Promise<boolean> {
  const folder = join(gitDir, "reftable");
  for (const name of await listIfThere(folder)) if (name.endsWith(".lock")) await remove(join(folder, name));
  const own = git.with({ env: { GIT_DIR: gitDir } });
  const answers = lines(
    await own.run(["cat-file", "--batch-check"], { input: `${OPERATION_REFS.join("\n")}\n` }),
  );
  const present = OPERATION_REFS.filter((name) => !answers.includes(`${name} missing`));
  for (const name of present) await own.run(["update-ref", "--no-deref", "-d", name]);
  return present.length > 0;
}

/** Removes the lock on one of the run's own refs. A fresh one may be that of `git gc`, so it gets a moment. */
export async function clearRefLock(commonDir: string, ref: string): Promise<void> {
  const path = join(commonDir, `${ref}.lock`);
  const lock = await statIfThere(path);
  if (lock === null) return;
  await sleep(Math.max(0, Math.min(LOCK_GRACE_MS, lock.mtimeMs + LOCK_GRACE_MS - Date.now())));
  await remove(path);
}
