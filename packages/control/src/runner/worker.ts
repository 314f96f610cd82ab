import type { StoredEvent } from "@correx/events";
import { messageOf, plural } from "@correx/events/text";
import { progressLine, type RunView } from "@correx/pipeline";
import { usageError } from "../errors.js";
import { requireDatabase } from "../runs/database-url.js";
import type { Runs } from "../runs/open-runs.js";
import { type Place, typedPath } from "../runs/places.js";
import { oneLine } from "../text/plain.js";
import { parseWholeNumber, readFlag } from "../values/values.js";
import { formatInstant } from "../wording/format.js";
import { Notifier } from "./notifier.js";
import { concludeRound, keepSmall } from "./runner.js";

const MAX_CONCURRENCY = 256;

/** The flags of `worker`, as they were typed. */
export interface WorkerOptions {
  readonly repo?: readonly string[];
  readonly concurrency?: string;
}

/** What a worker takes, and how many runs at once. */
export interface WorkerTerms {
  readonly repositories: readonly string[];
  readonly concurrency: number;
}

/** Refuses wrong flags before any database is opened. */
export function workerTerms({ repo, concurrency: typed }: WorkerOptions, place: Place): WorkerTerms {
  const concurrency = readFlag("--concurrency", typed, parseWholeNumber) ?? 1;
  if (concurrency > MAX_CONCURRENCY) throw usageError(`--concurrency can be ${MAX_CONCURRENCY} at most.`);
  if (repo === undefined) {
    throw usageError(
      "List the repositories that this worker may take, each with --repo URL. Their runs' commands will execute on this machine.",
    );
  }
  requireDatabase(place.env, "A worker");
  return {
    repositories: repo.map((url) => (url.startsWith("~") ? typedPath(url, place) : url.trim())),
    concurrency,
  };
}

/** Drives queued runs until the signal aborts. With `onEvent`, their events go there instead of being put in words. */
export async function work(
  runs: Runs,
  { repositories, concurrency }: WorkerTerms,
  signal: AbortSignal,
  say: (line: string) => void,
  onEvent?: (event: StoredEvent) => void,
): Promise<void> {
  keepSmall();
  const { store, pipeline, queue, env } = runs;
  const worker = await pipeline.worker(repositories, { signal });
  const notifier = new Notifier({ store, env, onProblem: say });

  function report(event: StoredEvent, view: () => RunView): void {
    const now = view();
    // Until its own claim, this process may be hearing of a rival's run.
    if (now.runner?.pid !== process.pid) return;
    notifier.onEvent(event, () => now);
    onEvent?.(event);
    const line = onEvent ? undefined : lineFor(event, now);
    if (line !== undefined) say(`${now.id}: ${line}`);
  }

  signal.addEventListener("abort", () => say("Stopping, and handing the runs back."));
  say(`Taking ${plural(concurrency, "run")} at a time from ${oneLine((worker.remotes ?? []).join(", "))}.`);
  await queue?.work({
    queues: worker.queues,
    concurrency,
    signal,
    async drive(id, options) {
      const turn = await worker.drive(id, { ...options, onEvent: report });
      if (turn.status === "RUNNING") say(`${id}: Back in the queue, for ${formatInstant(turn.resumeAt)}.`);
      await concludeRound({ ...runs, id }, await pipeline.view(id), (problem) => say(`${id}: ${problem}`));
      return turn;
    },
    onError: (error, id) => say((id ? `${id}: ` : "") + oneLine(messageOf(error))),
  });
  await notifier.settled();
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
