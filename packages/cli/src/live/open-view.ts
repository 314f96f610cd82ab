import {
  ALREADY_DRIVING,
  detachRun,
  followRun,
  type Run,
  type RunChanges,
  Runner,
  stateOf,
  usageError,
} from "@correx/control";
import type { Call } from "../call.js";
import { ExitCode } from "../exit-code.js";
import { closeRun } from "../terminal/progress.js";
import { printNextSteps, printWarnings } from "../terminal/results.js";
import { Leaving } from "./leaving.js";
import { LiveView } from "./live-view.js";
import type { Terminal } from "./terminal.js";

/** The view opens on the lines of about this many past events. */
const EVENTS_RECALLED = 50;

/** `run` and `resume` on a terminal: drives the run under the live view, which closes when the run stops. */
export async function driveLive(
  call: Call,
  terminal: Terminal,
  run: Run,
  changes: RunChanges,
): Promise<ExitCode> {
  const leaving = new Leaving(call.io);
  let driving = true;
  // Whatever stopped it before, this process is about to take the run up.
  const first = { ...(await run.pipeline.view(run.id)), runnerAlive: true, question: null };
  const live = new LiveView(terminal, run, first, {
    leaving,
    isDriving: () => driving,
    drive: () => Promise.reject(usageError(ALREADY_DRIVING)),
  });
  let warn = (problem: string): void => live.scrollback.say(problem, "yellow");
  const runner = new Runner(run, (problem) => warn(problem));
  try {
    const view = await runner
      .drive({
        ...changes,
        signal: leaving.signal,
        onEvent(event, current) {
          const now = current();
          live.onEvent(event, now);
          live.onView(now);
        },
        onActivity: (activity) => live.onActivity(activity),
      })
      .finally(async () => {
        driving = false;
        await live.close();
        warn = (problem) => printWarnings(call.err, [problem]);
      });
    return await closeRun(call, run, view, leaving.wasInterrupted);
  } finally {
    await runner.notified();
  }
}

/** `chat` on a terminal: the live view of a run in any state, until the person leaves. */
export async function watchLive(call: Call, terminal: Terminal, run: Run): Promise<ExitCode> {
  const { id, pipeline } = run;
  const leaving = new Leaving(call.io);
  const first = await pipeline.view(id);
  let driving: Promise<unknown> | undefined;
  let warn = (problem: string): void => live.scrollback.say(problem, "yellow");
  const runner = new Runner(run, (problem) => warn(problem));
  const live: LiveView = new LiveView(terminal, run, first, {
    leaving,
    isDriving: () => driving !== undefined,
    async drive(wanted, changes) {
      if (wanted.id !== id) {
        await detachRun(wanted, changes);
        return live.scrollback.say(
          `It goes on in the background. To watch it: correx chat ${wanted.id}`,
          "dim",
        );
      }
      const { runnerAlive } = await pipeline.view(id);
      if (driving) throw usageError(ALREADY_DRIVING);
      if (!runnerAlive)
        live.scrollback.say("This process drives the run now, so leaving the view pauses it.", "dim");
      driving = runner.drive({ ...changes, signal: leaving.signal });
      await driving.finally(() => {
        driving = undefined;
      });
    },
  });
  try {
    await followRun(run, first.sequence - EVENTS_RECALLED, live, leaving.signal);
  } finally {
    leaving.quit();
    await live.close();
    warn = (problem) => printWarnings(call.err, [problem]);
    await runner.notified();
  }
  const view = await pipeline.view(id);
  call.out.line(view.runnerAlive ? `${id} goes on without this view.` : `${id}: ${stateOf(view)}.`);
  printNextSteps(call.out, view);
  return live.chat.wasTooLate
    ? ExitCode.failed
    : leaving.wasInterrupted
      ? ExitCode.interrupted
      : ExitCode.done;
}
