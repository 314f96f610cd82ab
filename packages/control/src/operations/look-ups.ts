import { formatDuration, formatMoney, plural, shorten, tail } from "@correx/events/text";
import type { RunView, StepHistory, StepView } from "@correx/pipeline";
import { z } from "zod";
import { usageError } from "../errors.js";
import type { Run } from "../runs/open-runs.js";
import { alignColumns, oneLine } from "../text/plain.js";
import { formatInstant } from "../wording/format.js";
import { stepOfStage } from "../wording/work.js";
import { type Operation, type OperationResult, runOperation } from "./operation.js";
import { bounded, hidden, MAX_RESULT_CHARS, OVERLAP_CHARS } from "./safe-text.js";

const MAX_ENTRY_CHARS = 1000;
const MAX_FILES = 100;
const MAX_MATCHES = 50;

const diffInput = {
  step: z
    .int()
    .min(1)
    .optional()
    .describe("Only this step's commit, or its work so far if it is current or parked"),
  commit: z.string().optional().describe("Only this commit of the run"),
  path: z.string().optional().describe("Only this file or folder"),
  stat: z.boolean().optional().describe("Only the files and their line counts"),
};

/** The reading operations that go into detail. Each result is bounded, has `cut`, and has secrets hidden. */
export const LOOK_UPS: readonly Operation[] = [
  runOperation({
    name: "step",
    summary: "Show all that is known of a step; with none, each step's cost and time",
    kind: "read",
    input: { step: z.int().min(1).optional().describe("The step's number") },
    perform: (run, { step }) => (step === undefined ? stepTable(run) : stepStory(run, step)),
  }),
  runOperation({
    name: "diff",
    summary: "Show what the run has changed",
    kind: "read",
    input: diffInput,
    stream: ({ id, pipeline }, input) => pipeline.diff(id, input),
    async perform(run, input) {
      let whole = "";
      for await (const piece of run.pipeline.diff(run.id, input)) {
        whole += piece;
        if (whole.length > MAX_RESULT_CHARS + OVERLAP_CHARS) break;
      }
      const { text: patch, cut } = bounded(run, (await run.pipeline.secrets(run.id)).hide(whole));
      const result = { data: { run: run.id, patch, cut }, text: patch.trimEnd() };
      if (cut) return { ...result, notice: `The patch is cut here. For all of it: correx diff ${run.id}` };
      return patch === "" ? { ...result, notice: noChange(run.id, input) } : result;
    },
  }),
  runOperation({
    name: "output",
    summary: "Show what a step's failed checks printed, or what its agents did, latest first",
    kind: "read",
    input: {
      step: z.int().min(1).optional().describe("The step's number; left out, the run's start and finish"),
      kind: z.enum(["check", "agent"]).optional().describe("check by default"),
    },
    async *stream(run, { step = null, kind = "check" }) {
      yield await outputOf(run, step, kind);
    },
    async perform(run, { step = null, kind = "check" }) {
      const { text, cut } = bounded(run, await outputOf(run, step, kind));
      const none = `No ${kind} has run ${step === null ? "outside the steps" : `for step ${step}`}.`;
      const notice = cut ? "It is cut here: what came earlier is left out." : text === "" ? none : undefined;
      return { data: { run: run.id, step, kind, output: text, cut }, text, notice };
    },
  }),
  runOperation({
    name: "file",
    summary: "Show a file as the run last saved it, or list a folder",
    kind: "read",
    input: {
      path: z.string().describe("From the top of the repository"),
      line: z.int().min(1).optional().describe("The line to start at"),
    },
    async perform(run, { path, line = 1 }) {
      // Hidden first, since a secret may begin above the line.
      const lines = (await run.pipeline.secrets(run.id))
        .hide(await run.pipeline.file(run.id, path))
        .split(/(?<=\n)/);
      if (line > lines.length)
        throw usageError(`${oneLine(path, 200)} has only ${plural(lines.length, "line")}.`);
      const { text, cut } = bounded(run, lines.slice(line - 1).join(""));
      const next = line + Math.max(1, text.split("\n").length - 1);
      const notice = cut ? `The file is cut here. Go on from line ${next} of ${lines.length}.` : undefined;
      return { data: { run: run.id, path, line, content: text, cut }, text: text.trimEnd(), notice };
    },
  }),
  runOperation({
    name: "search",
    summary: "Find words in the steps' titles, summaries, findings, questions and changed paths",
    kind: "read",
    input: { text: z.string().trim().min(1).max(500).describe("A few words; the best matches come first") },
    perform: (run, { text }) => search(run, text),
  }),
];

