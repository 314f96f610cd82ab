import { posix } from "node:path";
import { ChildStartedEvent } from "@correx/engine";
import { readPages, type SessionId, sessionId } from "@correx/events";
import type { Git } from "@correx/workspace";
import { laneOf } from "../core/parallel/lane.js";
import { type StepHistory, StepHistoryBuilder, stepNamed } from "../core/report/step-history.js";
import type { RunState } from "../core/state/state.js";
import { clip } from "../core/text.js";
import { branchHeadOf, stepViews } from "../core/view.js";
import { invalid, type PipelineError, refused } from "../errors.js";
import { changedFiles, readDiff } from "../git/diff.js";
import { explained, repositoryOfRun, resolveCommit } from "../git/repository.js";
import { bringHere, fetchEarlier } from "./bring-here.js";
import { stepOf } from "./change-run.js";
import { chainOf, childOf, type LoadedRun, loadRun, type Parts, processesOf } from "./parts.js";
import type { Pipeline } from "./pipeline.js";
import { reportRun } from "./report-run.js";

const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** `Pipeline.steps`. */
export async function stepHistories(
  parts: Parts,
  name: string,
  { step, files = false }: { readonly step?: number; readonly files?: boolean } = {},
): Promise<StepHistory[]> {
  const run = await loadRun(parts, name);
  const builder = new StepHistoryBuilder();
  // A map is iterated to its end even as it grows, so each child is read after the session that names it.
  const chain = await chainOf(parts, run);
  const sessions = new Map<SessionId, number | undefined>(chain.map(({ id }) => [id, undefined]));
  for (const [id, ownStep] of sessions) {
    for await (const page of readPages(parts.store, id)) {
      for (const event of page) {
        builder.add(event, ownStep);
        if (!ChildStartedEvent.is(event.payload)) continue;
        const { name: child } = event.payload;
        if (step === undefined || stepNamed(child) === step)
          sessions.set(sessionId(`${id}/${child}`), stepNamed(child));
      }
    }
  }
  const histories = builder.build().filter((history) => step === undefined || history.step === step);
  // A step that is developed in parallel has its work in its latest child, until the run takes it to merge.
  const workOn = new Map([...sessions].map(([id, number]) => [number, builder.stateOf(id)]));
  workOn.set(run.state.work.step ?? undefined, run.state);
  return files
    ? explained(async () => withFiles(await gitOf(parts, run), run.state, histories, workOn))
    : histories;
}

async function withFiles(
  git: Git,
  state: RunState,
  histories: readonly StepHistory[],
  workOn: ReadonlyMap<number | undefined, RunState | null>,
): Promise<StepHistory[]> {
  const steps = stepViews(state);
  const filesOf = async (number: number | null): Promise<StepHistory["files"]> => {
    const { commit, ref } = steps.find((step) => step.number === number) ?? {};
    // A person may have deleted a parked step's ref.
    const made = commit ?? (ref ? await resolveCommit(git, ref) : null);
    if (made) return changedFiles(git, `${made}^`, made);
    const checkpoint = number !== null && workOn.get(number)?.worktree.checkpoint;
    // The work in a worker's slot is on that machine alone.
    return checkpoint && (await resolveCommit(git, checkpoint.commit))
      ? changedFiles(git, checkpoint.head, checkpoint.tree)
      : [];
  };
  const found: StepHistory[] = [];
  for (const history of histories) {
    const commit = histories.length === 1 && steps.find(({ number }) => number === history.step)?.commit;
    const message = commit && (await git.run(["log", "-1", "--no-show-signature", "--format=%B", commit]));
    found.push({
      ...history,
      files: await filesOf(history.step),
      ...(message && { message: message.trim() }),
    });
  }
  return found;
}

