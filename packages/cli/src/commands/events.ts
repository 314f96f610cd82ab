import { parseWholeNumber, readFlag } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { printEvents } from "../terminal/progress.js";
import { chooseRun } from "./perform.js";

/** `correx events`: the stored events, as JSON lines. */
export async function execute(call: Call<{ readonly after: string }>): Outcome {
  const after = readFlag("--after", call.flags.after, (text) => parseWholeNumber(text, 0));
  await printEvents(call.out, await chooseRun(call), after);
}
