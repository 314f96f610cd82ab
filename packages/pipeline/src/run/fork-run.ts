import { createGit } from "@correx/workspace";
import { SettingsChangedEvent } from "../core/contract/request-events.js";
import { WorktreeOpenedEvent } from "../core/contract/worktree-events.js";
import type { RunView } from "../core/view-types.js";
import { invalid } from "../errors.js";
import { assertBranchFree } from "../git/preflight.js";
import { bringHere } from "./bring-here.js";
import { freeRunId, madeUpId } from "./create-run.js";
import { driveRun } from "./drive-run.js";
import { engineOf } from "./engine.js";
import { loadRun, type Parts, processesOf } from "./parts.js";

/** `Pipeline.fork`. */
export async function forkRun(
  parts: Parts,
  name: string,
  options: { readonly atSequence: number; readonly id?: string; readonly pullRequest?: boolean },
): Promise<RunView> {
  const parent = await loadRun(parts, name);
  const { atSequence } = options;
  if (!Number.isInteger(atSequence) || atSequence < 1 || atSequence > parent.sequence) {
    throw invalid(
      `Run ${parent.id} has events 1 to ${parent.sequence}, so it cannot be forked at ${atSequence}. \`correx events ${parent.id}\` shows them.`,
    );
  }
  if (options.pullRequest && !parent.state.spec.publish?.pullRequest)
    throw invalid(`Run ${parent.id} opens no pull request, so there is none for a fork to keep.`);
  const { repository, task, base } = await bringHere(parts, parent);
  const into = await freeRunId(parts, options.id ?? madeUpId(parts, task));
  const branch = `correx/${into}`;
  await assertBranchFree(createGit(processesOf(parts), { cwd: repository }), branch);
  const events = [
    SettingsChangedEvent.create({
      branch,
      repository,
      base,
      ...(!options.pullRequest && { publish: null }),
      remote: null,
      actor: parts.actor,
    }),
  ];
  const cut = await engineOf(parts).fork(parent.id, { atSequence, into, events });

  // The fork is driven just as far as its worktree, so that a person can look at the files.
  const opened = new AbortController();
  return driveRun(parts, into, {
    signal: opened.signal,
    afterEffect({ events: facts }) {
      if (facts.some(WorktreeOpenedEvent.is))
        opened.abort(`Forked from ${parent.id} at event ${cut.atSequence}.`);
    },
  });
}