/** `Pipeline.diff`. */
export async function* diff(
  parts: Parts,
  name: string,
  { commit, step, stat, path = "" }: Parameters<Pipeline["diff"]>[1] = {},
): AsyncGenerator<string> {
  const run = await loadRun(parts, name);
  const how = { stat, path: pathInRepository(path) };
  const git = await gitOf(parts, run);
  if (step !== undefined || commit !== undefined) await fetchEarlier(parts, run);
  if (step !== undefined) return yield* readDiff(git, await rangeOfStep(parts, run, step, git), how);
  const { id, state } = run;
  if (commit === undefined) {
    const checkpoint = state.rebase.active?.before ?? state.worktree.checkpoint;
    if (checkpoint) yield* readDiff(git, [state.branch.base, checkpoint.tree], how);
    return;
  }
  const found = (await reportRun(parts, id)).commits.find(
    (made) => commit.length >= 4 && made.commit.startsWith(commit),
  );
  if (!found)
    throw invalid(`"${clip(commit, 64)}" is not a commit of run ${id}. \`correx report ${id}\` lists them.`);
  yield* readDiff(git, [`${found.commit}^`, found.commit], how);
}

/** A step's commit, or else its work so far. */
async function rangeOfStep(
  parts: Parts,
  run: LoadedRun,
  number: number,
  git: Git,
): Promise<[string, string]> {
  const { state } = stepOf(run, number);
  const { steps, work, worktree } = run.state;
  const { checkpoint } = worktree;
  if (number === work.step && work.begunAtMs !== null && checkpoint)
    return [checkpoint.head, checkpoint.tree];
  const lane = laneOf(run.state, number);
  if (lane) {
    const saved = (await childOf(parts, run, number))?.worktree.checkpoint ?? lane.candidate?.checkpoint;
    const head = branchHeadOf(run.state);
    if (saved && !(await resolveCommit(git, saved.commit)))
      throw refused(`The work of step ${number} is on the run's worker until it is merged.`);
    return [saved?.head ?? head, saved?.tree ?? head];
  }
  const to = steps[number - 1]?.commit ?? steps[number - 1]?.saved?.commit;
  if (to) return [`${to}^`, to];
  throw invalid(
    `Step ${number} has no commit and no saved work: it is ${state}. "correx status ${run.id}" shows the plan.`,
  );
}

/** `Pipeline.file`. It reads from git, so it reaches no ignored file and follows no link. */
export async function readFile(parts: Parts, name: string, typed: string): Promise<string> {
  const run = await loadRun(parts, name);
  const { rebase, worktree, branch } = run.state;
  const path = pathInRepository(typed);
  const object = `${(rebase.active?.before ?? worktree.checkpoint)?.tree ?? branch.base}:${path}`;
  const refuse = (why: string): PipelineError => invalid(`"${clip(typed, 200)}" ${why}`);
  return explained(async () => {
    const git = await gitOf(parts, run);
    const type = (await git.attempt(["cat-file", "-t", object])).stdout.trim();
    if (type === "tree") {
      const listed = await git.run(["ls-tree", "-z", object]);
      return [...listed.matchAll(/\d+ (\w+) \w+\t([^\0]+)\0/g)]
        .map(([, kind, entry]) => `${entry}${kind === "blob" ? "" : "/"}\n`)
        .join("");
    }
    if (type !== "blob")
      throw refuse(
        `is not among the files that ${run.id} has saved. Give a path from the top of the repository; "." lists it.`,
      );
    if (Number(await git.run(["cat-file", "-s", object])) > MAX_FILE_BYTES)
      throw refuse("is larger than 4 MB.");
    const { stdout } = await git.attempt(["cat-file", "blob", object]);
    if (stdout.includes("\0")) throw refuse("is not text.");
    return stdout;
  });
}

/** A path as git names it from the top of a repository, which is itself the empty path. */
function pathInRepository(typed: string): string {
  const path = posix.normalize(typed).replace(/\/$/, "");
  if (!/^\/|^\.\.(\/|$)|\0/.test(typed) && !/^\.\.(\/|$)/.test(path)) return path === "." ? "" : path;
  throw invalid(`"${clip(typed, 200)}" is outside the repository. Give a path from its top.`);
}

async function gitOf(parts: Parts, run: LoadedRun): Promise<Git> {
  const { repository } = await bringHere(parts, run);
  const ifGone = "Move it back to see its files.";
  return (await explained(() => repositoryOfRun(repository, processesOf(parts), ifGone))).git;
}
