import {
  concludeRound,
  formatClock,
  formatInstant,
  keepSmall,
  Notifier,
  oneLine,
  parseWholeNumber,
  readFlag,
  requireDatabase,
  typedPath,
  usageError,
} from "@correx/control";
import type { StoredEvent } from "@correx/events";
import { messageOf, plural } from "@correx/events/text";
import { progressLine, type RunView } from "@correx/pipeline";
import type { Call, Outcome } from "../call.js";

const MAX_CONCURRENCY = 256;

interface Flags {
  readonly repo: readonly string[];
  readonly concurrency: string;
}

/** `correx worker`: drives the queued runs of the listed repositories until it is told to stop. */
export async function execute(call: Call<Flags>): Outcome {
  keepSmall();
  const { io, out, err, flags } = call;
  const { repositories, concurrency } = settingsOf(call);
  const runs = await call.runs();
  const { store, pipeline, queue, env } = runs;
  const signal = io.interruption();
  const worker = await pipeline.worker(repositories, { signal });
  const say = (...words: (string | undefined)[]): void =>
    err.line({ dim: formatClock(new Date().toISOString()) }, "  ", words.filter(Boolean).join(": "));
  const notifier = new Notifier({ store, env, onProblem: say });

  function onEvent(event: StoredEvent, view: () => RunView): void {
    const now = view();
    // Until its own claim, this process may be hearing of a rival's run.
    if (now.runner?.pid !== process.pid) return;
    notifier.onEvent(event, () => now);
    if (flags.json) out.jsonLine(event);
    const line = lineFor(event, now);
    if (line !== undefined && !flags.json) say(now.id, line);
  }

  signal.addEventListener("abort", () => say("Stopping, and handing the runs back."));
  say(`Taking ${plural(concurrency, "run")} at a time from ${oneLine((worker.remotes ?? []).join(", "))}.`);
  await queue?.work({
    queues: worker.queues,
    concurrency,
    signal,
    async drive(id, options) {
      const turn = await worker.drive(id, { ...options, onEvent });
      if (turn.status === "RUNNING") say(id, `Back in the queue, for ${formatInstant(turn.resumeAt)}.`);
      await concludeRound({ ...runs, id }, await pipeline.view(id), (problem) => say(id, problem));
      return turn;
    },
    onError: (error, id) => say(id, oneLine(messageOf(error))),
  });
  await notifier.settled();
}

function settingsOf({ io, flags }: Call<Flags>): { repositories: string[]; concurrency: number } {
  const concurrency = readFlag("--concurrency", flags.concurrency, parseWholeNumber) ?? 1;
  if (concurrency > MAX_CONCURRENCY) throw usageError(`--concurrency can be ${MAX_CONCURRENCY} at most.`);
  if (flags.repo === undefined) {
    throw usageError(
      "List the repositories that this worker may take, each with --repo URL. Their runs' commands will execute on this machine.",
    );
  }
  requireDatabase(io.env, "A worker");
  const repositories = flags.repo.map((typed) =>
    typed.startsWith("~") ? typedPath(typed, io) : typed.trim(),
  );
  return { repositories, concurrency };
}

function lineFor(event: StoredEvent, view: RunView): string | undefined {
  switch (event.payload.type) {
    case "RunClaimed":
      return "Taken.";
    case "WorkflowCompleted":
      return "Completed.";
    case "OrchestrationPaused":
    case "WorkflowFailed":
      return oneLine(`Stopped. ${view.reason ?? ""}`);
    default:
      return progressLine(event, view);
  }
}