/** Says that a diff is empty. */
export function noChange(
  id: string,
  { step, path }: { readonly step?: number; readonly path?: string },
): string {
  return `${step === undefined ? "" : `Step ${step} of `}${id} has changed nothing${path === undefined ? "" : ` in ${oneLine(path, 200)}`}.`;
}

function stepOf({ id, steps }: RunView, number: number): StepView {
  const step = steps.find((each) => each.number === number);
  if (step === undefined)
    throw usageError(`The plan has no step ${number}. "correx status ${id}" shows the plan.`);
  return step;
}

const spendOf = ({ costUsd, workingMs, fixes }: Omit<StepHistory, "step" | "entries">): string[] => [
  costUsd === null ? "cost unknown" : formatMoney(costUsd),
  formatDuration(workingMs),
  plural(fixes, "fix", "fixes"),
];

async function stepTable(run: Run): Promise<OperationResult> {
  const [view, histories] = await Promise.all([run.pipeline.view(run.id), run.pipeline.steps(run.id)]);
  const steps = histories.flatMap(({ step, entries: _, ...spend }) => {
    const found = view.steps.find(({ number }) => number === step);
    return found ? [{ number: found.number, title: found.title, state: found.state, ...spend }] : [];
  });
  steps.sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.workingMs - a.workingMs);
  const rows = steps.map((step) => [
    `${step.number}.`,
    step.state,
    ...spendOf(step),
    oneLine(step.title, 70),
  ]);
  const { text, cut } = bounded(run, alignColumns(rows).join("\n"));
  const notice = cut ? "The cheapest steps are left out." : text === "" ? "No step has begun." : undefined;
  return { data: { run: run.id, steps: steps.slice(0, text.split("\n").length), cut }, text, notice };
}

async function stepStory(run: Run, number: number): Promise<OperationResult> {
  const view = await run.pipeline.view(run.id);
  const { title, detail, state, commit, ref, reason } = stepOf(view, number);
  const [history] = await run.pipeline.steps(run.id, { step: number, files: true });
  const { entries: all = [], files: changed = [], fixes = 0, costUsd = null, workingMs = 0 } = history ?? {};
  let cut = changed.length > MAX_FILES;
  const brief = (whole: string, most: number): string => {
    const line = oneLine(hidden(run, whole));
    cut ||= line.length > most;
    return shorten(line, most);
  };
  // The latest entries are kept, in the room that the step's text and files leave.
  let room = MAX_RESULT_CHARS / 2;
  const entries = all
    .map(({ timestamp, kind, text }) => ({ timestamp, kind, text: brief(text, MAX_ENTRY_CHARS) }))
    .reverse()
    .filter(({ text }) => {
      room -= text.length + 30;
      return room >= 0;
    })
    .reverse();
  const step = {
    ...{ number, state, commit, ref, fixes, costUsd, workingMs, entries },
    title: brief(title, 300),
    detail: detail && brief(detail, 3000),
    reason: reason && brief(reason, MAX_ENTRY_CHARS),
    files: changed.slice(0, MAX_FILES),
    message: history?.message && shorten(hidden(run, history.message), 3000),
  };
  cut ||= entries.length < all.length;
  const lines = [
    `Step ${number}, ${state}: ${step.title}`,
    step.detail,
    step.reason && `Why: ${step.reason}`,
    history && `Spent: ${spendOf(step).join(", ")}`,
    ref && `Its work is on ${ref}`,
    changed.length > 0 && `${plural(changed.length, "file")}:`,
    ...step.files.map(
      ({ path, added, removed }) =>
        `  ${oneLine(path, 200)} (${added === null ? "binary" : `+${added} -${removed}`})`,
    ),
    all.length > 0 && "What happened:",
    entries.length < all.length && `  (${all.length - entries.length} earlier entries are left out)`,
    ...entries.map(({ timestamp, text }) => `  ${formatInstant(timestamp)}  ${text}`),
  ];
  const notice = cut ? `Some of it is cut. For all of it: correx events ${run.id}` : undefined;
  return { data: { run: run.id, ...step, cut }, text: lines.filter(Boolean).join("\n"), notice };
}

