import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { sessionId } from "@correx/events";
import type { Processes } from "@correx/workspace";
import { RunLandedEvent } from "../core/contract/plan-events.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { childName, laneOf } from "../core/parallel/lane.js";
import { isFinished } from "../core/state/lifecycle.js";
import { clip, shellWord } from "../core/text.js";
import { branchHeadOf } from "../core/view.js";
import { invalid, refused } from "../errors.js";
import { environmentFor } from "../git/checkout-paths.js";
import { createRunGit, type RunGitOptions } from "../git/create-run-git.js";
import { diffRun } from "../git/diff.js";
import { landRun } from "../git/land.js";
import { hasCommit } from "../git/preflight.js";
import { findUnsavedWork, forgetRun, removeSandboxHome, removeWorktree } from "../git/remove-worktree.js";
import { markFile } from "../git/task-file.js";
import { type CleanFailure, checkCommit } from "../handlers/clean-check.js";
import { bringHere, bringHereToLand, fetchEarlier, specOfWorktree } from "./bring-here.js";
import { stepOf } from "./change-run.js";
import { sandboxOf, trySandbox } from "./confine.js";
import { type FinishedItems, finishedItems } from "./finished-items.js";
import { secretsOf } from "./hide-secrets.js";
import { listRuns } from "./list-runs.js";
import { pathInRepository } from "./look-into-run.js";
import {
  assertNotContinued,
  chainOf,
  eventFor,
  gitOptionsOf,
  type LoadedRun,
  loadRun,
  type Parts,
  pathsOf,
  processesOf,
  runFolder,
} from "./parts.js";
import type { CleanOptions, Landing, LandOptions, Pipeline } from "./pipeline.js";
import { reportRun } from "./report-run.js";
import { removeSlots } from "./slots.js";

const MAX_OUTPUT_LINES = 20;

/** `Pipeline.diff`. */
export async function* diff(
  parts: Parts,
  name: string,
  { commit, step, stat = false, path }: Parameters<Pipeline["diff"]>[1] = {},
): AsyncGenerator<string> {
  const run = await loadRun(parts, name);
  const { id, state } = run;
  const shared = {
    repository: (await bringHere(parts, run)).repository,
    stat,
    path: pathInRepository(path ?? ""),
    processes: processesOf(parts),
  };
  if (step !== undefined || commit !== undefined) await fetchEarlier(parts, run);
  if (step !== undefined) return yield* diffRun({ ...shared, ...(await rangeOf(parts, run, step, shared)) });
  if (commit === undefined) {
    const checkpoint = state.rebase.active?.before ?? state.worktree.checkpoint;
    if (checkpoint) yield* diffRun({ ...shared, from: state.branch.base, to: checkpoint.tree });
    return;
  }
  const found = (await reportRun(parts, id)).commits.find(
    (made) => commit.length >= 4 && made.commit.startsWith(commit),
  );
  if (!found)
    throw invalid(`"${clip(commit, 64)}" is not a commit of run ${id}. \`correx report ${id}\` lists them.`);
  yield* diffRun({ ...shared, from: `${found.commit}^`, to: found.commit });
}

/** A step's commit, or else its work so far. */
async function rangeOf(
  parts: Parts,
  run: LoadedRun,
  number: number,
  place: { repository: string; processes: Processes },
): Promise<{ from: string; to: string }> {
  const { state } = stepOf(run, number);
  const { steps, work, worktree } = run.state;
  const { checkpoint } = worktree;
  if (number === work.step && work.begunAtMs !== null && checkpoint)
    return { from: checkpoint.head, to: checkpoint.tree };
  const lane = laneOf(run.state, number);
  if (lane) {
    const child = await parts.states.load(sessionId(`${run.id}/${childName(run.state, number)}`));
    const saved = child.state?.worktree.checkpoint ?? lane.candidate?.checkpoint;
    const head = branchHeadOf(run.state);
    if (saved && !(await hasCommit({ ...place, commit: saved.commit })))
      throw refused(`The work of step ${number} is on the run's worker until it is merged.`);
    return { from: saved?.head ?? head, to: saved?.tree ?? head };
  }
  const to = steps[number - 1]?.commit ?? steps[number - 1]?.saved?.commit;
  if (to) return { from: `${to}^`, to };
  throw invalid(
    `Step ${number} has no commit and no saved work: it is ${state}. "correx status ${run.id}" shows the plan.`,
  );
}

/** `Pipeline.land`. */
export async function land(parts: Parts, name: string, options: LandOptions = {}): Promise<Landing> {
  const run = await loadRun(parts, name);
  const { id, state } = run;
  if (!isFinished(state.lifecycle)) {
    throw refused(
      `Run ${id} has not finished. ${state.lifecycle.status === "RUNNING" ? `Wait for it (correx status ${id})` : `Let it complete (correx resume ${id})`}, or cancel it to land the commits that it has.`,
    );
  }
  assertNotContinued(run);
  const lists = (await finishedItems(parts, run)).filter(({ spec }) => spec.source?.tick === "land");
  if (state.branch.commitCount === 0 && lists.length === 0)
    throw refused(`Run ${id} made no commit, so there is nothing to land.`);
  const scratchDir = join(runFolder(parts, id), "landing");
  const spec = await bringHereToLand(parts, run);
  const processes = processesOf(parts);
  let checked: boolean | undefined;
  const landed = await landRun({
    runId: id,
    run: spec,
    baseCommit: state.branch.base,
    rebase: options.rebase ?? false,
    scratchDir,
    processes,
    async verify(commit, baseName, command) {
      if (commit === branchHeadOf(state) || spec.checks.length === 0) return;
      checked = options.check !== false;
      const failure = checked && (await checkLanding(parts, id, spec, commit, options));
      if (!failure) return;
      const output = failure.output.split("\n").slice(-MAX_OUTPUT_LINES).join("\n");
      throw refused(
        `\`${failure.command}\` fails on what would land, so ${baseName} has not moved.\n${output}\nAll of that is in ${join(pathsOf(parts, id, spec).transcripts, failure.transcript)}\nTo have it fixed: correx continue ${id}\nTo land it as it is: ${command} --no-check`,
      );
    },
  });
  const unlanded = (await findUnsavedWork(await worktreeOf(parts, run))).edits.map(({ what }) => what);
  let landing: Landing = {
    ...landed,
    ...(checked !== undefined && { checked }),
    ...(unlanded.length > 0 && { unlanded }),
  };
  for (const list of lists)
    landing = {
      ...landing,
      ...(await markFinished(id, { ...list, spec: { ...list.spec, repository: spec.repository } })),
    };
  const { baseName, to: commit } = landing;
  if (state.landed === null || landing.from !== commit)
    await parts.store.append(
      eventFor(parts, id, RunLandedEvent.create({ baseName, commit, actor: parts.actor })),
    );
  return landing;
}

