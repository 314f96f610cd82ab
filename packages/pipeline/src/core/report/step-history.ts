import type { StoredEvent } from "@correx/events";
import type { RoleResult } from "../contract/results.js";
import { reduceRun } from "../reducer.js";
import { payloadOf, type RunPayload } from "../state/run-event.js";
import { addCost, durationOf } from "../state/running-effect.js";
import type { RunState } from "../state/state.js";
import { shortHash } from "../text.js";

/** One thing that happened in a step. */
export interface StepEntry {
  readonly timestamp: string;
  /** `work` is an agent's summary, `finding` a reviewer's issue or verdict, and `failure` a call with no result. */
  readonly kind: "work" | "check" | "review" | "finding" | "failure" | "question" | "answer" | "outcome";
  /** Prose. It never holds what a program printed. */
  readonly text: string;
  /** What a check, a hook or an agent's program printed as it failed: an excerpt. */
  readonly output?: string;
}

/** What the log tells of one step. */
export interface StepHistory {
  /** Null for what belongs to no step: the plan, the first checks and the finish. */
  readonly step: number | null;
  readonly entries: readonly StepEntry[];
  /** How many times an agent was called to fix it. */
  readonly fixes: number;
  /** Null if no call reported a cost. */
  readonly costUsd: number | null;
  readonly workingMs: number;
  /** Its commit's whole message. Only if the files of one step are asked for. */
  readonly message?: string;
  /** What its commit changes, or the work so far of a step that has none. Only if asked for. */
  readonly files?: readonly {
    readonly path: string;
    /** Null for a binary file. */
    readonly added: number | null;
    readonly removed: number | null;
  }[];
}

type Entry = Omit<StepEntry, "timestamp">;
type Draft = {
  step: number | null;
  entries: StepEntry[];
  fixes: number;
  costUsd: number | null;
  workingMs: number;
};

/** Sorts the events of a run, and of the sessions that worked on its steps, into a history for each step. */
export class StepHistoryBuilder {
  readonly #states = new Map<string, RunState | null>();
  readonly #drafts = new Map<number | null, Draft>();

  /** Each session's events must come in order. `step` is the one that the event's whole session is for. */
  add(event: StoredEvent, step?: number): void {
    const { sessionId, timestamp } = event.metadata;
    const before = this.#states.get(sessionId) ?? null;
    const after = reduceRun(before, event);
    this.#states.set(sessionId, after);
    if (!before || !after) return;
    const payload = payloadOf(event);
    const draft = this.#draft(step ?? stepOf(payload, before));
    for (const entry of entriesOf(payload, before)) draft.entries.push({ timestamp, ...entry });
    const { running } = before;
    if (!running || after.running) return;
    draft.costUsd = addCost(draft.costUsd, running.usage?.costUsd ?? null);
    draft.workingMs += durationOf(running, payload, after.now);
    if (running.effect.type === "CallAgent" && running.effect.brief.role === "fix") draft.fixes += 1;
  }

  /** A session's state after its last event. */
  stateOf(session: string): RunState | null {
    return this.#states.get(session) ?? null;
  }

  /** The histories so far, by step number, with the one of no step first. */
  build(): StepHistory[] {
    return [...this.#drafts.values()]
      .map((draft) => ({
        ...draft,
        entries: draft.entries.toSorted((a, b) => a.timestamp.localeCompare(b.timestamp)),
      }))
      .sort((a, b) => (a.step ?? 0) - (b.step ?? 0));
  }

  #draft(step: number | null): Draft {
    const draft = this.#drafts.get(step) ?? { step, entries: [], fixes: 0, costUsd: null, workingMs: 0 };
    this.#drafts.set(step, draft);
    return draft;
  }
}

/** The number of the step that a stage, or a child session, is named after. */
export function stepNamed(name: string | null): number | undefined {
  const [, number] = /^step-(\d+)/.exec(name ?? "") ?? [];
  return number === undefined ? undefined : Number(number);
}

function stepOf(payload: RunPayload, { lifecycle, work }: RunState): number | null {
  if ("step" in payload && typeof payload.step === "number") return payload.step;
  return payload.type === "AnswerGiven" ? work.step : (stepNamed(lifecycle.stage) ?? null);
}

function entriesOf(payload: RunPayload, { spec, notes }: RunState): Entry[] {
  const check = (index: number, result: string, output: string): Entry[] => [
    { kind: "check", text: `\`${spec.checks[index]?.run}\` ${result}.`, ...(output !== "" && { output }) },
  ];
  switch (payload.type) {
    case "InvocationSucceeded":
      return resultEntries(
        payload.agent,
        payload.result,
        (id) => notes.find((note) => note.id === id)?.text ?? id,
      );
    case "InvocationFailed": {
      const text = `The ${payload.role} call to ${payload.agent} failed: ${payload.kind.replace("_", " ")}.`;
      return [{ kind: "failure", text, output: payload.message }];
    }
    case "CheckFinished":
      return check(payload.index, CHECK_RESULTS[payload.outcome], payload.output);
    case "correx.CheckProbed":
      return check(
        payload.index,
        `${payload.passed ? "passed" : "failed too"} on its last good commit`,
        payload.output,
      );
    case "CommitRejected":
      return [{ kind: "check", text: "A git hook refused the commit.", output: payload.output }];
    case "AnswerGiven":
      return [{ kind: "answer", text: payload.text }];
    case "CommitCreated":
      return [{ kind: "outcome", text: `Committed ${shortHash(payload.commit)}: ${payload.subject}` }];
    case "StepUnchanged":
      return [{ kind: "outcome", text: "It needed no change." }];
    case "StepParked":
      return [
        { kind: "outcome", text: `${payload.cause === "stuck" ? "Parked" : "Skipped"}. ${payload.reason}` },
      ];
    default:
      return [];
  }
}

const CHECK_RESULTS = {
  passed: "passed",
  failed: "failed",
  timeout: "timed out",
  unstartable: "could not start",
};

function resultEntries(agent: string, result: RoleResult, noteText: (id: string) => string): Entry[] {
  if (result.role === "commit") return [];
  const { summary, learned = [] } = result.value;
  const said = `${agent} (${result.role}): ${summary}${learned.map((lesson) => ` Learned: ${lesson}`).join("")}`;
  if (result.role === "plan") return [{ kind: "work", text: said }];
  if (result.role !== "review")
    return [{ kind: result.value.status === "blocked" ? "question" : "work", text: said }];
  const findings = [
    ...result.value.issues.map(({ severity, file, line, description }) => {
      const place = file === undefined ? "" : ` in ${file}${line === undefined ? "" : `:${line}`}`;
      return `A ${severity} issue${place}: ${description}`;
    }),
    ...result.value.notes
      .filter(({ verdict }) => verdict === "violated")
      .map(({ id, evidence }) => `The note "${noteText(id)}" is violated: ${evidence}`),
  ];
  return [{ kind: "review", text: said }, ...findings.map((text): Entry => ({ kind: "finding", text }))];
}
