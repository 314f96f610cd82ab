import type { Git } from "@correx/workspace";
import type { Base } from "../core/contract/run-spec.js";
import { shellWord } from "../core/text.js";
import { invalid } from "../errors.js";
import { filesToCopy, staysInside } from "./copy-files.js";
import { lines } from "./git-path.js";
import { type Repository, shortName } from "./repository.js";

/** Where a run will differ from what the person sees in their checkout. */
export async function checkoutWarnings(git: Git, base: Base): Promise<string[]> {
  const warnings: string[] = [];
  const commit = base.commit.slice(0, 7);
  // A plain `git status` would rewrite the person's index.
  const changes = await git.run(["status", "--porcelain", "--untracked-files=normal"], {
    env: { GIT_OPTIONAL_LOCKS: "0" },
  });
  // Correx reads its settings from the checkout, committed or not.
  if (lines(changes).some((change) => !/[ /]correx\.toml$/.test(change))) {
    const from = base.ref === null ? commit : `${commit} on ${shortName(base.ref)}`;
    warnings.push(
      `Your checkout has uncommitted changes. They stay as they are: the run starts from the last commit, ${from}.`,
    );
  }
  if (base.ref === null) {
    warnings.push(
      `The run starts from ${commit} and not from a branch, so it will not be rebased and cannot be landed. Name a branch with --base for that.`,
    );
  }
  return warnings;
}

/** Names the `copy` patterns that match nothing, and refuses those that never could. */
export async function copyWarnings(repository: Repository, patterns: readonly string[]): Promise<string[]> {
  const warnings: string[] = [];
  for (const pattern of patterns) {
    checkCopyPattern(pattern);
    if ((await filesToCopy(repository, pattern)).length > 0) continue;
    warnings.push(`The copy pattern ${pattern} matches no untracked file in your checkout.`);
  }
  return warnings;
}

/** Refuses a `copy` pattern that could match nothing inside the repository. */
export function checkCopyPattern(pattern: string): void {
  if (pattern !== "" && staysInside(pattern)) return;
  const next = "Write it from the repository's top, such as **/.env.";
  throw invalid(`The copy pattern ${shellWord(pattern)} names nothing inside the repository. ${next}`);
}
