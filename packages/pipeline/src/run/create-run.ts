import { SequenceConflictError, type SessionId, sessionId } from "@correx/events";
import type { Processes } from "@correx/workspace";
import { openingEvent } from "../core/contract/opening.js";
import { ROLES } from "../core/contract/results.js";
import {
  BARE_SANDBOX,
  DEFAULT_POLICY,
  type Reloadable,
  RULES_REVISION,
  type RunSpec,
  type TaskSource,
  type Team,
} from "../core/contract/run-spec.js";
import { isSerial, NO_ROOM } from "../core/parallel/active.js";
import { clip, titleOf } from "../core/text.js";
import { invalid, type PipelineError } from "../errors.js";
import { checkoutPathWarnings } from "../git/checkout-paths.js";
import { inspectRepository } from "../git/preflight.js";
import { locateTaskFile, type TaskFilePlace } from "../git/task-file.js";
import { readTask } from "../task-files/read-task.js";
import { trySandbox } from "./confine.js";
import { eventFor, isRunId, type Parts, processesOf } from "./parts.js";
import type { DriveOptions, RunRequest } from "./pipeline.js";
import { logNewRun } from "./queue.js";
import { ShellPool } from "./shell-pool.js";

const MAX_PARALLEL = 64;
const MAX_TASK_BYTES = 2 * 1024 * 1024;
const DEFAULT_CHECK_TIMEOUT_MS = 20 * 60_000;
const DEFAULT_SETTINGS: Reloadable = {
  setup: [],
  copy: [],
  checks: [],
  cleanCheck: true,
  policy: DEFAULT_POLICY,
};

type Created = { id: string; warnings: readonly string[]; plan: string };

/** `Pipeline.create`. */
export async function createRun(parts: Parts, request: RunRequest): Promise<Created> {
  const shells = new ShellPool(processesOf(parts));
  try {
    return await createWith(shells, parts, request);
  } finally {
    await shells.close();
  }
}

async function createWith(processes: Processes, parts: Parts, request: RunRequest): Promise<Created> {
  const task = checkedTask(request.task);
  const read = await readTask(task, { plan: request.plan, fileName: request.taskFile });
  checkTeam(request.team);
  const { directory, base, pullRequest = false } = request;
  const settings = settingsOver({ ...DEFAULT_SETTINGS, sandbox: request.sandbox && BARE_SANDBOX }, request);
  if (request.sandbox && !request.queue) await trySandbox(parts.env);
  const id = await freeRunId(parts, request.id ?? madeUpId(parts, task));
  const branch = request.branch ?? `correx/${id}`;
  const { warnings, ...place } = await inspectRepository({
    directory,
    runId: id,
    base,
    branch,
    pullRequest: pullRequest && !request.queue,
    copy: request.queue ? [] : settings.copy,
    processes,
  });
  const asked: RunSpec = {
    ...place,
    task,
    checklist: read.steps,
    branch,
    ...settings,
    team: request.team,
    prompts: promptsByRole(request.prompts ?? {}),
    review: request.review ?? "each",
    ...(request.approve && { approve: true }),
    ...(checkedParallel(request.parallel ?? 1) > 1 && { parallel: request.parallel }),
    revision: RULES_REVISION,
    budget: withDefaults(request.budget, { maxCostUsd: null, maxTimeMs: null, until: null }),
    notify: request.notify ?? null,
    actor: parts.actor ?? null,
  };
  const placed = request.queue
    ? await (await import("../remote/queue-preflight.js")).specForQueue(id, asked, pullRequest, processes)
    : asked;
  const { committed, ...file } = await locateTaskFile(request.taskFile, placed, processes);
  const spec: RunSpec = {
    ...placed,
    ...(request.draft && placed.publish && { publish: { ...placed.publish, draft: true } }),
    ...(request.issue && { issue: request.issue }),
    source: sourceOf(read, { ...file, committed }, request.tick),
  };
  if (!request.queue) warnings.push(...(await checkoutPathWarnings(parts.env, spec)));
  if (request.queue && !committed && (file.original ?? file.path))
    warnings.push("The task file is not committed. Workers get its text, but no uncommitted file beside it.");
  if (isSerial(spec.parallel, spec.checklist ?? []))
    warnings.push(
      `${NO_ROOM} State dependencies in the task file, or have an agent find them with --plan agent.`,
    );
  try {
    const created = eventFor(parts, id, openingEvent(spec));
    await logNewRun(parts, id, spec, () => parts.store.append(created, { expectedSequence: 0 }));
  } catch (error) {
    throw error instanceof SequenceConflictError ? taken(id) : error;
  }
  return { id, warnings, plan: read.summary };
}

