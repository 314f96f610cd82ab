import type { StoredEvent } from "@correx/events";
import type { PipelineEffect } from "../../../src/core/contract/effects.js";
import type { RunSpec } from "../../../src/core/contract/run-spec.js";
import type { RunPayload } from "../../../src/core/state/run-event.js";
import type { Repository } from "../world/repository.js";
import type { Deeds } from "../world/scene.js";

/** All that the oracle reads. Of the product it imports only types, so that it shares no mistake with the core. */
export interface Evidence {
  readonly events: readonly StoredEvent[];
  readonly repository: Repository;
  readonly deedsByAttempt: ReadonlyMap<string, Deeds>;
  /** The cost that the run claims. */
  readonly countedUsd: number;
  /** What the run has told the person. */
  readonly warnings: readonly string[];
}

/** An event, with the effect that it starts or reports on and what really happened in that. */
export type Entry = RunPayload & {
  readonly id: string;
  readonly session: string;
  readonly sequence: number;
  readonly time: number;
  readonly during: PipelineEffect | undefined;
  readonly deeds: Deeds;
  /** The run's checks at that time. */
  readonly checks: RunSpec["checks"];
};

/** The evidence, as each promise reads it. */
export interface Case extends Evidence {
  readonly log: readonly Entry[];
  readonly spec: RunSpec;
  readonly completed: boolean;
}

export function caseOf(evidence: Evidence): Case {
  const effects = new Map<string, PipelineEffect>();
  let checks: RunSpec["checks"] = [];
  const log = evidence.events.map(({ payload: stored, metadata, sequence }): Entry => {
    const payload = stored as RunPayload;
    const { eventId: id, causationId, timestamp } = metadata;
    if (payload.type === "EffectStarted") effects.set(id, payload.effect);
    if (payload.type === "RunCreated" || payload.type === "correx.RunOpened") checks = payload.spec.checks;
    if (payload.type === "correx.SettingsReloaded") checks = payload.settings.checks;
    const attempt = effects.has(id) ? id : (causationId ?? "");
    const deeds = evidence.deedsByAttempt.get(attempt) ?? {};
    return {
      ...payload,
      checks,
      id,
      session: metadata.sessionId,
      sequence,
      time: Date.parse(timestamp),
      during: effects.get(attempt),
      deeds,
    };
  });
  const [first] = log;
  if (first?.type !== "RunCreated" && first?.type !== "correx.RunOpened")
    throw new Error("The log is not a run's.");
  return {
    ...evidence,
    log,
    spec: { ...first.spec, checks },
    completed: log.some(({ type }) => type === "WorkflowCompleted"),
  };
}

/** Throws unless a promise holds. */
export function demand(holds: unknown, broken: string, at?: Entry): asserts holds {
  if (!holds) throw new Error(at ? `${broken} (event ${at.sequence}, ${at.type})` : broken);
}

/** The steps that were skipped or parked, and never committed. */
export function droppedSteps(log: readonly Entry[]) {
  const dropped = new Set<number | null | undefined>();
  for (const entry of log) {
    if (entry.type === "SkipRequested" || entry.type === "StepParked") dropped.add(entry.step);
    if (entry.type === "correx.PlanEdited") for (const step of entry.removed) dropped.add(step);
    if (entry.type === "correx.StepRetried") dropped.delete(entry.step);
    const stands = entry.type === "CommitCreated" || entry.type === "StepUnchanged";
    if (stands) dropped.delete(entry.step);
  }
  return dropped;
}

/** For each step that undoes another, that other. */
export function undos(log: readonly Entry[]) {
  const edited = log.flatMap((entry) => (entry.type === "correx.PlanEdited" ? entry.steps : []));
  return new Map(edited.flatMap(({ number, undoes }) => (undoes ? [[number, undoes] as const] : [])));
}

/** Whether a person has retried or reworded the step, which then begins again with all its rounds. */
export function startsOver(entry: Entry, step: number | undefined) {
  if (entry.type === "correx.StepRetried") return entry.step === step;
  return entry.type === "correx.PlanEdited" && entry.steps.some(({ number }) => number === step);
}

/** The branch's tip, the commits that an undo took back, and a stuck finish's fixes that a warning names. */
export function keptCommits({ log, repository, warnings }: Case) {
  const undone = [...undos(log).values()];
  const kept = [repository.branch];
  for (const { id, step } of repository.history(repository.branch))
    if (undone.includes(step ?? 0)) kept.push(id);
  let latest = repository.root;
  for (const entry of log) {
    if ("checkpoint" in entry) latest = entry.checkpoint.commit;
    if (entry.type === "BaseFetched" && warnings.some((text) => text.endsWith(latest))) kept.push(latest);
  }
  return kept;
}
