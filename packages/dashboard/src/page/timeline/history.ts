import { inPageWords, NO_MODEL_THREAD } from "@correx/control/wording";
import type { Role } from "@correx/pipeline";
import type { RunEvent } from "@correx/server/client";
import { type Effect, type Entry, MAX_DETAIL, type Payload, resultOf } from "./entry.js";

/** A question and its answer. */
export interface Turn {
  readonly sequence: number;
  readonly question: string;
  readonly answer: string;
  readonly key: string;
  /** The answer is from the log, and is no Markdown. */
  readonly plain?: boolean;
  readonly notice?: string | null;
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

/** A step that runs beside others. */
interface Track {
  readonly number: number;
  /** What its child has spent. */
  costUsd: number;
  /** When its latest call or check began. */
  since?: string;
  entry?: Entry;
}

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
  #gaveResult = false;
  readonly #skipped = new Set<string>();
  readonly #tracks = new Map<number, Track>();
  readonly #lastAgent = new Map<Role | "any", string>();

  add({ sequence, timestamp, payload }: RunEvent): void {
    this.sequence = sequence;
    this.#at = Date.parse(timestamp);
    this.#course(payload as Payload);
    this.#results(payload as Payload);
    this.#remarks(payload as Payload);
    this.#children(payload as Payload);
    if (/^(Effect|Invocation|Wait|correx.StepProgressed)/.test(payload.type)) this.lastWorkAt = this.#at;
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
    } else if (payload.type === "WaitStarted" && payload.reason !== undefined)
      this.#begin("wait", "Wait", { detail: payload.reason });
    else if (payload.type === "OrchestrationPaused")
      this.#begin("stop", "Paused", { detail: inPageWords(payload.reason ?? "") });
    else if (payload.type === "WorkflowFailed") {
      if (payload.code !== "cancelled")
        this.#begin("stop", "Failed", { outcome: "failed", detail: payload.reason });
      else {
        this.#close();
        this.#mark("remark", "Cancelled", { outcome: "cut", detail: payload.reason });
      }
    } else if (payload.type === "SkipRequested") this.#skipped.add(`step-${payload.step}`);
    else if (payload.type === "EffectCompleted" && this.#open && !this.#gaveResult) {
      const verdict = this.#skipped.delete(this.#open.phase) ? "skipped" : "interrupted";
      this.#close({ outcome: "cut", verdict });
    } else if (["EffectCompleted", "WaitEnded", "OrchestrationResumed"].includes(payload.type)) this.#close();
  }

  #startEffect(effect: Effect): void {
    this.#close();
    this.#gaveResult = false;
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
    this.#gaveResult ||= /^(Invocation(Failed|Succeeded)|Setup|CheckFinished)/.test(payload.type);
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
        verdict: `${payload.outcome}${outcome === "failed" && open.phase === "prepare" ? " before any work" : ""}`,
        detail: payload.output.slice(-MAX_DETAIL).trim(),
      });
    }
  }

  /** A child's own log is not read: its calls and checks are told by its reports. */
  #children(payload: Payload): void {
    const endWork = (track: Track | undefined, end: number, more?: Partial<Entry>): void => {
      if (track?.entry?.end === null) Object.assign(track.entry, { end, sequence: this.sequence }, more);
    };
    const cut = { outcome: "cut", verdict: "interrupted" } as const;
    if (["RunClaimed", "OrchestrationPaused", "WorkflowFailed"].includes(payload.type))
      for (const track of this.#tracks.values()) endWork(track, this.lastWorkAt, cut);
    else if (payload.type === "correx.StepHalted")
      endWork(
        this.#tracks.get(payload.step),
        this.#at,
        this.#skipped.delete(`step-${payload.step}`) ? { ...cut, verdict: "skipped" } : cut,
      );
    else if (payload.type === "correx.CandidateOffered") {
      endWork(this.#tracks.get(payload.step), this.#at, cut);
      this.#tracks.delete(payload.step);
    } else if (payload.type === "correx.QueueMoved") {
      const phase = `step-${payload.step}`;
      if (payload.back) this.#mark("remark", "Sent back from the merge queue", { phase, outcome: "held" });
      else this.#mark("remark", "Taken from the merge queue", { phase });
      this.#phase = phase;
    } else if (payload.type === "correx.StepProgressed") {
      const { step, doing, spend, outcome, summary } = payload;
      const track = this.#trackOf(step);
      if (doing && doing.since !== track.since) {
        endWork(track, this.#at, cut);
        const place = { phase: `step-${step}`, track: track.number, end: null };
        track.since = doing.since;
        track.entry =
          doing.kind === "check"
            ? this.#mark("check", doing.command, place)
            : this.#mark("agent", ROLE_TITLES[doing.role], {
                ...place,
                agent: doing.agent,
                role: doing.role,
              });
      }
      const spentUsd = (spend.costUsd ?? 0) - track.costUsd;
      if (track.entry && spentUsd > 0) track.entry.costUsd = (track.entry.costUsd ?? 0) + spentUsd;
      track.costUsd += spentUsd;
      const reviewed = outcome === "ok" && track.entry?.role === "review";
      if (outcome) endWork(track, this.#at, { outcome, reviewed, detail: summary });
    }
  }

  #trackOf(step: number): Track {
    const taken = [...this.#tracks.values()].map(({ number }) => number);
    let number = 1;
    while (taken.includes(number)) number += 1;
    const track = this.#tracks.get(step) ?? { number, costUsd: 0 };
    this.#tracks.set(step, track);
    return track;
  }

  #remarks(payload: Payload): void {
    if (payload.type === "ChatTurnRecorded") {
      const { question, answer, thread, finishReason, idempotencyKey: key = `${this.sequence}` } = payload;
      const cut = finishReason === "length" && {
        notice: "The answer reached its length limit and was cut short.",
      };
      this.turns.push({
        sequence: this.sequence,
        key,
        question,
        answer,
        plain: thread === NO_MODEL_THREAD,
        ...cut,
      });
      if (this.turns.length > MAX_TURNS) this.turns.shift();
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
