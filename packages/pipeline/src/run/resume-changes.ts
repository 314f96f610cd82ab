import { isDeepStrictEqual } from "node:util";
import type { EventPayload } from "@correx/events";
import {
  AnswerGivenEvent,
  SettingsChangedEvent,
  SettingsReloadedEvent,
} from "../core/contract/request-events.js";
import { openQuestion } from "../core/state/outside.js";
import { branchHeadOf } from "../core/view.js";
import { PipelineError, refused } from "../errors.js";
import { checkCopyPattern } from "../git/preflight-warnings.js";
import { explained, repositoryAround, resolveCommit } from "../git/repository.js";
import { checkedAnswer } from "./change-run.js";
import { checkedParallel, checkTeam, settingsOver, withDefaults } from "./create-run.js";
import { type LoadedRun, type Parts, processesOf } from "./parts.js";
import type { DriveOptions } from "./pipeline.js";

/** The events for what a person changes, or answers, as they resume a run. */
export async function resumeChanges(
  parts: Parts,
  run: LoadedRun,
  options: DriveOptions,
): Promise<EventPayload[]> {
  const { team, answer, directory, reload } = options;
  const { actor } = parts;
  if (team) checkTeam(team);
  const parallel = options.parallel === undefined ? undefined : checkedParallel(options.parallel);
  const raised = Object.values(options.budget ?? {}).some((value) => value !== undefined);
  const budget = raised ? withDefaults(options.budget, run.state.spec.budget) : undefined;
  const repository = directory === undefined ? undefined : await movedRepository(parts, run, directory);
  const others = Object.entries({ budget, parallel }).filter(([, value]) => value !== undefined);
  return [
    ...(team || budget || repository || parallel
      ? [SettingsChangedEvent.create({ team, budget, repository, parallel, actor })]
      : []),
    ...(answer === undefined ? [] : [AnswerGivenEvent.create({ text: askedFor(run, answer), actor })]),
    ...(reload ? [SettingsReloadedEvent.create({ ...reloaded(run, reload, others), actor })] : []),
  ];
}

function reloaded(
  { state: { spec } }: LoadedRun,
  asked: NonNullable<DriveOptions["reload"]>,
  others: readonly [name: string, value: unknown][],
): Pick<SettingsReloadedEvent, "settings" | "changed"> {
  const settings = settingsOver(spec, asked);
  settings.copy.forEach(checkCopyPattern);
  const differing = [...Object.entries(settings), ...others].filter(
    ([name, value]) => !isDeepStrictEqual(value, Reflect.get(spec, name)),
  );
  return { settings, changed: differing.map(([name]) => name) };
}

function askedFor({ id, state }: LoadedRun, answer: string): string {
  checkedAnswer(answer);
  if (openQuestion(state) !== null) return answer;
  const parked = state.steps.find((step) => step.state === "parked" && !step.dependent);
  const next = parked
    ? `answer the parked step with: correx retry ${id} ${parked.number} --answer "…"`
    : `give guidance with: correx steer ${id} "…"`;
  throw refused(`Run ${id} has asked no question. Resume it with no answer, or ${next}`);
}

async function movedRepository(
  parts: Parts,
  { id, state }: LoadedRun,
  directory: string,
): Promise<string | undefined> {
  const repository = await explained(() => repositoryAround(directory, processesOf(parts)));
  if (repository?.top === state.spec.repository) return undefined;
  const commit = state.worktree.checkpoint?.commit ?? branchHeadOf(state);
  if (repository === null || !(await resolveCommit(repository.git, commit))) {
    throw new PipelineError(
      "unusable_repository",
      `${directory} is not the repository of run ${id}: it lacks the run's commit ${commit}. Name the folder that the repository was moved to.`,
    );
  }
  return repository.top;
}
