import { CorrexError } from "@correx/events";
import { plural } from "@correx/events/text";
import type { Landing } from "@correx/pipeline";
import { z } from "zod";
import { usageError } from "../errors.js";
import type { RunChanges } from "../runner/detach.js";
import { nothingToResume, queuedResult, setGoing, stateResult } from "../runs/go-on.js";
import { addNote, noteResult, withdrawNote } from "../runs/notes.js";
import { opened, type Run } from "../runs/open-runs.js";
import { nextSteps } from "../text/next-steps.js";
import { oneLine } from "../text/plain.js";
import { shortId } from "../wording/format.js";
import { hasEnded, whenResumed } from "../wording/run-state.js";
import { type Operation, type OperationResult, runOperation, storeOperation } from "./operation.js";

const optionalText = z.string().optional();
const stepNumber = z.int().min(1).optional();

/** The operations that change a run, or make one. `correx status` loads them, so each imports heavy code when it acts. */
export const CHANGES: readonly Operation[] = [
  storeOperation({
    name: "start",
    summary: "Start a run, with the repository's settings",
    kind: "change",
    input: {
      task: z.string().describe("What should be done"),
      repo: optionalText.describe("The repository, or a folder in it"),
      id: optionalText.describe("The run's id"),
      approve: z.boolean().optional().describe("Pause once there is a plan, until it is approved"),
      parallel: z.int().min(1).optional().describe("How many steps to develop at once"),
    },
    async perform(place, input, context) {
      const { createRun, prepareRun } = await import("../runs/start-run.js");
      const { commandLine } = context;
      const options = { ...input, parallel: input.parallel?.toString(), ...commandLine?.flags };
      const prepared = await prepareRun(place, options);
      const runs = await opened(place);
      commandLine?.onAccepted();
      const created = await createRun(runs, prepared);
      if (!options.queue) return setGoing(created, context);
      commandLine?.announce(created);
      return queuedResult(await runs.pipeline.view(created.run.id));
    },
  }),
  runOperation({
    name: "steer",
    summary: "Add a note that the run must follow",
    kind: "change",
    input: {
      text: z.string().describe("The note"),
      step: stepNumber.describe("The one unfinished step that it is for"),
      once: z.boolean().optional().describe("It is a request and not a rule, so it lapses once it is done"),
    },
    async perform(run, { text, step, once }) {
      return noteResult(run, await addNote(run, text, step, once));
    },
  }),
  runOperation({
    name: "withdraw",
    summary: "Withdraw a note",
    kind: "change",
    input: { note: z.string().describe("The note's id, or a unique prefix of it") },
    async perform(run, { note }) {
      return noteResult(run, await withdrawNote(run, note.trim()));
    },
  }),
  runOperation({
    name: "add",
    summary: "Add a step to the plan",
    kind: "change",
    input: {
      title: z.string().describe("What the step should do"),
      after: z
        .int()
        .min(0)
        .optional()
        .describe("The step to put it after; 0 puts it first. By default it is last"),
    },
    async perform({ id, pipeline }, { title, after }) {
      const step = await pipeline.add(id, title, { after });
      return {
        data: { run: id, step },
        text: `Added step ${step} to ${id}.${whenResumed(await pipeline.view(id))}`,
      };
    },
  }),
  runOperation({
    name: "skip",
    summary: "Take a step out of the plan; by default the current one",
    kind: "change",
    input: { step: stepNumber.describe("The step's number") },
    async perform({ id, pipeline }, input) {
      const step = await pipeline.skip(id, input.step);
      const text = `Step ${step} of ${id} will be skipped.${whenResumed(await pipeline.view(id))}`;
      return { data: { run: id, step }, text };
    },
  }),
  runOperation({
    name: "pause",
    summary: "Stop the run for now",
    kind: "change",
    input: {
      reason: optionalText.describe("Why, for the log"),
      afterStep: z.boolean().optional().describe("Stop only when the current step is settled"),
    },
    async perform({ id, pipeline }, { reason, afterStep }, { signal }) {
      const view = await pipeline.pause(id, { reason, afterStep, signal });
      if (afterStep) {
        const step =
          view.step === null ? "its first step" : view.pausesAfterStep ? `step ${view.step}` : "the step";
        return { data: view, text: `${id} will pause when ${step} is settled.`, next: nextSteps(view) };
      }
      return stateResult(view, view.status === "PAUSED");
    },
  }),
  runOperation({
    name: "resume",
    summary: "Go on with the run, with an answer or new limits",
    kind: "change",
    input: {
      answer: optionalText.describe("The answer to a stuck step"),
      reload: z.boolean().optional().describe("Read set-up, copy, checks and limits from the settings again"),
      agent: optionalText.describe("Another agent, by a name such as codex or one from the settings"),
      maxCost: optionalText.describe("US dollars, or none"),
      maxTime: optionalText.describe("Working time, such as 8h, or none"),
      until: optionalText.describe("A time, such as 07:00, or none"),
      parallel: z.int().min(1).optional().describe("How many steps to develop at once"),
    },
    async perform(run, { agent, ...input }, context) {
      const { changes, warnings } = await (await import("../runs/start-run.js")).prepareResume(run, {
        ...input,
        agent: agent === undefined ? undefined : [await namedAgent(run, agent)],
        parallel: input.parallel?.toString(),
        ...context.commandLine?.flags,
      });
      const view = await run.pipeline.view(run.id);
      // With nothing to change, the command ends as it did the first time, so that a script can repeat it.
      const repeats = context.commandLine && !Object.values(changes).some(Boolean);
      if (hasEnded(view) && !repeats) throw nothingToResume(view, changes.answer);
      const waits = view.remote === null && view.runnerAlive && view.waitingUntil !== null;
      return waits ? wakeRunner(run, changes) : setGoing({ run, changes, warnings, text: "" }, context);
    },
  }),
  runOperation({
    name: "cancel",
    summary: "Stop the run for good",
    kind: "change",
    input: { reason: optionalText.describe("Why, for the log") },
    async perform({ id, pipeline }, { reason }, { signal }) {
      const view = await pipeline.cancel(id, { reason, signal });
      return stateResult(view, view.cancelled);
    },
  }),
  runOperation({
    name: "fork",
    summary: "Make a new, paused run from an earlier point",
    kind: "change",
    input: {
      atSequence: z.int().describe("The event to fork at; the fork has the last checkpoint at or before it"),
      id: optionalText.describe("The new run's id"),
      pr: z.boolean().optional().describe("Open a pull request at the end, as the first run does"),
    },
    async perform({ id, pipeline }, { pr, ...input }) {
      const fork = await pipeline.fork(id, { ...input, pullRequest: pr });
      const dropped = !pr && (await pipeline.view(id)).opensPullRequest;
      return {
        notice: dropped
          ? `Unlike ${id}, the fork pushes nothing and opens no pull request. Fork with --pr for that.`
          : undefined,
        data: fork,
        text: `Forked ${id} as ${fork.id}, paused, on the branch ${fork.branch}.`,
        next: [
          [`correx steer ${fork.id} "YOUR NOTE"`, "change its course"],
          [`correx resume ${fork.id}`, "go on; --agent chooses another"],
        ],
      };
    },
  }),
  runOperation({
    name: "land",
    summary: "Fast-forward the base branch to the run's commits",
    kind: "change",
    input: {
      rebase: z.boolean().optional().describe("Rebase first if the base has moved"),
      check: z.boolean().optional().describe("False skips the checks on a rebased or edited branch"),
    },
    async perform({ id, pipeline }, input, { signal, onProgress }) {
      const onActivity = ({ text }: { text: string }) =>
        onProgress?.(`Running \`${oneLine(text)}\` on what would land.`);
      return landResult(id, await pipeline.land(id, { ...input, signal, onActivity }));
    },
  }),
  runOperation({
    name: "pr",
    summary: "Push the branch, and open or update its pull request",
    kind: "change",
    input: { draft: z.boolean().optional().describe("Open it as a draft") },
    async perform(run, { draft }) {
      const { view, opened, answered } = await (await import("../forge/feedback.js")).publish(run, draft);
      const answers = answered > 0 ? `\nAnswered ${plural(answered, "thread")}.` : "";
      return {
        data: view,
        text: `${opened ? "Opened" : "Updated"} ${oneLine(view.pullRequestUrl ?? "")}${answers}`,
        notice: draft && !opened ? "It was open already, so it has not become a draft." : undefined,
        next: [[`correx continue ${run.id} --from-pr`, "take up its reviews and failed checks"]],
      };
    },
  }),
];

