import { plural } from "@correx/control/wording";
import type { PipelineEvent, RunReport } from "@correx/pipeline";
import type { Entry } from "./entry.js";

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

/** Whether an entry is a review that gave a result. */
export function isFinishedReview({ reviewed }: Entry): boolean {
  return reviewed === true;
}

/** Marks the reviews that held a commit back. That depends on more than their own words, so the report says which. */
export function withHolds(entries: readonly Entry[], reviews: NonNullable<RunReport["reviews"]>): Entry[] {
  let next = 0;
  return entries.map((entry) =>
    isFinishedReview(entry) && reviews[next++]?.held
      ? { ...entry, outcome: "held", verdict: "held back" }
      : entry,
  );
}
