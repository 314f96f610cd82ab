import type { Checkpoint } from "../contract/checkpoint.js";

/** How the person, and nobody else, lets such a file through. */
export const ALLOW_SECRET =
  "If it is a fake, add it to [secrets] allow_paths in correx.toml, then resume --reload or retry";

/** Where a checkpoint's secrets are, a line each. Empty if it has none. */
export function secretLines({ secrets = [] }: Pick<Checkpoint, "secrets">): string {
  return secrets.map(({ path, line, what }) => `${path}:${line} holds ${what}`).join("\n");
}
