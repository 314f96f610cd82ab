import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { RunSpec } from "../core/contract/run-spec.js";
import { isFinished } from "../core/state/lifecycle.js";
import type { Step } from "../core/state/state.js";
import { clip } from "../core/text.js";
import { PipelineError } from "../errors.js";
import { diffRun } from "../git/diff.js";
import { landRun } from "../git/land.js";
import { removeWorktree } from "../git/remove-worktree.js";
import { markFile } from "../git/task-file.js";
import { shellWord } from "../handlers/shell-word.js";
import { bringHere, bringHereToLand, specOfWorktree } from "./bring-here.js";
import { listRuns } from "./list-runs.js";
import { loadRun, type Parts, pathsOf, processesOf, runFolder } from "./parts.js";
import type { Landing } from "./pipeline.js";
import { reportRun } from "./report-run.js";

/** `Pipeline.diff`. */
export async function* diff(
  parts: Parts,
  name: string,
  { commit, stat = false }: { readonly commit?: string; readonly stat?: boolean } = {},
): AsyncGenerator<string> {
  const run = await loadRun(parts, name);
  const { id, state } = run;
  const shared = {
    repository: (await bringHere(parts, run)).repository,
    stat,
    processes: processesOf(parts),
  };
  if (commit === undefined) {
    const checkpoint = state.rebase.active?.before ?? state.worktree.checkpoint;
    if (checkpoint) yield* diffRun({ ...shared, from: state.branch.base, to: checkpoint.tree });
    return;
  }
  const found = (await reportRun(parts, id)).commits.find(
    (made) => commit.length >= 4 && made.commit.startsWith(commit),
  );
  if (!found)
    throw new PipelineError(
      "invalid_request",
      `"${clip(commit, 64)}" is not a commit of run ${id}. \`correx report ${id}\` lists them.`,
    );
  yield* diffRun({ ...shared, from: `${found.commit}^`, to: found.commit });
}

/** `Pipeline.land`. */
export async function land(
  parts: Parts,
  name: string,
  { rebase = false }: { readonly rebase?: boolean } = {},
): Promise<Landing> {
  const run = await loadRun(parts, name);
  const { id, state } = run;
  if (!isFinished(state.lifecycle)) {
    throw new PipelineError(
      "refused",
      `Run ${id} has not finished. ${state.lifecycle.status === "RUNNING" ? `Wait for it (correx status ${id})` : `Let it complete (correx resume ${id})`}, or cancel it to land the commits that it has.`,
    );
  }
  const finished = state.steps.filter(
    (step) =>
      step.number <= (state.spec.checklist?.length ?? 0) && ["committed", "unchanged"].includes(step.state),
  );
  const marking = state.spec.source?.tick === "land" && finished.length > 0;
  if (state.branch.commitCount === 0 && !marking)
    throw new PipelineError("refused", `Run ${id} made no commit, so there is nothing to land.`);
  const scratchDir = join(runFolder(parts, id), "landing");
  const spec = await bringHereToLand(parts, run);
  const landing = await landRun({
    runId: id,
    run: spec,
    baseCommit: state.branch.base,
    rebase,
    scratchDir,
    processes: processesOf(parts),
  });
  return marking ? { ...landing, ...(await markFinished(id, spec, finished)) } : landing;
}

/** Marks the person's own task file, which the run's commits do not hold. */
async function markFinished(
  id: string,
  spec: RunSpec,
  finished: readonly Step[],
): Promise<Pick<Landing, "marked" | "closeCommand">> {
  if (spec.source?.format === "beads") {
    const ids = finished.map(({ sourceId = "" }) => shellWord(sourceId));
    return { closeCommand: `bd close ${ids.some((each) => /^'?-/.test(each)) ? "-- " : ""}${ids.join(" ")}` };
  }
  const path = spec.source?.original ?? spec.source?.path ?? "";
  const numbers = finished.map(({ number }) => number);
  const count = await markFile(resolve(spec.repository, path), spec, numbers).catch((cause: Error) => {
    const next = `Put that right, then run \`correx land ${id}\` again.`;
    throw new PipelineError(
      "refused",
      `The run has landed, but ${path} was not marked. ${cause.message.replace(/\.?$/, ".")} ${next}`,
    );
  });
  return { marked: { path, count, ...(count < numbers.length && { missed: numbers.length - count }) } };
}

/** `Pipeline.clean`. */
export async function clean(parts: Parts): Promise<string[]> {
  const removed: string[] = [];
  for (const summary of await listRuns(parts)) {
    if (!isFinished(summary) || !existsSync(join(runFolder(parts, summary.id), "worktree"))) continue;
    const run = await loadRun(parts, summary.id);
    const { id, state } = run;
    await removeWorktree({
      runId: id,
      run: await specOfWorktree(parts, run),
      paths: pathsOf(parts, id, state.spec),
      processes: processesOf(parts),
    });
    removed.push(id);
  }
  return removed;
}
