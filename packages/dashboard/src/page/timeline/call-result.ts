import { plural } from "@correx/control/wording";
import type { PipelineEvent } from "@correx/pipeline";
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
  return objections.length > 0
    ? { outcome: "held", verdict: "held back", detail: objections.join("\n").slice(0, MAX_DETAIL) }
    : { detail: value.summary };
}
