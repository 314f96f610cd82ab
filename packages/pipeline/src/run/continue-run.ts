import { type EventPayload, type NewEvent, SequenceConflictError, type SessionId } from "@correx/events";
import { plural } from "@correx/events/text";
import { openingEvent } from "../core/contract/opening.js";
import { RunContinuedEvent } from "../core/contract/plan-events.js";
import { BARE_SANDBOX, RULES_REVISION, type RunSpec } from "../core/contract/run-spec.js";
import { inheritanceOf, inheritedNotes, unfinishedWork } from "../core/inherit.js";
import { createdRun } from "../core/state/initial.js";
import { isFinished } from "../core/state/lifecycle.js";
import { invalid, refused } from "../errors.js";
import { takeOverBranch } from "../git/take-over.js";
import { locateTaskFile } from "../git/task-file.js";
import { readTask } from "../task-files/read-task.js";
import { bringHere } from "./bring-here.js";
import { checkedTitle } from "./change-run.js";
import {
  checkedParallel,
  checkedTask,
  checkTeam,
  freeRunId,
  madeUpId,
  sourceOf,
  withDefaults,
} from "./create-run.js";
import { withMarks } from "./finished-items.js";
import {
  assertNotContinued,
  chainOf,
  childOf,
  eventFor,
  type LoadedRun,
  loadRun,
  type Parts,
  pathsOf,
  processesOf,
  whileHolding,
} from "./parts.js";
import { logNewRun } from "./queue.js";
import type { ContinueRequest } from "./revision-types.js";

/** A continuation that opens with a retry or an undo of `step`. */
interface Opening {
  readonly step: number;
  payloadFor(run: LoadedRun): EventPayload;
}

type Task = Pick<RunSpec, "task" | "checklist" | "source" | "firstStep">;

/** `Pipeline.continue`. It holds the finished run's lock, so that only one run can take the branch. */
export async function continueRun(
  parts: Parts,
  name: string,
  request: ContinueRequest = {},
  opening?: Opening,
): Promise<{ id: string; plan: string }> {
  const { id, state } = await loadRun(parts, name);
  if (!isFinished(state.lifecycle)) {
    const next = state.planned ? `correx add ${id} "…"` : `correx steer ${id} "…"`;
    throw refused(`Run ${id} has not finished, so it can take more work itself: ${next}`);
  }
  return whileHolding(parts, id, () => logContinuation(parts, id, request, opening));
}

async function logContinuation(
  parts: Parts,
  name: string,
  request: ContinueRequest,
  opening?: Opening,
): Promise<{ id: string; plan: string }> {
  const before = await loadRun(parts, name);
  assertNotContinued(before);
  const { state } = before;
  const { team = state.spec.team } = request;
  checkTeam(team);
  const parallel = request.parallel === undefined ? undefined : checkedParallel(request.parallel);
  const isNew = request.task !== undefined || request.steps !== undefined;
  if (!isNew && !state.planned)
    throw refused(`Run ${name} ended before it had a plan. Give it a task: correx continue ${name} "…"`);
  const title = request.task ?? request.steps?.[0]?.title;
  const id = await freeRunId(
    parts,
    request.id ?? (title ? madeUpId(parts, title) : await nextInChain(parts, before)),
  );
  const here = await bringHere(parts, before);
  const { worktree } = pathsOf(parts, before.id, state.spec);
  const children = await Promise.all(state.parallel.lanes.map(({ step }) => childOf(parts, before, step)));
  const unfinished = unfinishedWork(
    state,
    children.flatMap((child) => child ?? []),
  );
  const processes = processesOf(parts);
  const found = await takeOverBranch({ state, unfinished, here, worktree, newId: id, processes });
  const { plan, ...task } = isNew
    ? await newTask(parts, before, request, here, found.tip.head)
    : await oldTask(parts, before, opening?.step);

  const { approve: _, budget, ...settings } = state.spec;
  const until = Date.parse(budget.until ?? "") > parts.clock.now() ? budget.until : null;
  const spec: RunSpec = {
    ...settings,
    ...task,
    team,
    budget: withDefaults(request.budget, { ...budget, until }),
    ...(request.allowSecretsIn && { allowSecretsIn: request.allowSecretsIn }),
    ...(parallel && { parallel }),
    ...(request.sandbox && !settings.sandbox && { sandbox: withDefaults(request.sandbox, BARE_SANDBOX) }),
    ...(found.remote && !settings.publish && { publish: { remote: found.remote, pullRequest: true } }),
    ...(request.approve && { approve: true }),
    // A worker removes the worktree of a run that has finished.
    continues: {
      run: before.id,
      ...(!here.remote && { worktreeOf: state.spec.continues?.worktreeOf ?? before.id }),
    },
    revision: RULES_REVISION,
    actor: parts.actor ?? null,
  };
  const notes = notesFor(parts, id, before);
  const verdicts = state.branch.verdicts.flatMap((verdict) => {
    const note = notes.get(verdict.id);
    return note ? [{ ...verdict, id: note.metadata.eventId }] : [];
  });
  const inherited = inheritanceOf(
    { ...state, branch: { ...state.branch, verdicts } },
    unfinished,
    found,
    spec.task,
    !isNew,
  );
  const opened = eventFor(parts, id, openingEvent(spec, inherited));
  const first = opening?.payloadFor({
    ...before,
    state: createdRun({ spec, inherited }, opened.metadata.timestamp),
  });
  const events = [opened, ...notes.values(), ...(first ? [eventFor(parts, id, first)] : [])];

  await logNewRun(parts, id, spec, async () => {
    await parts.store.append(
      eventFor(parts, before.id, RunContinuedEvent.create({ by: id, actor: parts.actor })),
    );
    await parts.store.append(events, { expectedSequence: 0 }).catch(async (error: unknown) => {
      if (error instanceof SequenceConflictError) await freeRunId(parts, id);
      throw error;
    });
  });
  return { id, plan };
}

