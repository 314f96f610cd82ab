import { WaitStartedEvent } from "@correx/engine";
import type { EventStore, StoredEvent } from "@correx/events";
import { formatDuration, messageOf, plural } from "@correx/events/text";
import type { RunView } from "@correx/pipeline";
import { createProcesses } from "@correx/workspace";
import type { Environment } from "../runs/places.js";
import { oneLine, safeJson } from "../text/plain.js";
import { formatInstant } from "../wording/format.js";

const TIMEOUT_MS = 15_000;
const MAX_OUTPUT_CHARS = 300;
/** How far back to look for an earlier wait with the same cause. A try that fails logs about ten events. */
const EVENTS_LOOKED_BACK = 200;

/** Where a `Notifier` runs its command, and whom it tells of a failure. */
export interface NotifierOptions {
  readonly store: EventStore;
  readonly env: Environment;
  readonly onProblem: (message: string) => void;
  /** By default the person's checkout, whose files no agent edits. */
  readonly cwd?: string;
  readonly timeoutMs?: number;
}

/** Runs a run's `notify` command beside the run. Give it the events of the process that drives, and no other's. */
export class Notifier {
  readonly #options: NotifierOptions;
  readonly #sending = new Set<Promise<void>>();

  constructor(options: NotifierOptions) {
    this.#options = options;
  }

  /** For `DriveOptions.onEvent`. It returns at once. */
  onEvent(event: StoredEvent, current: () => RunView): void {
    const { type } = event.payload;
    if (type === "OrchestrationPaused") this.send("pause", current());
    else if (type === "WorkflowCompleted" || type === "WorkflowFailed") this.send("finish", current());
    else if (type === "CheckFinished") {
      const view = current();
      const command = view.checks[Number(Reflect.get(event.payload, "index"))] ?? "";
      if (view.stage === "prepare" && view.redChecks?.includes(command)) this.send("red_start", view);
    } else if (type === "StepParked") {
      const view = current();
      const step = view.steps.find(({ number }) => number === Reflect.get(event.payload, "step"));
      if (step?.state === "parked")
        this.send("parked", { ...view, step: step.number, reason: step.reason, question: step.reason });
    } else if (type === "WaitStarted") {
      const view = current();
      if (view.notify === null || !(view.outage || view.waitingFor === "limit")) return;
      this.#track(async () => {
        if (await this.#isNewWait(event, view)) await this.#run(view.outage ? "outage" : "limit", view);
      });
    }
  }

  /** Starts the command, if the run has one. */
  send(event: Notice["event"], view: RunView): void {
    this.#track(() => this.#run(event, view));
  }

  /** Resolves once every command has ended or timed out. It never rejects. */
  async settled(): Promise<void> {
    await Promise.all(this.#sending);
  }

  #track(work: () => Promise<void>): void {
    const sending = work()
      .catch((error) => this.#options.onProblem(`The notify command did not run: ${messageOf(error)}`))
      .finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  /** A limit or an outage is waited for again after a note, a restart or a try that came too soon. It lasts until a call succeeds. */
  async #isNewWait({ metadata, sequence }: StoredEvent, { waitReason }: RunView): Promise<boolean> {
    const afterSequence = Math.max(0, sequence - 1 - EVENTS_LOOKED_BACK);
    const recent = await this.#options.store.read(metadata.sessionId, {
      afterSequence,
      limit: sequence - 1 - afterSequence,
    });
    const last = recent.findLast(
      ({ payload }) =>
        payload.type === "InvocationSucceeded" ||
        (WaitStartedEvent.is(payload) && payload.reason === waitReason),
    );
    return last?.payload.type !== "WaitStarted";
  }

  async #run(event: Notice["event"], view: RunView): Promise<void> {
    if (view.notify === null) return;
    const { env, onProblem, cwd = view.repository, timeoutMs = TIMEOUT_MS } = this.#options;
    const notice = noticeOf(event, view);
    const { ending, exitCode, output } = await createProcesses({ env }).start({
      command: { shell: view.notify },
      cwd,
      env: { CORREX_RUN: view.id, CORREX_EVENT: event, CORREX_MESSAGE: notice.message },
      input: `${safeJson(notice)}\n`,
      timeoutMs,
      maxOutputChars: MAX_OUTPUT_CHARS,
    }).result;
    if (ending === "timeout") onProblem(`The notify command was ended after ${formatDuration(timeoutMs)}.`);
    else if (exitCode !== 0) {
      const code = exitCode === null ? "" : ` with exit code ${exitCode}`;
      onProblem(`The notify command failed${code}: ${oneLine(output) || "it printed nothing."}`);
    }
  }
}

const MAX_MESSAGE_CHARS = 500;

/** What a notice takes from the run's view. */
const FIELDS = [
  "title",
  "status",
  "cancelled",
  "reason",
  "question",
  "waitingUntil",
  "step",
  "stepCount",
  "stepsDone",
  "stepsParked",
  "commitCount",
  "costUsd",
  "repository",
  "branch",
  "pullRequestUrl",
] as const satisfies readonly (keyof RunView)[];

/** What the `notify` command reads on standard input, besides those. */
interface Notice {
  readonly event: "pause" | "parked" | "limit" | "outage" | "finish" | "red_start";
  readonly run: string;
  /** All of it in a line, for a person. */
  readonly message: string;
}

function noticeOf(event: Notice["event"], view: RunView): Notice {
  return {
    event,
    run: view.id,
    message: oneLine(`Run ${view.id} ${newsOf(event, view)}`, MAX_MESSAGE_CHARS),
    ...Object.fromEntries(FIELDS.map((field) => [field, view[field]])),
    ...((event === "limit" || event === "outage") && { reason: view.waitReason }),
  };
}

function newsOf(event: Notice["event"], view: RunView): string {
  const reason = view.reason ?? "";
  if (event === "limit") return `waits until ${formatInstant(view.waitingUntil ?? "")}. ${view.waitReason}.`;
  if (event === "outage") return `waits, and goes on by itself. ${view.waitReason}.`;
  if (event === "parked") return `parked step ${view.step}, and goes on. ${reason}`;
  if (event === "red_start") return `goes on, but \`${view.redChecks?.at(-1)}\` failed before any work.`;
  if (event === "pause") return `is paused. ${reason}`;
  if (view.cancelled) return "was cancelled.";
  if (view.status === "FAILED") return `failed. ${reason}`;
  const parked = view.stepsParked > 0 ? `, with ${plural(view.stepsParked, "step")} parked` : "";
  return `completed${parked}: ${plural(view.commitCount, "commit")} on ${view.branch}.`;
}
