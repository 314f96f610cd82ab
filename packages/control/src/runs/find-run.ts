import { realpathSync } from "node:fs";
import { codeOf } from "@correx/events/text";
import { findRemotes, findRepository, type RunSummary, type RunView } from "@correx/pipeline";
import { usageError } from "../errors.js";
import { suggestion } from "../values/values.js";
import { databaseUrl } from "./database-url.js";
import type { Run, Runs } from "./open-runs.js";
import type { Environment } from "./places.js";

const MAX_IDS_SHOWN = 5;

/** Finds the run that an id or a unique prefix names; with neither, the person's latest in this repository. */
export async function findRun(runs: Runs, typed: string | undefined): Promise<Run> {
  const id = typed === undefined ? await latestRun(runs) : namedRun(typed.trim(), await runIds(runs));
  return { ...runs, id };
}

/** Tells the runs of a checkout: those started in it, and those queued from any clone of its remotes. */
export async function runsOf(top: string, env: Environment): Promise<(run: RunSummary) => boolean> {
  const remotes = databaseUrl(env) === undefined ? [] : await findRemotes(top, env);
  return ({ repository, remote }) => (remote === null ? repository === top : remotes.includes(remote));
}

/** Every run's id, newest first. A name with a slash is a run's child. */
export async function runIds({ store }: Runs): Promise<string[]> {
  return (await store.listSessions())
    .map(({ sessionId }) => sessionId)
    .filter((id) => !id.includes("/"))
    .reverse();
}

function namedRun(typed: string, ids: readonly string[]): string {
  if (typed === "") throw usageError('The run\'s id is empty. "correx list" shows the runs.');
  if (ids.includes(typed)) return typed;
  const [only, ...others] = ids.filter((id) => id.startsWith(typed));
  if (only === undefined) {
    const next =
      ids.length === 0 ? 'There are none yet: start one with "correx run".' : '"correx list" shows the runs.';
    throw usageError(`There is no run "${typed.slice(0, 80)}".${suggestion(typed, ids)} ${next}`);
  }
  if (others.length === 0) return only;
  const shown =
    [only, ...others].slice(0, MAX_IDS_SHOWN).join(", ") + (others.length < MAX_IDS_SHOWN ? "" : " and more");
  throw usageError(`"${typed}" could be ${shown}. Type more of the id.`);
}

async function latestRun(runs: Runs): Promise<string> {
  const [top, ids] = await Promise.all([findRepository(runs.cwd, runs.env), runIds(runs)]);
  if (top === null) {
    throw usageError('This folder is in no git repository, so name the run. "correx list" shows the runs.');
  }
  const isHere = await runsOf(top, runs.env);
  for (const id of ids) {
    const view = await runs.pipeline.view(id).catch(passOverOtherSessions);
    if (view === undefined) continue;
    if (isHere(view) && (view.actor ?? runs.actor) === runs.actor) return id;
    if (isWorktreeOf(view, top)) return id;
  }
  throw usageError(`You have no run in ${top}. Start one with "correx run", or name one from "correx list".`);
}

function passOverOtherSessions(error: unknown): undefined {
  if (codeOf(error) !== "unknown_run") throw error;
}

function isWorktreeOf({ worktree }: RunView, top: string): boolean {
  try {
    return realpathSync(worktree) === top;
  } catch {
    return false;
  }
}
