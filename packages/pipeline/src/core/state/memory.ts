import type { ReviewIssue, RoleResult } from "../contract/results.js";
import { openQuestion } from "./outside.js";
import type { RunPayload } from "./run-event.js";
import type { Memory, RunState } from "./state.js";

/** Keeps what outlives a step: the plan's summary, the person's answers, lessons and open minor issues. */
export function reduceMemory(state: RunState, payload: RunPayload): RunState {
  const { memory, work } = state;
  switch (payload.type) {
    case "AnswerGiven": {
      const answer = { step: work.step, question: openQuestion(state) ?? "", answer: payload.text };
      return withMemory(state, { answers: [...memory.answers, answer] });
    }
    case "InvocationSucceeded":
      return withMemory(state, {
        lessons: lessonsAfter(state, payload.result),
        ...found(state, payload.result),
      });
    case "StepParked":
      return withMemory(state, {
        minorIssues: memory.minorIssues.filter(({ step }) => step !== payload.step),
      });
    default:
      return state;
  }
}

function lessonsAfter({ memory: { lessons }, work }: RunState, { value }: RoleResult): Memory["lessons"] {
  const learned = new Set("learned" in value ? value.learned : []);
  if (learned.size === 0) return lessons;
  // A lesson that is learned again moves to the end, where a prompt is sure to have room for it.
  const others = lessons.filter(({ text }) => !learned.has(text));
  return [...others, ...[...learned].map((text) => ({ step: work.step, text }))];
}

function found(state: RunState, result: RoleResult): Partial<Memory> {
  if (result.role === "plan") return { planSummary: result.value.summary };
  if (result.role !== "review") return {};
  const brief = state.running?.effect.type === "CallAgent" ? state.running.effect.brief : null;
  const settlesAll = brief?.role === "review" && brief.settlesMinorIssues;
  return { minorIssues: minorIssuesAfter(state, result.value.issues, settlesAll) };
}

/** A review's minor issues replace those of the current work or, if it `settlesAll`, those of every step. */
export function minorIssuesAfter(
  { memory: { minorIssues }, work }: RunState,
  issues: readonly ReviewIssue[],
  settlesAll = false,
): Memory["minorIssues"] {
  const raised = issues.filter(({ severity }) => severity === "minor");
  if (settlesAll) {
    return raised.map((issue) => ({
      ...issue,
      step: minorIssues.find(({ description }) => description === issue.description)?.step ?? null,
    }));
  }
  const others = minorIssues.filter(({ step }) => step !== work.step);
  return [...others, ...raised.map((issue) => ({ ...issue, step: work.step }))];
}

function withMemory(state: RunState, change: Partial<Memory>): RunState {
  return { ...state, memory: { ...state.memory, ...change } };
}
