import type { RunView } from "@correx/pipeline";
import { stateOf } from "../wording/run-state.js";
import { shellWord } from "./plain.js";

/** A command to type, and what for. */
export type Hint = readonly [command: string, purpose: string];

/** How to talk to a run that is under way. */
export function talkingHints(id: string): Hint[] {
  return [
    [`correx chat ${id} "What is happening?"`, "ask"],
    [`correx steer ${id} "Do not add dependencies"`, "steer"],
  ];
}

/** What a person would type next, given where the run stands. */
export function nextSteps(view: RunView): Hint[] {
  const { id, continuedBy } = view;
  if (continuedBy) return [[`correx status ${continuedBy}`, "the run that continues it"]];
  if (view.awaitingApproval)
    return [
      [`correx plan ${id}`, "read the plan"],
      [`correx plan ${id} --edit`, "change it"],
      [`correx approve ${id}`, "approve it and go on"],
    ];
  const followUp: Hint[] = view.allowed?.includes("continue")
    ? [[`correx continue ${id} "YOUR TASK"`, "ask for more"]]
    : [];
  return [...stateHints(view), ...parkedHints(view), ...followUp];
}

function parkedHints({ id, steps }: RunView): Hint[] {
  const parked = steps.find(({ state, parkedFor }) => state === "parked" && !parkedFor?.length);
  if (parked === undefined) return [];
  const look: Hint[] = parked.ref
    ? [[`correx diff ${id} --step ${parked.number}`, "read the parked work"]]
    : [];
  return [...look, [`correx retry ${id} ${parked.number} --answer "YOUR ANSWER"`, "take the step up again"]];
}

function stateHints(view: RunView): Hint[] {
  const { id, steps } = view;
  if (view.status === "COMPLETED" || view.cancelled) return collectingHints(view);
  if (view.pausesAfterStep && view.runnerAlive) return [[`correx wait ${id}`, "return when it has stopped"]];
  if (!view.allowed?.includes("resume")) return [...talkingHints(id), [`correx logs ${id} -f`, "follow"]];
  if (stateOf(view) === "waiting")
    return [[`correx resume ${id}`, "try now, without waiting"], ...talkingHints(id)];
  const stuck = steps.find(({ state }) => state === "stuck");
  if (stuck === undefined && view.question === null) return [resumeHint(view)];
  const skip: Hint[] = stuck ? [[`correx skip ${id} ${stuck.number}`, "or drop the step, then resume"]] : [];
  return [[`correx resume ${id} --answer "YOUR ANSWER"`, "say how to go on"], ...skip, ...rebaseHint(view)];
}

function rebaseHint({ stage, baseName, worktree, remote }: RunView): Hint[] {
  if (stage !== "rebase" || baseName === null || remote !== null) return [];
  return [
    [`git -C ${shellWord(worktree)} rebase ${shellWord(baseName)}`, "or resolve it yourself, then resume"],
  ];
}

function resumeHint({ id, status, budget, costUsd, workingMs }: RunView): Hint {
  const { maxCostUsd, maxTimeMs, until } = budget;
  const flags = [
    maxCostUsd !== null &&
      costUsd !== null &&
      costUsd >= maxCostUsd &&
      `--max-cost ${Math.ceil(costUsd + maxCostUsd)}`,
    maxTimeMs !== null &&
      workingMs >= maxTimeMs &&
      `--max-time ${Math.ceil((workingMs + maxTimeMs) / 60_000)}m`,
    until !== null && Date.parse(until) <= Date.now() && "--until none",
  ].filter(Boolean);
  if (flags.length > 0) return [`correx resume ${id} ${flags.join(" ")}`, "raise the limit and go on"];
  return [`correx resume ${id}`, status === "FAILED" ? "try again, once the cause is fixed" : "go on"];
}

function collectingHints(view: RunView): Hint[] {
  const { id, allowed, baseName, branch, stepsParked, issueUrl, pullRequestUrl, publishFailed } = view;
  const report: Hint = [
    `correx report ${id}`,
    stepsParked > 0 ? "see what was parked, and why" : "read the full report",
  ];
  if (!allowed?.includes("land")) return [report];
  const take: Hint =
    baseName === null
      ? [`git merge ${shellWord(branch)}`, "take the commits"]
      : [`correx land ${id}`, `bring them to ${baseName}`];
  const unpublished = publishFailed || (issueUrl && !pullRequestUrl);
  const publish: Hint[] = unpublished ? [[`correx pr ${id}`, "push them for a pull request"]] : [];
  return [report, [`correx diff ${id}`, "read the changes"], ...publish, take];
}
