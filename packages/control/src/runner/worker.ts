import type { StoredEvent } from "@correx/events";
import { messageOf, plural } from "@correx/events/text";
import type { RunView } from "@correx/pipeline";
import { usageError } from "../errors.js";
import { requireDatabase } from "../runs/database-url.js";
import { type LazyRuns, opened, type Runs } from "../runs/open-runs.js";
import { typedPath } from "../runs/places.js";
import { logText } from "../runs/run-log.js";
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

/** Drives queued runs until the signal aborts. With `onEvent`, their events go there instead of being put in words. */
export async function work(
  place: Runs | LazyRuns,
  { repo, concurrency: typed }: WorkerOptions,
  signal: AbortSignal,
  say: (line: string) => void,
  onEvent?: (event: StoredEvent) => void,
): Promise<void> {
  const concurrency = readFlag("--concurrency", typed, parseWholeNumber) ?? 1;
  if (concurrency > MAX_CONCURRENCY) throw usageError(`--concurrency can be ${MAX_CONCURRENCY} at most.`);
  if (repo === undefined) {
    throw usageError(
      "List the repositories that this worker may take, each with --repo URL. Their runs' commands will execute on this machine.",
    );
  }
  requireDatabase(place.env, "A worker");
  const repositories = repo.map((url) => (url.startsWith("~") ? typedPath(url, place) : url.trim()));
  const runs = await opened(place);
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
    const line = event.payload.type === "RunClaimed" ? "Taken." : logText(event, now);
    if (line !== undefined && !onEvent) say(`${now.id}: ${oneLine(line)}`);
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