async function newTask(
  parts: Parts,
  before: LoadedRun,
  request: ContinueRequest,
  here: RunSpec,
  tip: string,
): Promise<Task & { plan: string }> {
  const firstStep = before.state.steps.length + 1;
  if (request.steps) {
    const checklist = request.steps.map((step) => ({ ...step, title: checkedTitle(step.title) }));
    if (checklist.length === 0) throw invalid("The list of steps is empty.");
    const task = checkedTask(request.task ?? checklist.map(({ title }) => title).join("\n"));
    const source = {
      format: "steps",
      path: null,
      context: request.task === undefined ? "" : task,
      tick: "none",
    } as const;
    return { task, checklist, source, firstStep, plan: `${plural(checklist.length, "step")}.` };
  }
  const locate = (commit: string) =>
    locateTaskFile(request.taskFile, { ...here, base: { ...here.base, commit } }, processesOf(parts));
  const [atTip, atBase] = await Promise.all([locate(tip), locate(before.state.branch.base)]);
  // The person's copy lacks the branch's marks until that lands, which is no edit of theirs.
  const { committed, path, original = path } = atTip.original && atBase.committed ? atBase : atTip;
  const task = await withMarks(parts, before, original, checkedTask(request.task ?? ""));
  const read = await readTask(task, { plan: request.plan, fileName: request.taskFile });
  // The worktree is not built again, so a file that the branch lacks is given to agents as text.
  const file = committed ? { path } : { path: null, ...(original && { original }) };
  const source = sourceOf(read, { ...file, committed }, request.tick);
  return { task, checklist: read.steps, source, firstStep, plan: read.summary };
}

/** The task that a step came from, so that its item is marked in the right file; by default the latest. */
async function oldTask(parts: Parts, before: LoadedRun, step?: number): Promise<Task & { plan: string }> {
  const own = (await chainOf(parts, before)).filter(
    ({ state }) => (state.spec.firstStep ?? 1) <= (step ?? Infinity),
  );
  const latest = own.toSorted((a, b) => (a.state.spec.firstStep ?? 1) - (b.state.spec.firstStep ?? 1)).at(-1);
  const { task, checklist, source, firstStep } = (latest ?? before).state.spec;
  return { task, checklist, source, firstStep, plan: "With no task, it rebases the branch and verifies it." };
}

/** The active notes as events of the new run, by their old ids. */
function notesFor(parts: Parts, sessionId: SessionId, { state }: LoadedRun): Map<string, NewEvent> {
  return new Map(
    inheritedNotes(state).map(({ id, text, guidance, step, once, actor }) => [
      id,
      eventFor(parts, sessionId, {
        type: "SteeringNoteAdded",
        sessionId,
        content: guidance ?? text,
        stageId: null,
        ...(guidance !== null && { original: text }),
        ...(step !== null && { step }),
        ...(once && { once }),
        ...(actor !== null && { actor }),
      }),
    ]),
  );
}

/** `nightly-2` after `nightly`, and so on. */
async function nextInChain(parts: Parts, before: LoadedRun): Promise<string> {
  const chain = await chainOf(parts, before);
  const taken = new Set((await parts.store.listSessions()).map(({ sessionId }) => sessionId.toLowerCase()));
  const stem = (chain[0] ?? before).id.slice(0, 56);
  let number = chain.length + 1;
  while (taken.has(`${stem}-${number}`.toLowerCase())) number++;
  return `${stem}-${number}`;
}
