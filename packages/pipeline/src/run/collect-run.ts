import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { RunLandedEvent } from "../core/contract/plan-events.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { isFinished } from "../core/state/lifecycle.js";
import { shellWord } from "../core/text.js";
import { branchHeadOf, unpassedChecks } from "../core/view.js";
import { refused } from "../errors.js";
import { environmentFor } from "../git/checkout-paths.js";
import { createRunGit, type RunGitOptions } from "../git/create-run-git.js";
import { landRun } from "../git/land.js";
import { findUnsavedWork, forgetRun, removeSandboxHome, removeWorktree } from "../git/remove-worktree.js";
import { markFile } from "../git/task-file.js";
import { type CleanFailure, checkCommit } from "../handlers/clean-check.js";
import { bringHereToLand, specOfWorktree } from "./bring-here.js";
import { sandboxOf, trySandbox } from "./confine.js";
import { type FinishedItems, finishedItems } from "./finished-items.js";
import { secretsOf } from "./hide-secrets.js";
import { listRuns } from "./list-runs.js";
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
import type { CleanOptions, Landing, LandOptions } from "./pipeline.js";
import { removeSlots } from "./slots.js";

const MAX_OUTPUT_LINES = 20;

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
      const verified = commit === branchHeadOf(state) && unpassedChecks(state).length === 0;
      if (verified || spec.checks.length === 0) return;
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
  { spec, finished, items: numbers, undone }: FinishedItems,
): Promise<Pick<Landing, "marked" | "closeCommand">> {
  if (spec.source?.format === "beads") {
    const ids = finished.map(({ sourceId = "" }) => shellWord(sourceId));
    if (ids.length === 0) return {};
    return { closeCommand: `bd close ${ids.some((each) => /^'?-/.test(each)) ? "-- " : ""}${ids.join(" ")}` };
  }
  const path = spec.source?.original ?? spec.source?.path ?? "";
  const { count, reopened } = await markFile(resolve(spec.repository, path), spec, numbers, undone).catch(
    (cause: Error) => {
      const next = `Put that right, then run \`correx land ${id}\` again.`;
      throw refused(
        `The run has landed, but ${path} was not marked. ${cause.message.replace(/\.?$/, ".")} ${next}`,
      );
    },
  );
  const missed = numbers.length - count;
  return { marked: { path, count, ...(missed > 0 && { missed }), ...(reopened > 0 && { reopened }) } };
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
