import { z } from "zod";
import type { Branch, CheckRecord, Memory, Step } from "../state/state.js";
import { type Checkpoint, checkpointSchema } from "./checkpoint.js";
import { issueSchema, plannedStepSchema, verdictSchema } from "./results.js";

/** What a continuation starts from. It is stored, so a field that the state gains must be optional here. */
export type Inheritance = {
  readonly planned: boolean;
  readonly steps: readonly Step[];
  readonly checks: readonly CheckRecord[];
  readonly memory: Memory;
  readonly branch: Branch;
  readonly worktree: {
    readonly id: string | null;
    readonly setUp: boolean;
    readonly checkpoint: Checkpoint | null;
    readonly pendingCleanup: "save" | "restore" | null;
  };
};

const text = z.string().nullable();
const step = z.number().nullable();
const strings = z.array(z.string());
const answer = { question: z.string(), answer: z.string() };

export const storedStepsSchema: z.ZodType<readonly Step[]> = z.lazy(() =>
  z.array(
    z
      .object({
        number: z.number(),
        place: z.number(),
        previous: step,
        state: z.enum(["pending", "committed", "unchanged", "parked", "skipped"]),
        commit: text,
        ref: text,
        reason: text,
        summary: text,
        saved: z.object({ commit: z.string(), conflicts: strings }).optional(),
        output: z.string().optional(),
        dependent: z.boolean().optional(),
        answers: z.array(z.object(answer)).optional(),
        undoes: z.number().optional(),
        reworded: z.boolean().optional(),
        workingMs: z.number().optional(),
      })
      .and(plannedStepSchema),
  ),
);

export const storedChecksSchema: z.ZodType<readonly CheckRecord[]> = z.lazy(() =>
  z.array(
    z.object({
      baseline: z.object({ passed: z.boolean(), output: z.string() }).nullable(),
      proven: z.enum(["branch", "work", "never"]),
      passedTrees: strings,
      failure: z.null(),
      lastGood: z.object({ commit: z.string(), tree: z.string() }).optional(),
    }),
  ),
);

export const inheritanceSchema: z.ZodType<Inheritance> = z.lazy(() =>
  z.object({
    planned: z.boolean(),
    steps: storedStepsSchema,
    checks: storedChecksSchema,
    memory: z.object({
      planSummary: text,
      earlierTasks: strings.optional(),
      answers: z.array(z.object({ ...answer, step })),
      lessons: z.array(z.object({ step, text: z.string() })),
      minorIssues: z.array(z.object({ step }).and(issueSchema)),
    }),
    branch: z.object({
      base: z.string(),
      commitCount: z.number(),
      verdicts: z.array(verdictSchema),
      unreviewed: z.boolean(),
      cleanTree: z.string().optional(),
      pushed: text,
      pullRequestUrl: text,
      publishFailed: z.boolean(),
    }),
    worktree: z.object({
      id: text,
      setUp: z.boolean(),
      checkpoint: checkpointSchema.nullable(),
      pendingCleanup: z.enum(["save", "restore"]).nullable(),
    }),
  }),
);
