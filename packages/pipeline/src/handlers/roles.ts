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
import { issueLine } from "../prompts/sections.js";
import { prepareChanges, prepareFiles, prepareMerged, prepareOutput, prepareText } from "./inputs.js";
import type { PipelineContext } from "./pipeline-context.js";

const SAMPLE_SUBJECTS = 10;

/** All that sets one role's call apart from another's. */
export interface RoleRow<R extends Role> {
  readonly readOnly: boolean;
  /** Whether a note that arrives in mid-call is handed to the agent. */
  readonly steerable: boolean;
  /** Whether its prompt has the account of the run so far. */
  readonly remembers?: true;
  prompt(brief: Extract<Brief, { role: R }>, call: CallAgent, ctx: PipelineContext): Promise<RolePrompt>;
  /** What its result must look like, given the notes that the prompt carries. */
  shape(noteIds: readonly string[]): ResultShape<(RoleResult & { role: R })["value"]>;
}

/** Every role's row. */
export const ROLE_ROWS: { readonly [R in Role]: RoleRow<R> } = {
  plan: {
    readOnly: true,
    steerable: true,
    prompt: async ({ checks }, _, ctx) => planPrompt(checks, ctx.run.parallel ?? 1),
    shape: () => planShape,
  },
  develop: {
    readOnly: false,
    steerable: true,
    remembers: true,
    prompt: async (brief) => developPrompt(brief),
    shape: () => workShape,
  },
  review: {
    readOnly: true,
    // Its verdicts are on a fixed list of notes.
    steerable: false,
    remembers: true,
    async prompt(brief, { step, noteIds }, ctx) {
      const [changes, checkEdits] = brief.unchanged
        ? [null, []]
        : await Promise.all([
            prepareChanges(brief.from, brief.tree, ctx),
            ctx.git.checkEdits(brief.from, brief.tree),
          ]);
      const open = brief.settlesMinorIssues ? ctx.state.memory.minorIssues : [];
      const minorIssues = await prepareText("minor-issues.txt", open.map(issueLine).join("\n"), ctx);
      return reviewPrompt({ brief, checkEdits, wholeBranch: step === null, changes, noteIds, minorIssues });
    },
    shape: reviewShape,
  },
  fix: {
    readOnly: false,
    steerable: true,
    remembers: true,
    async prompt(brief, { step }, ctx) {
      const wholeBranch = step === null;
      const checks = ctx.run.checks
        .filter(({ when }) => wholeBranch || when === "step")
        .map(({ run }) => run);
      const files = await prepareFiles(brief.from, brief.tree, ctx);
      const outputPaths = await Promise.all(brief.problems.map((problem) => prepareOutput(problem, ctx)));
      return fixPrompt({
        brief,
        wholeBranch,
        merged: await prepareMerged(brief.mergedMeanwhile ?? [], ctx),
        maxRounds: ctx.run.policy.maxFixRounds,
        files,
        outputPaths,
        checks,
      });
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
    remembers: true,
    prompt: async ({ conflict, unresolved }, { step }) => resolvePrompt(conflict, unresolved, step !== null),
    shape: () => workShape,
  },
};
