import type { AgentSpec } from "@correx/agents";
import { z } from "zod";
import { type PlannedStep, plannedStepSchema, ROLES, type Role } from "./results.js";

/** What a run's sandbox allows besides its defaults. A path starts from the checkout's top, or from `~`. */
export type SandboxSpec = {
  /** Such as `example.com`, `*.example.com` or `localhost:5432`. */
  readonly allowHosts: readonly string[];
  readonly allowRead: readonly string[];
  readonly allowWrite: readonly string[];
  /** The names of variables to pass on. One may end in `*`. */
  readonly env: readonly string[];
};

/** A sandbox that allows only its defaults. */
export const BARE_SANDBOX: SandboxSpec = { allowHosts: [], allowRead: [], allowWrite: [], env: [] };

/** A command that Correx runs itself to judge a tree. */
export type CheckSpec = {
  readonly run: string;
  readonly timeoutMs: number;
  /** `finish` checks run only before any work and on the finished branch. */
  readonly when: "step" | "finish";
  /** Globs from the repository's top. A step that touches none of them skips the check; the finish never does. */
  readonly paths?: readonly string[];
  /** Of the checks that have this, only one runs at a time, however many steps do. */
  readonly exclusive?: boolean;
};

/** Where a run's task came from, and how its items are marked as done. */
export type TaskSource = {
  /** The id of the file's format, or `text` if an agent plans it. */
  readonly format: string;
  /** The task file as agents find it: from the worktree's top, or else absolute. Null if the task was typed. */
  readonly path: string | null;
  /** The person's own file, in the same form, if `path` is a copy of it or null. */
  readonly original?: string;
  /** The list that was read, in a file that has several. */
  readonly tag?: string;
  /** The text around the list of items. */
  readonly context: string;
  /** When a finished item is marked in the file: in its step's commit, by `land`, or never. */
  readonly tick: "commit" | "land" | "none";
};

/** Raise this when the orchestrator would decide otherwise on a released log. The first release has none. */
export const RULES_REVISION = 2;

/** When a run pauses by itself. Null is no limit. */
export type Budget = {
  readonly maxCostUsd: number | null;
  /** Working time: waits and pauses do not count. */
  readonly maxTimeMs: number | null;
  /** An instant, in ISO 8601. */
  readonly until: string | null;
};

/** How hard a run tries. */
export type Policy = {
  /** Further calls after a `partial` result. */
  readonly maxContinuations: number;
  /** Further calls to one agent after a missing or invalid result. */
  readonly maxResultRetries: number;
  /** Further calls to one agent after a crash, a server error or a timeout. */
  readonly maxCrashRetries: number;
  /** How often each agent may use up those retries on one call before the run fails. */
  readonly maxCycles: number;
  /** Rounds of fix, check and review for one step; also attempts at one conflict. */
  readonly maxFixRounds: number;
  /** The first back-off. It doubles with each failure, and is five times as long after a server error. */
  readonly backoffMs: number;
  readonly idleTimeoutMs: number;
  readonly callTimeoutMs: number;
  readonly setupTimeoutMs: number;
};

/** The policy of a run whose settings say nothing. */
export const DEFAULT_POLICY: Policy = {
  maxContinuations: 5,
  maxResultRetries: 2,
  maxCrashRetries: 1,
  maxCycles: 3,
  maxFixRounds: 5,
  backoffMs: 2_000,
  idleTimeoutMs: 10 * 60_000,
  callTimeoutMs: 60 * 60_000,
  setupTimeoutMs: 30 * 60_000,
};

/** Which agents a run may call, and in what order for each role. */
export type Team = {
  readonly agents: Readonly<Record<string, AgentSpec>>;
  /** Names from `agents`, in order of preference. */
  readonly chains: Readonly<Record<Role, readonly string[]>>;
};

/** What a run starts from and is rebased onto. */
export type Base = {
  readonly commit: string;
  /** A full name such as `refs/heads/main`; null if the run started from a commit or a tag, and so is not rebased. */
  readonly ref: string | null;
  /** The remote to fetch `ref` from first, if it is a remote's branch. */
  readonly remote: string | null;
};

