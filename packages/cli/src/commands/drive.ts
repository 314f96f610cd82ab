import { detachRun, formatClock, type Run, type RunChanges, Runner, Starter } from "@correx/control";
import type { RunView } from "@correx/pipeline";
import type { Call } from "../call.js";
import { ExitCode } from "../exit-code.js";
import { liveTerminal } from "../live/terminal.js";
import { asksForApproval, closeRun, printEvents, printProgress } from "../terminal/progress.js";
import { printHints, printNextSteps, printWarnings } from "../terminal/results.js";

/** The flags that choose where a run is driven and how it is shown. */
export interface DisplayFlags {
  readonly detach: boolean;
  readonly plain: boolean;
}

/**
 * Drives a run, here or with `--detach` elsewhere, and shows its progress. It ends with the next command to type.
 * A person at a terminal is asked about a plan that waits for approval.
 */
export async function driveRun(
  call: Call<DisplayFlags>,
  run: Run,
  changes: RunChanges = {},
): Promise<ExitCode> {
  const exitCode = await driveOnce(call, run, changes);
  if (exitCode !== ExitCode.needsPerson || !asksForApproval(call, await run.pipeline.view(run.id)))
    return exitCode;
  if (await (await import("./plan.js")).askForApproval(call, run)) {
    await run.pipeline.approve(run.id);
    return driveOnce(call, run, {});
  }
  printNextSteps(call.out, await run.pipeline.view(run.id));
  return exitCode;
}

async function driveOnce(call: Call<DisplayFlags>, run: Run, changes: RunChanges): Promise<ExitCode> {
  const signal = call.io.interruption();
  if (call.flags.detach) {
    const view = await leaveRunning(call, run, changes);
    return view.runnerAlive ? ExitCode.done : closeRun(call, run, view, signal.aborted);
  }
  const terminal = liveTerminal(call);
  if (terminal) return (await import("../live/open-view.js")).driveLive(call, terminal, run, changes);
  const runner = new Runner(run, (problem) => printWarnings(call.err, [problem]));
  try {
    return await closeRun(call, run, await driveInLines(call, run.id, runner, changes), signal.aborted);
  } finally {
    await runner.notified();
  }
}

async function driveInLines(call: Call, id: string, runner: Runner, changes: RunChanges): Promise<RunView> {
  const { out, err, flags } = call;
  const signal = call.io.interruption();
  const sayStopping = (): void => {
    const impatient = String(signal.reason).includes("Ctrl-C") ? " Press Ctrl-C again to exit at once." : "";
    err.line({ yellow: `Stopping; "correx resume ${id}" goes on from here.${impatient}` });
  };
  const starter = await Starter.handshake();
  signal.addEventListener("abort", sayStopping);
  const driving = runner.drive({
    ...changes,
    ...starter?.changes,
    signal,
    onEvent(event, view) {
      if (flags.json) out.jsonLine(event);
      else printProgress(err, event, view());
      starter?.onEvent(event, view);
    },
  });
  await starter?.tell(driving);
  return driving.finally(() => signal.removeEventListener("abort", sayStopping));
}

/** `--detach`: shows the start of a run in another process, and resolves once that no longer needs this one. */
async function leaveRunning(call: Call, run: Run, changes: RunChanges): Promise<RunView> {
  const { out, err, flags, io } = call;
  const before = await run.pipeline.view(run.id);
  const view = await detachRun(run, {
    ...changes,
    signal: io.interruption(),
    awaitChecks: Boolean(io.stderr.isTTY),
    onProgress: ({ timestamp, text }) => err.line({ dim: formatClock(timestamp) }, "  ", text),
  });
  if (flags.json) await printEvents(out, run, before.sequence);
  if (!view.runnerAlive) return view;
  const results = flags.json ? err : out;
  results.line(`Run ${run.id} goes on in the background, as process ${view.runner?.pid}.\n`);
  printHints(results, "Next:", [
    [`correx chat ${run.id}`, "watch, ask and steer"],
    [`correx pause ${run.id}`, "stop it for now"],
    [`correx report ${run.id}`, "see what it has done"],
  ]);
  return view;
}