async function outputOf(run: Run, step: number | null, kind: "check" | "agent"): Promise<string> {
  if (step !== null) stepOf(await run.pipeline.view(run.id), step);
  const histories = await run.pipeline.steps(run.id, { step: step ?? undefined });
  const history = histories.find((each) => each.step === step);
  return (await (kind === "check" ? checkOutput(history) : agentOutput(run, step, history))).join("\n");
}

/** A check that fails the same way twice is shown once. */
function checkOutput(history: StepHistory | undefined): string[] {
  const seen = new Set<string>();
  return (history?.entries ?? [])
    .filter(({ kind }) => kind === "check")
    .reverse()
    .map(({ timestamp, text, output }) => {
      const shown = output === undefined ? "" : seen.has(output) ? " It printed the same." : `\n${output}\n`;
      seen.add(output ?? "");
      return `${formatInstant(timestamp)}  ${text}${shown}`;
    });
}

/** The log has each call's result. What it did on the way is on the machine that ran it, for a while. */
async function agentOutput(
  run: Run,
  step: number | null,
  history: StepHistory | undefined,
): Promise<string[]> {
  const lines = (history?.entries ?? [])
    .filter(({ kind }) => ["work", "review", "failure", "question"].includes(kind))
    .map(({ timestamp, text, output }) => ({ timestamp, text: output ? `${text} ${output}` : text }));
  for await (const { timestamp, stage, kind, text } of run.pipeline.activity(run.id)) {
    if (stepOfStage(stage) === step) lines.push({ timestamp, text: `[${kind}] ${text}` });
  }
  return lines
    .sort((a, b) => a.timestamp.localeCompare(b.timestamp))
    .reverse()
    .map(({ timestamp, text }) => `${formatInstant(timestamp)}  ${text}`);
}

async function search(run: Run, query: string): Promise<OperationResult> {
  const [view, histories] = await Promise.all([
    run.pipeline.view(run.id),
    run.pipeline.steps(run.id, { files: true }),
  ]);
  const places = [
    ...view.steps.map(({ number, title, detail }) => ({
      step: number,
      kind: "title",
      text: `${title} ${detail ?? ""}`,
    })),
    ...view.notes.map(({ step, text }) => ({ step, kind: "note", text })),
    ...histories.flatMap(({ step, entries, files = [] }) => [
      ...files.map(({ path }) => ({ step, kind: "path", text: path })),
      ...entries.map(({ kind, text }) => ({ step, kind, text })),
    ]),
  ].map((place) => ({ ...place, text: oneLine(place.text) }));
  const texts = places.map(({ text }) => text.toLowerCase());
  // A plural finds its singular, and a rare word counts for more than "the".
  const words = [...new Set(query.toLowerCase().split(/\s+/))].map((typed) => {
    const word = typed.replace(/^["'`]+|["'`?,]+$/g, "").replace(/(?<=\w{3})s$/, "") || typed;
    return { word, weight: 1 / texts.filter((text) => text.includes(word)).length };
  });
  const found = places
    .map((place, index) => {
      const held = words
        .filter(({ word }) => texts[index]?.includes(word))
        .sort((a, b) => b.weight - a.weight);
      const at = texts[index]?.indexOf(held[0]?.word ?? "") ?? 0;
      return { place, at, score: held.reduce((sum, { weight }) => sum + weight, 0) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const matches = found.slice(0, MAX_MATCHES).map(({ place, at }) => {
    const text = hidden(run, place.text);
    return {
      ...place,
      text: shorten(at > 200 ? `…${tail(text, text.length - at + 100)}` : text, 300),
    };
  });
  const cut = found.length > matches.length;
  const rows = matches.map(({ step, kind, text }) => [step === null ? "run" : `step ${step}`, kind, text]);
  const notice = cut
    ? `These are the best ${MAX_MATCHES} of ${found.length} matches.`
    : found.length === 0
      ? "Nothing matches."
      : undefined;
  return { data: { run: run.id, matches, cut }, text: alignColumns(rows).join("\n"), notice };
}
