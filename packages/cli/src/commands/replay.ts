import { plural } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";
import { ExitCode } from "../exit-code.js";
import { chooseRun } from "./perform.js";

/** `correx replay`: checks that today's code makes the decisions in a run's log. */
export async function execute(call: Call): Outcome {
  const { id, pipeline } = await chooseRun(call);
  const { decisions, difference } = await pipeline.replay(id);
  if (call.flags.json) call.out.json({ run: id, matches: difference === null, decisions, difference });
  else if (difference === null)
    call.out.line(`${id} replays exactly: ${plural(decisions, "decision")} checked.`);
  else call.out.line(`${id} does not replay. ${difference}`);
  return difference === null ? ExitCode.done : ExitCode.failed;
}
