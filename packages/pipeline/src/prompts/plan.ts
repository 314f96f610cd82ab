import type { CheckReport } from "../core/contract/effects.js";
import type { RolePrompt } from "./compose.js";
import { LEARNED_FIELD, quoteChecks, section } from "./sections.js";

/** Asks for the task as steps. */
export function planPrompt(checks: readonly CheckReport[], parallel: number): RolePrompt {
  return {
    job: "Plan the task below. Read the repository as far as you need, and change nothing. Each step goes to a developer who sees the task and that step, and is then checked, reviewed and committed by itself.",
    sections: [
      section(
        "Checks",
        ...quoteChecks(checks, ({ passed }) => (passed ? "Passes now:" : "Already fails, before any work:")),
      ),
    ],
    done: [
      parallel > 1 &&
        `Up to ${parallel} steps are developed at once. So every step has "after", with only what it truly builds on, and steps that can run together touch different files.`,
      "The steps cover the whole task and nothing else, and are as few as can be. A small task is one step.",
      "Each step can be committed alone: it brings its own tests and breaks nothing. No step only reads, verifies or commits.",
      checks.some(({ passed }) => !passed) &&
        "Some step mends each check that already fails: the run cannot complete until all pass.",
    ],
    format:
      '{"summary": string, "steps": [{"title": string, "detail"?: string, "after"?: [number]}], "learned"?: [string]}',
    fields: [
      "summary: the approach, in a sentence or two.",
      "title: one short line in the imperative.",
      "detail: where to work, what you learned that saves the developer time, and how to tell that the step is done.",
      "after: the numbers, counted from 1, of the earlier steps that it builds on; empty if it needs none. Left out, it comes after the previous step.",
      LEARNED_FIELD,
    ],
  };
}
