import { shorten } from "@correx/events/text";
import type { PlanChanges } from "@correx/pipeline";
import { z } from "zod";
import { approvePlan, continueRun, goOn, isGoing, retryStep, undoStep, waitForStop } from "../runs/go-on.js";
import { nextSteps } from "../text/next-steps.js";
import { stateOf } from "../wording/run-state.js";
import { type Operation, runOperation } from "./operation.js";

const MAX_PLAN_CHARS = 20_000;
/** The longest that a timer can be. */
const MAX_WAIT_SECONDS = 2_000_000;

const step = z.int().min(1).describe("The step's number");
const id = z.string().optional().describe("The id of the run that continues a finished one");

/** The operations on a run's plan before and during the work, and those that go on from its end. */
export const REVISIONS: readonly Operation[] = [
  runOperation({
    name: "plan",
    summary: "Show the plan, with details and dependencies",
    kind: "read",
    input: {},
    async *stream({ id, pipeline }) {
      yield await pipeline.plan(id);
    },
    async perform({ id, pipeline }) {
      const [whole, { steps }] = await Promise.all([pipeline.plan(id), pipeline.view(id)]);
      const text = shorten(whole, MAX_PLAN_CHARS);
      if (text === whole) return { data: { run: id, text, cut: false, steps }, text: text.trimEnd() };
      const notice = `The plan is cut here, so this text must not be edited. For all of it: correx plan ${id}`;
      return { data: { run: id, text, cut: true }, text, notice };
    },
  }),
  runOperation({
    name: "wait",
    summary: "Wait until the run stops",
    kind: "read",
    input: {
      timeoutSeconds: z.number().min(0).max(MAX_WAIT_SECONDS).optional().describe("Give up after this long"),
    },
    async perform(run, { timeoutSeconds }, { signal }) {
      const stop = new AbortController();
      const timer =
        timeoutSeconds === undefined ? undefined : setTimeout(() => stop.abort(), timeoutSeconds * 1000);
      const until = AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]);
      const view = await waitForStop(run, until).finally(() => clearTimeout(timer));
      const timedOut = isGoing(view);
      const state = stateOf(view);
      const text =
        state === "runner died"
          ? `The runner of ${run.id} died.`
          : `${run.id} is ${timedOut ? "still " : ""}${state}.`;
      return { data: { ...view, timedOut }, text, next: nextSteps(view) };
    },
  }),
  runOperation({
    name: "edit_plan",
    summary: "Reword, add, remove or reorder unfinished steps",
    kind: "change",
    input: { text: z.string().describe("The whole text that the plan operation gave, edited") },
    async perform({ id, pipeline }, { text }) {
      const changes = await pipeline.editPlan(id, text);
      const view = await pipeline.view(id);
      return { data: { run: id, ...changes }, text: describeEdit(id, changes), next: nextSteps(view) };
    },
  }),
  runOperation({
    name: "approve",
    summary: "Approve the plan, and go on",
    kind: "change",
    input: {},
    perform: (run, _, context) => goOn(run, context, (changes) => approvePlan(run, changes)),
  }),
  runOperation({
    name: "retry",
    summary: "Take up a parked or skipped step from its saved work",
    kind: "change",
    input: {
      step,
      answer: z.string().optional().describe("The answer to its question, or how to go on"),
      id,
    },
    perform: (run, { step, ...rest }, context) =>
      goOn(run, context, (changes) => retryStep(run, step, { ...changes, ...rest })),
  }),
  runOperation({
    name: "undo",
    summary: "Revert a step's commit, as a new step",
    kind: "change",
    input: { step, id },
    perform: (run, { step, ...rest }, context) =>
      goOn(run, context, (changes) => undoStep(run, step, { ...changes, ...rest })),
  }),
  runOperation({
    name: "continue",
    summary: "Go on from a finished run, on the same branch",
    kind: "change",
    input: {
      task: z
        .string()
        .optional()
        .describe("What should be done; with none, the branch is rebased and verified"),
      id,
      fromPr: z
        .boolean()
        .optional()
        .describe("Take up the pull request's unresolved threads and failed checks"),
    },
    async perform(run, { fromPr, ...input }, context) {
      const decide = fromPr ? (await import("../forge/feedback.js")).continueFromPullRequest : continueRun;
      const { taskFile, approve } = context.commandLine?.flags ?? {};
      return goOn(run, context, ({ team, budget, parallel }) =>
        decide(run, { ...input, taskFile, approve, team, budget, parallel }),
      );
    },
  }),
];

function describeEdit(id: string, { added, changed, removed, reordered }: PlanChanges): string {
  const list = (verb: string, numbers: readonly number[]): string[] =>
    numbers.length === 0
      ? []
      : [`${verb} step${numbers.length > 1 ? "s" : ""} ${shorten(numbers.join(", "), 200)}`];
  const parts = [
    ...list("changed", changed),
    ...list("added", added),
    ...list("removed", removed),
    ...(reordered ? ["changed the order"] : []),
  ];
  return parts.length === 0
    ? `The plan of ${id} is as it was.`
    : `Edited the plan of ${id}: ${parts.join("; ")}.`;
}