/** A request or a model may name an agent, and never give a command for one. */
async function namedAgent(run: Run, name: string): Promise<string> {
  const names = await (await import("../runs/choose-team.js")).agentNames(run);
  if (names.includes(name)) return name;
  throw usageError(`"${oneLine(name, 60)}" names no agent here. There are: ${names.join(", ") || "none"}.`);
}

/** Has a runner that waits for an agent try it now. */
async function wakeRunner({ id, pipeline }: Run, changes: RunChanges): Promise<OperationResult> {
  if (Object.values(changes).some((change) => change !== undefined)) {
    const next = `To change the run, first: correx pause ${id}`;
    throw new CorrexError("run_locked", `${id} is being driven, and waits for an agent. ${next}`);
  }
  const view = await pipeline.drive(id);
  return { data: view, text: `${id} stops waiting, and its runner tries again now.`, next: nextSteps(view) };
}

function landResult(id: string, landing: Landing): OperationResult {
  const { baseName, from, to, checked, unlanded, marked, closeCommand } = landing;
  const lines = [
    from === to
      ? `${baseName} already has everything from ${id}.`
      : `Landed ${id}: ${baseName} moved from ${shortId(from)} to ${shortId(to)}.`,
    checked && "The checks passed on it first.",
    marked?.count && `${plural(marked.count, "item is", "items are")} marked as done in ${marked.path}.`,
    marked?.reopened &&
      `${plural(marked.reopened, "undone item is", "undone items are")} open again in ${marked.path}.`,
    closeCommand && `To close the finished issues: ${closeCommand}`,
  ];
  const warnings = [
    checked === false && "The run did not verify this tree, and the checks have not passed on it. Run them.",
    unlanded &&
      `The run's worktree has work that did not land: ${unlanded.join("; ")}. \`correx clean ${id}\` keeps it on a ref.`,
    marked?.missed &&
      `${plural(marked.missed, "finished item")} could not be marked in ${marked.path}. Mark what is done by hand, or the next run does it again.`,
  ];
  return {
    data: { run: id, ...landing },
    text: lines.filter(Boolean).join("\n"),
    notice: warnings.filter(Boolean).join("\n") || undefined,
  };
}
