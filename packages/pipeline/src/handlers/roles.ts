import type { Brief, CallAgent } from "../core/contract/effects.js";
import type { Role, RoleResult } from "../core/contract/results.js";
import {
  commitShape,
  planShape,
  type ResultShape,
  reviewShape,
  workShape,
} from "../parsing/result-shapes.js";
import { commitPrompt } from "../prompts/commit.js";
import type { RolePrompt } from "../prompts/compose.js";
import { developPrompt } from "../prompts/develop.js";
import { fixPrompt } from "../prompts/fix.js";
import { planPrompt } from "../prompts/plan.js";
import { resolvePrompt } from "../prompts/resolve.js";
import { reviewPrompt } from "../prompts/review.js";
import { prepareChanges } from "./inputs.js";
import type { PipelineContext } from "./pipeline-context.js";

const SAMPLE_SUBJECTS = 10;

/** All that sets one role's call apart from another's. */
export interface RoleRow<R extends Role> {
  readonly readOnly: boolean;
  /** Whether a note that arrives in mid-call is handed to the agent. */
  readonly steerable: boolean;
  prompt(brief: Extract<Brief, { role: R }>, call: CallAgent, ctx: PipelineContext): Promise<RolePrompt>;
  /** What its result must look like, given the notes that the prompt carries. */
  shape(noteIds: readonly string[]): ResultShape<(RoleResult & { role: R })["value"]>;
}

/** Every role's row. */
export const ROLE_ROWS: { readonly [R in Role]: RoleRow<R> } = {
  plan: {
    readOnly: true,
    steerable: true,
    prompt: async ({ checks }) => planPrompt(checks),
    shape: () => planShape,
  },
  develop: {
    readOnly: false,
    steerable: true,
    prompt: async ({ outline, checks }) => developPrompt(outline, checks),
    shape: () => workShape,
  },
  review: {
    readOnly: true,
    // Its verdicts are on a fixed list of notes.
    steerable: false,
    async prompt(brief, { step, noteIds }, ctx) {
      const changes = brief.unchanged ? null : await prepareChanges(brief.from, brief.tree, ctx);
      return reviewPrompt({ brief, wholeBranch: step === null, changes, noteIds });
    },
    shape: reviewShape,
  },
  fix: {
    readOnly: false,
    steerable: true,
    async prompt({ problems, message }, { step }, ctx) {
      const wholeBranch = step === null;
      const checks = ctx.run.checks
        .filter(({ when }) => wholeBranch || when === "step")
        .map(({ run }) => run);
      return fixPrompt({ wholeBranch, problems, message, checks });
    },
    shape: () => workShape,
  },
  commit: {
    readOnly: true,
    steerable: false,
    prompt: async ({ from, tree, developerSummary }, _, ctx) =>
      commitPrompt(
        await prepareChanges(from, tree, ctx),
        developerSummary,
        await ctx.git.recentSubjects(from, SAMPLE_SUBJECTS),
      ),
    shape: () => commitShape,
  },
  resolve: {
    readOnly: false,
    steerable: true,
    prompt: async ({ conflict, unresolved }) => resolvePrompt(conflict, unresolved),
    shape: () => workShape,
  },
};
