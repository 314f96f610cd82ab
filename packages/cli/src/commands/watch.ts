import { type WatchOptions, watch } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { ExitCode } from "../exit-code.js";
import { timedLines } from "../terminal/progress.js";

/** `correx watch`: takes up labelled issues, reviews and failed checks until it is told to stop. */
export async function execute({ io, err, flags, runs }: Call<WatchOptions>): Outcome {
  const say = timedLines(err);
  const signal = io.interruption();
  signal.addEventListener("abort", () =>
    say('Stopping. Runs that are under way go on; "correx list" shows them.'),
  );
  return (await watch(await runs(), flags, signal, say)) ? ExitCode.done : ExitCode.failed;
}
