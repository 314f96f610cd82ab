import { z } from "zod";

/** A secret in a line of a file. */
export type SecretFinding = {
  readonly path: string;
  readonly line: number;
  /** Such as "the value of PGPASSWORD". Never the secret itself. */
  readonly what: string;
};

/** A worktree's whole state, as git objects. It never holds ignored, copied or set-up files. */
export type Checkpoint = {
  /** A commit of `tree` on top of `head`, or `head` itself when nothing has changed. */
  readonly commit: string;
  readonly head: string;
  readonly headTree: string;
  /** The files, untracked ones included. */
  readonly tree: string;
  /** True in mid-rebase, when HEAD is detached and the run's branch is left where it was. */
  readonly detached: boolean;
  /** The first few secrets that `tree` adds to `head`, if any. It is then neither committed nor pushed. */
  readonly secrets?: readonly SecretFinding[];
};

export const checkpointSchema: z.ZodType<Checkpoint> = z.object({
  commit: z.string(),
  head: z.string(),
  headTree: z.string(),
  tree: z.string(),
  detached: z.boolean(),
  secrets: z.array(z.object({ path: z.string(), line: z.number(), what: z.string() })).optional(),
});

/** How the person, and nobody else, lets such a file through. */
export const ALLOW_SECRET =
  "If it is a fake, add it to [secrets] allow_paths in correx.toml, then resume --reload or retry";

/** Where a checkpoint's secrets are, a line each. Empty if it has none. */
export function secretLines({ secrets = [] }: Pick<Checkpoint, "secrets">): string {
  return secrets.map(({ path, line, what }) => `${path}:${line} holds ${what}`).join("\n");
}
