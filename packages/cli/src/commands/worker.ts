import { type WorkerOptions, work, workerTerms } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { timedLines } from "../terminal/progress.js";

/** `correx worker`: drives the queued runs of the listed repositories until it is told to stop. */
export async function execute({ io, out, err, flags, runs }: Call<WorkerOptions>): Outcome {
  const terms = workerTerms(flags, io);
  const onEvent = flags.json ? (event: unknown) => out.jsonLine(event) : undefined;
  await work(await runs(), terms, io.interruption(), timedLines(err), onEvent);
}