/** All that is fixed when a run starts. Nothing that an agent edits can change it. */
export type RunSpec = {
  readonly task: string;
  /** The unchecked items, if the task is a checklist. */
  readonly checklist: readonly PlannedStep[] | null;
  readonly source?: TaskSource;
  /** With `end`, a step is reviewed only if a note is active or it changed nothing. By default `each`. */
  readonly review?: "each" | "end";
  /** The run pauses once it has a plan, until a person approves that. */
  readonly approve?: true;
  /** The finished run that this one goes on from, and the one in whose folder their worktree is. */
  readonly continues?: { readonly run: string; readonly worktreeOf?: string };
  /** The number of the task's first step. Those before it are from the runs that this one continues. By default 1. */
  readonly firstStep?: number;
  /** How many steps may be developed at once. By default 1. */
  readonly parallel?: number;
  /** The `RULES_REVISION` of the version that created the run. */
  readonly revision?: number;
  /** The top folder of the person's checkout. */
  readonly repository: string;
  /** Where in the worktree agents and checks run; empty for its top. */
  readonly subdirectory: string;
  readonly base: Base;
  readonly branch: string;
  readonly setup: readonly string[];
  readonly copy: readonly string[];
  readonly checks: readonly CheckSpec[];
  /** Whether the checks must also pass on a clean checkout before the run completes. */
  readonly cleanCheck?: boolean;
  /** Globs of files in which a secret holds no commit back. */
  readonly allowSecretsIn?: readonly string[];
  /** Set if agents, checks, set-up and hooks are confined. */
  readonly sandbox?: SandboxSpec;
  readonly team: Team;
  /** The repository's own additions to each role's prompt. */
  readonly prompts: Readonly<Partial<Record<Role, string>>>;
  readonly policy: Policy;
  readonly budget: Budget;
  /** The person's command to run on a pause, a limit and the finish. */
  readonly notify: string | null;
  /** Where to push the finished branch. Null, and nothing is ever pushed. */
  readonly publish: { readonly remote: string; readonly pullRequest: boolean; readonly draft?: true } | null;
  /** The URL of the issue that its pull request closes. */
  readonly issue?: string;
  /** Set on a queued run: the remote through which workers share it. `repository` is then only where it was queued. */
  readonly remote?: {
    /** With no credentials. */
    readonly url: string;
    /** The same for every way to reach it, such as `github.com/acme/shop`. */
    readonly name: string;
    /** Whose name goes on the commits. */
    readonly author: { readonly name: string; readonly email: string };
  } | null;
  /** Who started the run. */
  readonly actor: string | null;
};

const strings = z.array(z.string());
const count = z.int().nonnegative();
const duration = z.number().nonnegative();

export const budgetSchema: z.ZodType<Budget> = z.object({
  maxCostUsd: z.number().nonnegative().nullable(),
  maxTimeMs: duration.nullable(),
  until: z.iso.datetime().nullable(),
});

const agent = z.object({
  driver: z.enum(["claude", "codex", "gemini", "opencode", "acp", "cmd"]),
  command: strings.optional(),
  model: z.string().optional(),
  args: strings.optional(),
  permissions: z.string().optional(),
});

/** Every stored team has exactly these chains. A new role must fall back to one of them, and is never added here. */
const STORED_ROLES = ["plan", "develop", "review", "fix", "commit", "resolve"] as const;

export const teamSchema: z.ZodType<Team> = z.object({
  agents: z.record(z.string(), agent),
  chains: z.record(z.enum(STORED_ROLES), strings.min(1)),
});

export const baseSchema: z.ZodType<Base> = z.object({
  commit: z.string(),
  ref: z.string().nullable(),
  remote: z.string().nullable(),
});

const specShape = z.object({
  task: z.string().min(1),
  checklist: z.array(plannedStepSchema).nullable(),
  source: z
    .object({
      format: z.string(),
      path: z.string().nullable(),
      original: z.string().optional(),
      tag: z.string().optional(),
      context: z.string(),
      tick: z.enum(["commit", "land", "none"]),
    })
    .optional(),
  review: z.enum(["each", "end"]).optional(),
  approve: z.literal(true).optional(),
  continues: z.object({ run: z.string(), worktreeOf: z.string().optional() }).optional(),
  firstStep: z.number().optional(),
  parallel: z.int().min(1).optional(),
  revision: z.number().optional(),
  repository: z.string(),
  subdirectory: z.string(),
  base: baseSchema,
  branch: z.string(),
  setup: strings,
  copy: strings,
  checks: z.array(
    z.object({
      run: z.string(),
      timeoutMs: duration,
      when: z.enum(["step", "finish"]),
      paths: strings.optional(),
      exclusive: z.boolean().optional(),
    }),
  ),
  cleanCheck: z.boolean().optional(),
  allowSecretsIn: strings.optional(),
  sandbox: z
    .object({ allowHosts: strings, allowRead: strings, allowWrite: strings, env: strings })
    .optional(),
  team: teamSchema,
  prompts: z.partialRecord(z.enum(ROLES), z.string()),
  policy: z.object({
    maxContinuations: count,
    maxResultRetries: count,
    maxCrashRetries: count,
    maxCycles: count.min(1),
    maxFixRounds: count,
    backoffMs: duration,
    idleTimeoutMs: duration,
    callTimeoutMs: duration,
    setupTimeoutMs: duration,
  }),
  budget: budgetSchema,
  notify: z.string().nullable(),
  publish: z
    .object({ remote: z.string(), pullRequest: z.boolean(), draft: z.literal(true).optional() })
    .nullable(),
  issue: z.string().optional(),
  remote: z
    .object({ url: z.string(), name: z.string(), author: z.object({ name: z.string(), email: z.string() }) })
    .nullish(),
  actor: z.string().nullable(),
});

export const runSpecSchema: z.ZodType<RunSpec> = specShape;

/** The settings that `resume --reload` reads again. */
export type Reloadable = Pick<
  RunSpec,
  "setup" | "copy" | "checks" | "cleanCheck" | "policy" | "allowSecretsIn" | "sandbox"
>;

export const reloadableSchema: z.ZodType<Reloadable> = z.lazy(() =>
  specShape.pick({
    setup: true,
    copy: true,
    checks: true,
    cleanCheck: true,
    policy: true,
    allowSecretsIn: true,
    sandbox: true,
  }),
);
