import { type Budget, findRepository, type RunRequest } from "@correx/pipeline";
import { usageError } from "../errors.js";
import type { RunChanges } from "../runner/detach.js";
import { chooseSandbox } from "../settings/sandbox-settings.js";
import {
  given,
  loadSettings,
  MAX_PARALLEL,
  REVIEW_MODES,
  type Settings,
  unreadSettings,
} from "../settings/settings.js";
import {
  orNone,
  parseChoice,
  parseDeadline,
  parseDuration,
  parseMoney,
  parseWholeNumber,
  readFlag,
} from "../values/values.js";
import { type ChosenTeam, chooseTeam, type TeamOptions, unseenCosts } from "./choose-team.js";
import { requireDatabase } from "./database-url.js";
import type { Decided } from "./go-on.js";
import type { Run, Runs } from "./open-runs.js";
import { findCheckout, type Place } from "./places.js";

const NO_CHECKS =
  'There are no checks, so only a review judges the work. Add one with --check, or run "correx init".';
const NOTHING_TO_RELOAD = 'There is no correx.toml, so the run keeps its settings. "correx init" writes one.';

/** What a person may choose on starting or resuming a run, as they typed it. Each overrides the settings. */
export interface DrivingOptions extends Omit<TeamOptions, "queue"> {
  readonly repo?: string;
  readonly parallel?: string;
  readonly maxCost?: string;
  readonly maxTime?: string;
  readonly until?: string;
}

/** What a person may give on resuming a run. `repo` is the repository's new place, if it has moved. */
export interface ResumeOptions extends DrivingOptions {
  readonly answer?: string;
  readonly reload?: boolean;
}

/** What a person asks for in a new run. */
export interface StartOptions extends DrivingOptions {
  readonly task: string;
  /** The file that `task` was read from. */
  readonly taskFile?: string;
  readonly plan?: string;
  readonly review?: string;
  readonly id?: string;
  readonly base?: string;
  readonly branch?: string;
  readonly check?: readonly string[];
  readonly setup?: readonly string[];
  readonly approve?: boolean;
  readonly pr?: boolean;
  readonly draft?: boolean;
  /** The URL of the issue that the task was read from. */
  readonly issue?: string;
  readonly queue?: boolean;
  readonly sandbox?: boolean;
}

/** A request that has passed every check that needs no store. */
export interface PreparedRun extends Pick<ChosenTeam, "foundOnPath" | "warnings" | "accounts"> {
  readonly request: RunRequest;
}

/** Lays the options over the settings and chooses the agents. Refuses what can be known to fail. */
export async function prepareRun(place: Place, options: StartOptions): Promise<PreparedRun> {
  const { task, taskFile, id, base, branch, queue } = options;
  if (queue) requireDatabase(place.env, "--queue");
  const budget = budgetOf(options);
  const parallel = parallelOf(options);
  const plan = readFlag("--plan", options.plan, parseChoice(["auto", "items", "agent"] as const));
  const review = readFlag("--review", options.review, parseChoice(REVIEW_MODES));
  for (const flag of ["check", "setup"] as const) {
    if (options[flag]?.some((command) => command.trim() === ""))
      throw usageError(`--${flag} is empty. Give it a command.`);
  }
  const { directory, top } = await findCheckout(options.repo, place);
  const settings = await loadSettings(top, place.env);
  const { team, foundOnPath, warnings, accounts } = await chooseTeam(options, settings, place);
  const confined = chooseSandbox(settings, options.sandbox, place.env);
  const request: RunRequest = {
    ...{ task, taskFile, plan, directory, team, id, base, branch, queue },
    ...reloadable(settings),
    setup: options.setup ?? settings.setup,
    checks: options.check?.map((run) => ({ run })) ?? settings.checks,
    review: review ?? settings.review,
    tick: settings.tick,
    parallel: parallel ?? settings.parallel,
    prompts: settings.prompts,
    budget: { ...settings.budget, ...budget },
    notify: settings.notify,
    sandbox: confined.sandbox,
    approve: options.approve,
    pullRequest: options.pr || options.draft,
    draft: options.draft,
    issue: options.issue,
  };
  return {
    request,
    foundOnPath,
    accounts,
    warnings: [
      ...unreadSettings(directory, top),
      ...confined.warnings,
      ...warnings,
      ...(request.budget?.maxCostUsd && !queue ? await unseenCosts(team, place.env) : []),
      ...(request.checks?.length ? [] : [NO_CHECKS]),
    ],
  };
}

