import { type WorkerOptions, work } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { timedLines } from "../terminal/progress.js";

/** `correx worker`: drives the queued runs of the listed repositories until it is told to stop. */
export async function execute({ io, out, err, flags, runs }: Call<WorkerOptions>): Outcome {
  const onEvent = flags.json ? (event: unknown) => out.jsonLine(event) : undefined;
  await work({ env: io.env, cwd: io.cwd, open: runs }, flags, io.interruption(), timedLines(err), onEvent);
}
