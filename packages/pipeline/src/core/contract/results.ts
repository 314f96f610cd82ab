import { z } from "zod";

/** What an agent is called to do. */
export type Role = "plan" | "develop" | "review" | "fix" | "commit" | "resolve";

/** Every role, in the order in which a run meets them. */
export const ROLES: readonly Role[] = ["plan", "develop", "review", "fix", "commit", "resolve"];

/** One step of a plan, as its author wrote it. */
export type PlannedStep = {
  readonly title: string;
  readonly detail?: string;
  /** Its id in the task file, such as `T012`. */
  readonly sourceId?: string;
  /** The section of the task file that it is in. */
  readonly heading?: string;
  /** The steps that it is stated to depend on. It is parked if one of them is. */
  readonly after?: readonly number[];
  /** The steps that merely come first. With neither this nor `after`, that is the previous step. */
  readonly follows?: readonly number[];
};

/** What an agent found out that later calls of the run should know. */
type Lessons = { readonly learned?: readonly string[] };

/** The result of a `plan` call. */
export type PlanResult = { readonly summary: string; readonly steps: readonly PlannedStep[] } & Lessons;

/** The result of a `commit` call. */
export type CommitMessage = { readonly subject: string; readonly body?: string };

/** The result of a `develop`, `fix` or `resolve` call. */
export type WorkResult = {
  readonly status: "completed" | "partial" | "blocked";
  readonly summary: string;
  readonly commit?: CommitMessage;
} & Lessons;

/** A fault that a reviewer found. Only a blocking one holds a commit back. */
export type ReviewIssue = {
  readonly severity: "blocking" | "minor";
  readonly description: string;
  readonly file?: string;
  readonly line?: number;
};

/** A reviewer's finding on one steering note. */
export type NoteVerdict = {
  readonly id: string;
  readonly verdict: "followed" | "violated" | "pending";
  readonly evidence: string;
};

/** The result of a `review` call. */
export type ReviewResult = {
  readonly summary: string;
  readonly issues: readonly ReviewIssue[];
  readonly notes: readonly NoteVerdict[];
} & Lessons;

/** A role with its result. */
export type RoleResult =
  | { readonly role: "plan"; readonly value: PlanResult }
  | { readonly role: "develop" | "fix" | "resolve"; readonly value: WorkResult }
  | { readonly role: "review"; readonly value: ReviewResult }
  | { readonly role: "commit"; readonly value: CommitMessage };

export const roleSchema: z.ZodType<Role> = z.enum(ROLES);

export const plannedStepSchema: z.ZodType<PlannedStep> = z.object({
  title: z.string(),
  detail: z.string().optional(),
  sourceId: z.string().optional(),
  heading: z.string().optional(),
  after: z.array(z.number()).optional(),
  follows: z.array(z.number()).optional(),
});

const learned = z.array(z.string()).optional();
const message = z.object({ subject: z.string(), body: z.string().optional() });
const plan = z.object({ summary: z.string(), steps: z.array(plannedStepSchema).min(1), learned });
const work = z.object({
  status: z.enum(["completed", "partial", "blocked"]),
  summary: z.string(),
  commit: message.optional(),
  learned,
});
export const issueSchema: z.ZodType<ReviewIssue> = z.object({
  severity: z.enum(["blocking", "minor"]),
  description: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
});
export const verdictSchema: z.ZodType<NoteVerdict> = z.object({
  id: z.string(),
  verdict: z.enum(["followed", "violated", "pending"]),
  evidence: z.string(),
});
const review = z.object({
  summary: z.string(),
  issues: z.array(issueSchema),
  notes: z.array(verdictSchema),
  learned,
});

/** Results as they are stored. What an agent may write is looser, and is tidied into this. */
export const roleResultSchema: z.ZodType<RoleResult> = z.discriminatedUnion("role", [
  z.object({ role: z.literal("plan"), value: plan }),
  z.object({ role: z.enum(["develop", "fix", "resolve"]), value: work }),
  z.object({ role: z.literal("review"), value: review }),
  z.object({ role: z.literal("commit"), value: message }),
]);