/** Logs a prepared run. No agent is called. */
export async function createRun(
  runs: Runs,
  { request, foundOnPath, warnings, accounts }: PreparedRun,
): Promise<Decided> {
  const created = await runs.pipeline.create(request);
  const { id, branch } = await runs.pipeline.view(created.id);
  const agents = Object.entries(request.team.agents).map(([name, { model }]) =>
    model ? `${name} with ${model}` : name,
  );
  const lines = [
    `Run ${id}, on the branch ${branch}`,
    `Agents: ${agents.join(", ")}${foundOnPath ? " (found on PATH)" : ""}`,
    ...accounts,
    ...(request.sandbox ? ["Agents, checks, set-up and hooks run in a sandbox."] : []),
    ...(created.plan ? [created.plan] : []),
  ];
  return {
    run: { ...runs, id },
    changes: {},
    text: lines.join("\n"),
    warnings: [...created.warnings, ...warnings],
  };
}

/** Reads what a person changes on resuming a run. */
export async function prepareResume(
  run: Run,
  options: ResumeOptions,
): Promise<{ readonly changes: RunChanges; readonly warnings: readonly string[] }> {
  const { env, cwd } = run;
  const typed = budgetOf(options);
  const parallel = parallelOf(options);
  const moved = options.repo === undefined ? undefined : await findCheckout(options.repo, run);
  const view = await run.pipeline.view(run.id);
  const queued = view.remote !== null;
  // A queued run's own folder may be on another machine.
  const top = moved?.top ?? (queued ? await findRepository(cwd, env) : view.repository);
  const settings = options.reload ? await loadSettings(top, env) : undefined;
  const confined = settings && view.sandboxed ? chooseSandbox(settings, true, env) : undefined;
  const budget = { ...settings?.budget, ...typed };
  const changesTeam = [options.agent, options.reviewer, options.model].some((flag) => flag !== undefined);
  const chosen = changesTeam
    ? await chooseTeam({ ...options, queue: queued }, await loadSettings(top, env), run, view.team)
    : undefined;
  const { maxCostUsd } = { ...view.budget, ...budget };
  const costChanges = !queued && maxCostUsd !== null && (chosen !== undefined || "maxCostUsd" in budget);
  return {
    changes: {
      team: chosen?.team,
      budget: Object.keys(budget).length > 0 ? budget : undefined,
      parallel: parallel ?? (settings?.parallel === view.parallel ? undefined : settings?.parallel),
      answer: options.answer,
      reload: settings && { ...reloadable(settings), sandbox: confined?.sandbox },
      directory: moved?.directory,
    },
    warnings: [
      ...(settings?.files.length === 0 ? [NOTHING_TO_RELOAD] : []),
      ...(confined?.warnings ?? []),
      ...(chosen?.warnings ?? []),
      ...(costChanges ? await unseenCosts(chosen?.team ?? view.team, env) : []),
    ],
  };
}

function reloadable({
  setup,
  copy,
  checks,
  cleanCheck,
  policy,
  allowSecretsIn,
}: Settings): RunChanges["reload"] {
  return { setup, copy, checks, cleanCheck, policy, allowSecretsIn };
}

function parallelOf({ parallel }: DrivingOptions): number | undefined {
  return readFlag("--parallel", parallel, (text) => parseWholeNumber(text, 1, MAX_PARALLEL));
}

function budgetOf({ maxCost, maxTime, until }: DrivingOptions): Partial<Budget> {
  return given({
    maxCostUsd: readFlag("--max-cost", maxCost, orNone(parseMoney)),
    maxTimeMs: readFlag("--max-time", maxTime, orNone(parseDuration)),
    until: readFlag("--until", until, orNone(parseDeadline)),
  });
}