/** Where a task came from, and when its finished items are marked there: in each commit, at landing, or never. */
export function sourceOf(
  { format, context, tag }: Pick<TaskSource, "format" | "context" | "tag">,
  { committed, ...file }: TaskFilePlace,
  marks = true,
): TaskSource {
  const hasMarks = format === "beads" || (format !== "text" && Boolean(file.original ?? file.path));
  const when = committed && format !== "beads" ? "commit" : "land";
  return { format, ...file, ...(tag && { tag }), context, tick: hasMarks && marks ? when : "none" };
}

/** The set-up, checks and policy that are asked for, checked and laid over others. */
export function settingsOver(old: Reloadable, asked: NonNullable<DriveOptions["reload"]>): Reloadable {
  const { setup = old.setup, copy = old.copy, checks = old.checks, cleanCheck = old.cleanCheck } = asked;
  if ([...setup, ...checks.map(({ run }) => run)].some((command) => command.trim() === ""))
    throw invalid("A set-up or check command is empty. Give a command, or leave it out.");
  const { allowSecretsIn = old.allowSecretsIn } = asked;
  const sandbox = old.sandbox && asked.sandbox ? withDefaults(asked.sandbox, BARE_SANDBOX) : old.sandbox;
  return {
    ...(allowSecretsIn && { allowSecretsIn }),
    ...(sandbox && { sandbox }),
    setup,
    copy,
    checks: checks.map(({ run, timeoutMs = DEFAULT_CHECK_TIMEOUT_MS, when = "step", paths, exclusive }) => ({
      run,
      timeoutMs,
      when,
      ...(paths?.length && { paths }),
      ...(exclusive && { exclusive }),
    })),
    cleanCheck,
    policy: withDefaults(asked.policy, old.policy),
  };
}

/** Puts `all` in front of each role's own addition. */
function promptsByRole({ all, ...own }: NonNullable<RunRequest["prompts"]>): RunSpec["prompts"] {
  if (!all) return own;
  return Object.fromEntries(ROLES.map((role) => [role, own[role] ? `${all}\n\n${own[role]}` : all]));
}

/** A task with plain line ends. Refuses one that is empty or too large. */
export function checkedTask(text: string): string {
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_TASK_BYTES) {
    throw invalid(
      `The task has ${bytes} bytes, and the limit is ${MAX_TASK_BYTES}. Put the bulk in a file of the repository and name it in the task.`,
    );
  }
  const task = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
  if (task === "") throw invalid("The task is empty. Say what the agent should do.");
  return task;
}

/** Refuses a number of parallel steps that is out of range. */
export function checkedParallel(count: number): number {
  if (Number.isInteger(count) && count >= 1 && count <= MAX_PARALLEL) return count;
  throw invalid(
    `The number of parallel steps must be a whole number from 1 to ${MAX_PARALLEL}, not ${count}.`,
  );
}

/** Refuses a chain that is empty or names an agent that the team does not have. */
export function checkTeam({ agents, chains }: Team): void {
  for (const role of ROLES) {
    if (!chains[role]?.length) throw invalid(`The ${role} role has no agent. Name at least one.`);
    const unknown = chains[role].find((name) => !Object.hasOwn(agents, name));
    if (unknown !== undefined)
      throw invalid(`The ${role} role names the agent "${clip(unknown, 80)}", which is not defined.`);
  }
}

/** The task's first words and four random characters: readable as a branch, and quick to type as a prefix. */
export function madeUpId({ ids }: Parts, task: string): string {
  const words =
    titleOf(task)
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words
    .filter((word) => !["a", "an", "the"].includes(word))
    .slice(0, 3)
    .join("-")
    .slice(0, 24)
    .replace(/-$/, "");
  return `${slug || "run"}-${ids
    .next()
    .replace(/[^a-z0-9]/gi, "")
    .slice(-4)}`;
}

/** Checks a new run's id. Ids that differ only in case would share a folder on some systems. */
export async function freeRunId({ store }: Parts, name: string): Promise<SessionId> {
  if (!isRunId(name)) {
    throw invalid(
      `"${clip(name, 80)}" cannot be a run's id. Use up to 64 letters, digits, dots, hyphens and underscores, beginning with a letter or digit.`,
    );
  }
  const same = (await store.listSessions()).find(
    (session) => session.sessionId.toLowerCase() === name.toLowerCase(),
  );
  if (same) throw taken(same.sessionId);
  return sessionId(name);
}

/** The defaults, replaced by each field that is given and not `undefined`. */
export function withDefaults<T extends object>(given: Partial<T> | undefined, defaults: T): T {
  return {
    ...defaults,
    ...Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== undefined)),
  };
}

function taken(id: string): PipelineError {
  return invalid(`There is already a run "${id}". Choose another id, or go on with it: correx resume ${id}`);
}