/** Runs set-up and the checks on a clean checkout. A failure gets a second try, as in a run. */
async function checkLanding(
  parts: Parts,
  id: string,
  run: RunSpec,
  commit: string,
  { signal = new AbortController().signal, onActivity = () => {} }: LandOptions,
): Promise<CleanFailure | null> {
  if (run.sandbox) await trySandbox(parts.env);
  const secrets = await secretsOf(parts.env, run, processesOf(parts));
  const [paths, processes] = [pathsOf(parts, id, run), processesOf(parts, undefined, secrets)];
  const confine = await sandboxOf(parts, run, paths, processes, (text) => onActivity({ kind: "text", text }));
  let count = 0;
  const context: Parameters<typeof checkCommit>[1] = {
    ...{ run, paths, processes, confine, signal, onActivity },
    git: createRunGit({ runId: id, run, paths, processes }),
    environment: (top) => environmentFor(parts.env, run.repository, top),
    transcriptName: (label) => `land-${parts.clock.now()}-${++count}-${label}.log`,
  };
  const failure = (await checkCommit(commit, context)) && (await checkCommit(commit, context));
  return failure && { ...failure, output: secrets.hide(failure.output) };
}

/** Marks the person's own task file, which the run's commits do not hold. */
async function markFinished(
  id: string,
  { spec, finished, items: numbers }: FinishedItems,
): Promise<Pick<Landing, "marked" | "closeCommand">> {
  if (spec.source?.format === "beads") {
    const ids = finished.map(({ sourceId = "" }) => shellWord(sourceId));
    return { closeCommand: `bd close ${ids.some((each) => /^'?-/.test(each)) ? "-- " : ""}${ids.join(" ")}` };
  }
  const path = spec.source?.original ?? spec.source?.path ?? "";
  const count = await markFile(resolve(spec.repository, path), spec, numbers).catch((cause: Error) => {
    const next = `Put that right, then run \`correx land ${id}\` again.`;
    throw refused(
      `The run has landed, but ${path} was not marked. ${cause.message.replace(/\.?$/, ".")} ${next}`,
    );
  });
  return { marked: { path, count, ...(count < numbers.length && { missed: numbers.length - count }) } };
}

/** `Pipeline.clean`. */
export async function clean(
  parts: Parts,
  { id: name, dryRun = false, forget, onCleaned }: CleanOptions = {},
): Promise<string[]> {
  const names = name === undefined ? (await listRuns(parts)).filter(isFinished).map(({ id }) => id) : [name];
  const removed: string[] = [];
  for (const each of names) {
    const run = await loadRun(parts, each);
    const { id, state } = run;
    if (name !== undefined) assertNotContinued(run);
    // The worktree, and the refs of parked work, now serve the continuation.
    if (state.continuedBy !== null) continue;
    const worktree = existsSync(pathsOf(parts, id, state.spec).worktree);
    if (!worktree && !forget && name === undefined) continue;
    if (!isFinished(state.lifecycle))
      throw refused(`Run ${id} has not finished, and needs its worktree. To give it up: correx cancel ${id}`);
    const place = await worktreeOf(parts, run);
    // The run's own last work is among what the person asks to forget.
    const saved = forget ? [state.worktree.checkpoint?.tree ?? ""] : [];
    // Forgetting comes first, so that it never takes what the person has not yet been told of.
    const forgotten: string[] = [];
    for (const each of await ownChain(parts, run)) {
      if (forget) forgotten.push(...(await forgetRun(await worktreeOf(parts, each), dryRun)));
      if (!dryRun) await removeSandboxHome(pathsOf(parts, each.id, each.state.spec));
    }
    const found = dryRun ? await findUnsavedWork(place, saved) : null;
    const kept = found
      ? [...found.edits, ...found.ignored]
      : [...(await removeWorktree(place, saved)), ...(await removeSlots(parts, id, place.run))];
    if (worktree) removed.push(id);
    if (worktree || forgotten.length > 0) onCleaned?.({ id, worktree, kept, forgotten });
  }
  return removed;
}

/** A run and those that it continues. What came before a fork is still the first run's. */
async function ownChain(parts: Parts, run: LoadedRun): Promise<LoadedRun[]> {
  return (await chainOf(parts, run)).filter(({ state }) => state.spec.branch === run.state.spec.branch);
}

async function worktreeOf(parts: Parts, run: LoadedRun): Promise<RunGitOptions> {
  return gitOptionsOf(parts, run.id, await specOfWorktree(parts, run));
}
