import { plural } from "@correx/control/wording";
import type { PipelineEvent, Role, RunReport } from "@correx/pipeline";

/** One thing that happened in a run, for a while or in an instant. */
export interface Entry {
  readonly kind: "agent" | "check" | "wait" | "stop" | "commit" | "note" | "remark";
  /** The sequence of its first event. */
  readonly key: number;
  /** The sequence of its last event: where a fork from it starts. */
  sequence: number;
  /** Such as `plan` or `step-3`. */
  readonly phase: string;
  readonly title: string;
  readonly start: number;
  /** Null while it goes on. */
  end: number | null;
  /** `held` is work that was sound, but did not let the run go on, such as a review that objects. */
  outcome: "ok" | "held" | "failed" | "cut";
  verdict?: string;
  detail?: string;
  costUsd?: number | null;
  readonly agent?: string;
  readonly role?: Role;
  /** The agent that made the last call for this role, if it was another. */
  readonly after?: string;
  /** It is a review, and gave a result. */
  reviewed?: boolean;
  readonly retry?: boolean;
  readonly commit?: string;
  /** From 1, for the work of a step that runs beside others. Entries on one track never overlap. */
  readonly track?: number;
}

/** The effects that a timeline shows. */
export type Effect =
  | { type: "CallAgent"; agent: string; brief: { role: Role }; previousAttempt?: { kind: string } }
  | { type: "RunCheck"; index: number }
  | { type: "RunSetup" };

/** The core's and the engine's payloads, as far as the page reads them. */
export type Payload =
  | PipelineEvent
  | { type: "EffectStarted"; effect: Effect }
  | { type: "EffectCompleted" | "WaitEnded" | "OrchestrationResumed" | "RunClaimed" | "WorkflowCompleted" }
  | { type: "EffectFailed"; message: string }
  | { type: "EffectInterrupted"; cause: string }
  | { type: "StageStarted"; stageId: string }
  | { type: "WaitStarted" | "OrchestrationPaused" | "WorkflowFailed"; reason?: string; code?: string }
  | { type: "SessionForked"; parentSessionId: string; atSequence: number }
  | { type: "SteeringNoteAdded"; content: string; original?: string }
  | ({ type: "ChatTurnRecorded"; question: string; answer: string } & Partial<
      Record<"thread" | "idempotencyKey" | "finishReason", string>
    >);

/** The most text that an entry keeps of an output or of objections. */
export const MAX_DETAIL = 2000;

/** What an agent's result adds to the entry of its call. */
export function resultOf({
  role,
  value,
}: Extract<PipelineEvent, { type: "InvocationSucceeded" }>["result"]): Partial<Entry> {
  if (role === "commit") return { detail: value.subject };
  if (role === "plan") return { verdict: plural(value.steps.length, "step"), detail: value.summary };
  if (role !== "review")
    return {
      outcome: value.status === "blocked" ? "held" : "ok",
      verdict: value.status === "completed" ? undefined : value.status,
      detail: value.summary,
    };
  const objections = [
    ...value.notes
      .filter(({ verdict }) => verdict === "violated")
      .map(({ evidence }) => `A note is not followed: ${evidence}`),
    ...value.issues.filter(({ severity }) => severity === "blocking").map(({ description }) => description),
  ];
  return { reviewed: true, detail: objections.join("\n").slice(0, MAX_DETAIL) || value.summary };
}

/** Marks the reviews that held a commit back. That depends on more than their own words, so the report says which. */
export function withHolds(entries: readonly Entry[], reviews: NonNullable<RunReport["reviews"]>): Entry[] {
  // Steps may overlap, so only the reviews of one step are in the same order in both.
  const holds = new Map<string, boolean[]>();
  for (const { step, held } of reviews.toReversed()) {
    const phase = step === null ? "" : `step-${step}`;
    if (!holds.get(phase)?.push(held)) holds.set(phase, [held]);
  }
  return entries.map((entry) =>
    entry.reviewed && holds.get(entry.phase.startsWith("step-") ? entry.phase : "")?.pop()
      ? { ...entry, outcome: "held", verdict: "held back" }
      : entry,
  );
}
