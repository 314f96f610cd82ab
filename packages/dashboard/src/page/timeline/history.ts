import type { Role } from "@correx/pipeline";
import type { RunEvent } from "@correx/server/client";
import type { Effect, Entry, Payload } from "./entry.js";
import { MAX_DETAIL, resultOf } from "./entry.js";

/** A question and its answer. */
export interface Turn {
  readonly sequence: number;
  readonly question: string;
  readonly answer: string;
}

const ROLE_TITLES: Readonly<Record<Role, string>> = {
  plan: "Plan",
  develop: "Develop",
  review: "Review",
  fix: "Fix",
  commit: "Commit message",
  resolve: "Resolve conflict",
};
const MAX_TURNS = 100;

/** Folds a run's events into what its timeline shows. It keeps no event, and grows in place: a log can be very long. */
export class History {
  readonly entries: Entry[] = [];
  readonly turns: Turn[] = [];
  task = "";
  sequence = 0;
  /** The time of the last event of the work itself. */
  lastWorkAt = 0;
  #checks: readonly string[] = [];
  #phase = "prepare";
  #open: Entry | undefined;
  #at = 0;
  #lastCheck = "";
  readonly #lastAgent = new Map<Role | "any", string>();

  add({ sequence, timestamp, payload }: RunEvent): void {
    this.sequence = sequence;
    this.#at = Date.parse(timestamp);
    this.#course(payload as Payload);
    this.#results(payload as Payload);
    this.#remarks(payload as Payload);
    if (/^(Effect|Invocation|Wait)/.test(payload.type)) this.lastWorkAt = this.#at;
  }

  #course(payload: Payload): void {
    if (payload.type === "RunCreated" || payload.type === "correx.RunOpened") {
      this.task = payload.spec.task;
      this.#checks = payload.spec.checks.map(({ run }) => run);
    } else if (payload.type === "StageStarted") this.#phase = payload.stageId.split("/")[0] ?? "";
    else if (payload.type === "EffectStarted") this.#startEffect(payload.effect);
    else if (payload.type === "EffectFailed")
      this.#close({ outcome: "failed", verdict: "failed", detail: payload.message });
    else if (payload.type === "EffectInterrupted") {
      // A crash is logged by the next runner, which may be hours later.
      const crash = payload.cause === "crash";
      this.#close({
        outcome: "cut",
        verdict: crash ? "runner died" : "interrupted",
        ...(crash && { end: this.lastWorkAt }),
      });
    } else if (payload.type === "WaitStarted") this.#begin("wait", "Wait", { detail: payload.reason });
    else if (payload.type === "OrchestrationPaused")
      this.#begin("stop", "Paused", { detail: payload.reason });
    else if (payload.type === "WorkflowFailed") {
      if (payload.code !== "cancelled")
        this.#begin("stop", "Failed", { outcome: "failed", detail: payload.reason });
      else {
        this.#close();
        this.#mark("remark", "Cancelled", { outcome: "cut", detail: payload.reason });
      }
    } else if (["EffectCompleted", "WaitEnded", "OrchestrationResumed"].includes(payload.type)) this.#close();
  }

  #startEffect(effect: Effect): void {
    this.#close();
    if (effect.type === "RunSetup") this.#begin("check", "Set-up");
    if (effect.type === "RunCheck")
      this.#begin("check", this.#checks[effect.index] ?? "Check", {
        retry: this.#lastCheck === `${effect.index} failed`,
      });
    if (effect.type !== "CallAgent") return;
    const {
      agent,
      brief: { role },
      previousAttempt,
    } = effect;
    const last = this.#lastAgent.get(role);
    // Each role may have its own agent, and one change must not count again for every role.
    const changed = last !== agent && this.#lastAgent.get("any") !== agent;
    this.#lastAgent.set(role, agent).set("any", agent);
    this.#lastCheck = "";
    this.#begin("agent", ROLE_TITLES[role], {
      agent,
      role,
      after: changed ? last : undefined,
      retry: last === agent && previousAttempt !== undefined && previousAttempt.kind !== "interrupted",
    });
  }

  #results(payload: Payload): void {
    const open = this.#open;
    if (!open) return;
    if ("usage" in payload) open.costUsd = payload.usage?.costUsd ?? open.costUsd;
    if (payload.type === "InvocationFailed")
      Object.assign(open, {
        outcome: "failed",
        verdict: payload.kind.replace("_", " "),
        detail: payload.message,
      });
    if (payload.type === "InvocationSucceeded") Object.assign(open, resultOf(payload.result));
    if (payload.type === "SetupFailed")
      Object.assign(open, {
        outcome: "failed",
        verdict: "failed",
        detail: payload.output.slice(-MAX_DETAIL),
      });
    if (payload.type === "CheckFinished") {
      const outcome = payload.outcome === "passed" ? "ok" : "failed";
      this.#lastCheck = `${payload.index} ${outcome}`;
      Object.assign(open, {
        outcome,
        verdict: payload.outcome,
        detail: payload.output.slice(-MAX_DETAIL).trim(),
      });
    }
  }

  #remarks(payload: Payload): void {
    if (payload.type === "ChatTurnRecorded") {
      if (
        this.turns.push({ sequence: this.sequence, question: payload.question, answer: payload.answer }) >
        MAX_TURNS
      )
        this.turns.shift();
    } else if (payload.type === "CommitCreated")
      this.#mark("commit", "Commit", { detail: payload.subject, commit: payload.commit });
    else if (payload.type === "CommitRejected")
      this.#mark("remark", "A hook refused the commit", { outcome: "failed", detail: payload.output });
    else if (payload.type === "SteeringNoteAdded")
      this.#mark("note", "Note", { detail: payload.original ?? payload.content });
    else if (payload.type === "AnswerGiven") this.#mark("note", "Answer", { detail: payload.text });
    else if (payload.type === "StepAdded") this.#mark("note", "Step added", { detail: payload.title });
    else if (payload.type === "StepUnchanged") this.#mark("remark", "No change was needed");
    else if (payload.type === "StepParked") {
      const stuck = payload.cause === "stuck";
      this.#mark("remark", `Step ${payload.step} ${stuck ? "parked" : "skipped"}`, {
        outcome: stuck ? "held" : "cut",
        detail: payload.reason,
      });
    } else if (payload.type === "CommitsReplayed") {
      const files = payload.conflict?.files.join(", ");
      this.#mark("remark", files ? "Conflict" : "Rebased", { outcome: files ? "held" : "ok", detail: files });
    } else if (payload.type === "PublishFailed")
      this.#mark("remark", "Publishing failed", { outcome: "failed", detail: payload.message });
    else if (payload.type === "SessionForked")
      this.#mark("remark", `Forked from ${payload.parentSessionId} at event ${payload.atSequence}`);
    else if (payload.type === "WorkflowCompleted") this.#mark("remark", "Completed");
  }

  #begin(kind: Entry["kind"], title: string, more: Partial<Entry> = {}): void {
    this.#close();
    this.#open = this.#mark(kind, title, { end: null, ...more });
  }

  #close(more: Partial<Entry> = {}): void {
    if (this.#open) Object.assign(this.#open, { end: this.#at, sequence: this.sequence }, more);
    this.#open = undefined;
  }

  #mark(kind: Entry["kind"], title: string, more: Partial<Entry> = {}): Entry {
    const { sequence } = this;
    const entry: Entry = {
      kind,
      title,
      key: sequence,
      sequence,
      phase: this.#phase,
      start: this.#at,
      end: this.#at,
      outcome: "ok",
      ...more,
    };
    this.entries.push(entry);
    return entry;
  }
}
