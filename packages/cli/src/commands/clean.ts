import { plural } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";

/** `correx clean`: removes the worktrees of completed and cancelled runs. */
export async function execute({ out, flags, runs }: Call): Outcome {
  const cleaned = await (await runs()).pipeline.clean();
  if (flags.json) out.json({ cleaned });
  else if (cleaned.length === 0) out.line("No finished run has a worktree to remove.");
  else
    out.line(`Removed ${plural(cleaned.length, "worktree")}: ${cleaned.join(", ")}. Branches and logs stay.`);
}
