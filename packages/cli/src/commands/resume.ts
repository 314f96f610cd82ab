import {
  type DrivingOptions,
  findCheckout,
  findRun,
  hasEnded,
  nothingToResume,
  prepareResume,
  usageError,
  wakeRunner,
} from "@correx/control";
import type { StoredEvent } from "@correx/events";
import type { Call, Outcome } from "../call.js";
import { printEvents, printQueued } from "../terminal/progress.js";
import { printResult, printWarnings } from "../terminal/results.js";
import { type DisplayFlags, driveRun } from "./drive.js";

/**
 * `correx resume`: drives a paused, failed or crashed run in this process, puts a queued one back in the queue, or
 * wakes a runner that waits.
 */
export async function execute(
  call: Call<DrivingOptions & DisplayFlags & { readonly answer: string; readonly reload: boolean }>,
): Outcome {
  const { io, out, err, args, flags } = call;
  if (flags.answer?.trim() === "")
    throw usageError("--answer is empty. Give it your answer, or leave it out.");
  // A run that is not named is looked for in the repository's new place.
  const cwd = flags.repo === undefined ? io.cwd : (await findCheckout(flags.repo, io)).top;
  const run = { ...(await findRun({ ...(await call.runs()), cwd }, args[0])), cwd: io.cwd };
  const { changes, warnings } = await prepareResume(run, flags);
  printWarnings(err, warnings);
  const view = await run.pipeline.view(run.id);
  if (hasEnded(view) && Object.values(changes).some(Boolean)) throw nothingToResume(view, flags.answer);
  const woken = view.remote === null ? await wakeRunner(run, view, changes) : null;
  if (woken) {
    if (flags.json) await printEvents(out, run, view.sequence);
    printResult({ out: flags.json ? err : out, err }, woken);
    return;
  }
  if (view.remote === null || hasEnded(view)) return driveRun(call, run, changes);
  const onEvent = flags.json ? (event: StoredEvent) => out.jsonLine(event) : undefined;
  printQueued(call, await run.pipeline.drive(run.id, { ...changes, onEvent }));
}
