import { plural } from "@correx/events/text";
import type { Cleaning } from "@correx/pipeline";
import type { Call, Outcome } from "../call.js";
import { chooseRun } from "./perform.js";

/** `correx clean`: removes the worktrees of completed and cancelled runs, and says what it kept of them. */
export async function execute(call: Call<{ dryRun: boolean; forget: boolean }>): Outcome {
  const { dryRun = false, forget = false, json } = call.flags;
  const id = call.args[0] === undefined ? undefined : (await chooseRun(call)).id;
  const runs: Cleaning[] = [];
  const onCleaned = (cleaning: Cleaning): void => {
    if (cleaning.kept.length + cleaning.forgotten.length > 0) runs.push(cleaning);
    // Said at once, so that trouble with a later run cannot leave it unsaid.
    if (!json) for (const line of describe(cleaning, dryRun)) call.out.line(line);
  };
  const cleaned = await (await call.runs()).pipeline.clean({ id, dryRun, forget, onCleaned });
  if (json) return call.out.json({ cleaned, ...(dryRun && { dryRun }), ...(runs.length > 0 && { runs }) });
  const removal = `${dryRun ? "Would remove" : "Removed"} ${plural(cleaned.length, "worktree")}: ${cleaned.join(", ")}.`;
  if (cleaned.length > 0) call.out.line(`${removal} Branches and logs stay.`);
  else if (runs.length === 0)
    call.out.line(`${id ? `${id} has no` : "No finished run has a"} worktree to remove.`);
}

function describe({ id, kept, forgotten }: Cleaning, dryRun: boolean): string[] {
  return [
    ...kept.map(({ what, where }) =>
      where === null ? `${id}: would keep ${what}.` : `${id}: kept ${what} at ${where}`,
    ),
    ...forgotten.map((name) => `${id}: ${dryRun ? "would drop" : "dropped"} ${name}`),
  ];
}
