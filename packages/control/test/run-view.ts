import type { NoteView, RunView } from "@correx/pipeline";

/** The instant at which `runView` stands. */
export const NOW = Date.parse("2030-01-01T01:00:00Z");

/** A run that is at step 12 of 30. */
export function runView(changes: Partial<RunView> = {}) {
  const steps = Array.from({ length: 30 }, (_, index) => ({
    number: index + 1,
    title: `Title ${index + 1}`,
    state: index < 11 ? "committed" : index === 11 ? "active" : "pending",
    commit: index < 11 ? "abcdef0123" : null,
  }));
  return {
    ...{ id: "night", title: "A task", branch: "correx/night", status: "RUNNING", runnerAlive: true },
    ...{
      cancelled: false,
      queued: false,
      reason: null,
      question: null,
      waitingUntil: null,
      waitReason: null,
    },
    ...{
      steps,
      step: 12,
      stage: "step-12/review",
      stepCount: 30,
      stepsDone: 11,
      stepsParked: 0,
      commitCount: 11,
      counts: { total: 30, done: 11, parked: 0, skipped: 0 },
      allowed: ["steer", changes.runnerAlive === false ? "resume" : "pause"],
    },
    ...{ createdAt: "2030-01-01T00:00:00Z", updatedAt: "2030-01-01T00:59:00Z", notes: [] },
    ...{ costUsd: 3.5, unpricedAgents: [], budget: { maxCostUsd: 20, maxTimeMs: null, until: null } },
    doing: { kind: "agent", agent: "claude", role: "review", since: "2030-01-01T00:59:18Z" },
    ...changes,
  } as RunView;
}

/** A note in some state. */
export function noteView(text: string, state: NoteView["state"]): NoteView {
  return { id: "1234567", text, state, guidance: null, step: null, evidence: null, late: false, actor: null };
}
