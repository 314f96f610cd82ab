import { once } from "node:events";
import { CorrexError, sessionId } from "@correx/events";
import { usageError } from "../errors.js";
import type { OperationContext } from "../operations/operation.js";
import { operationNamed } from "../operations/table.js";
import { detachRun } from "../runner/detach.js";
import type { Runs } from "./open-runs.js";
import { findCheckout, typedPath } from "./places.js";

/** A start waits this long for its runner to refuse. Set-up may take minutes, and the run's page shows it. */
const PATIENCE_MS = 3000;

/** A run that a request has started, with anything to tell the person. */
type Started = { readonly id: string; readonly notice?: string };

/** The fields of the `start` operation that are checked here. */
interface StartInput {
  readonly task: string;
  readonly repo?: string;
  readonly id?: string;
}

/** The checkouts that `--repo` names; with none, the one that this folder is in, if it is in one. */
export async function servedRepositories(runs: Runs, named: readonly string[] = []): Promise<string[]> {
  const checkouts = await (named.length > 0
    ? Promise.all(named.map((repo) => findCheckout(repo, runs)))
    : findCheckout(undefined, runs).then(
        (here) => [here],
        () => [],
      ));
  return [...new Set(checkouts.map(({ top }) => top))];
}

/** The `start` operation for a server's clients: in these repositories only, and safe to repeat with an id. */
export function remoteStart(
  runs: Runs,
  repositories: readonly string[],
): (input: unknown) => Promise<Started> {
  const drive: NonNullable<OperationContext["drive"]> = (run, changes) =>
    Promise.race([detachRun(run, changes), once(AbortSignal.timeout(PATIENCE_MS), "abort")]);

  async function start(input: StartInput): Promise<Started> {
    const { id, task } = input;
    const repo = chosenRepository(runs, repositories, input.repo);
    const [first] = id ? await runs.store.read(sessionId(id), { limit: 1 }) : [];
    if (id && first) {
      const { spec }: { spec?: { task: string; repository: string } } = Object(first.payload);
      if (spec?.repository !== repo || wordsOf(spec.task) !== wordsOf(task))
        throw new CorrexError(
          "refused",
          `There is already a run "${id}" with another task. Choose another id.`,
        );
      // The first try may have ended between logging the run and starting its runner.
      const { status, runnerAlive, queued } = await runs.pipeline.view(id);
      if (status === "IDLE" && !runnerAlive && !queued) await drive({ ...runs, id }, {}).catch(() => {});
      return { id };
    }
    const { data, notice } = await operationNamed("start").perform(runs, { ...input, repo }, { drive });
    return { id: Reflect.get(data, "id"), notice };
  }

  // One at a time, so that a repeat which overtakes the first try finds its run.
  let last: Promise<unknown> = Promise.resolve();
  return (input) => {
    const started = last.then(() => start(input as StartInput));
    last = started.catch(() => {});
    return started;
  };
}

/** A path from a request is compared and never opened. */
function chosenRepository(runs: Runs, repositories: readonly string[], typed: string | undefined): string {
  const [only, another] = repositories;
  if (only === undefined)
    throw new CorrexError("refused", "This server starts no runs: it was given no repository with --repo.");
  if (typed === undefined && another === undefined) return only;
  const path = typed && typedPath(typed, runs);
  if (path && repositories.includes(path)) return path;
  throw usageError(`Give as repo one of the server's repositories: ${repositories.join(", ")}`);
}

/** A task is stored with its line ends and edges tidied. */
function wordsOf(task: string): string {
  return task.trim().replace(/\s+/g, " ");
}
