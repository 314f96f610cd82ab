import type { AgentNote } from "@correx/agents";
import { shorten, tail } from "@correx/events/text";
import { plainText } from "@correx/workspace";
import type { Answer, CallAgent, Problem } from "../core/contract/effects.js";
import { itemOf } from "../core/state/order.js";
import type { PromptContext } from "../prompts/compose.js";
import { fitPatch, sourceFirst, withoutContext } from "../prompts/fit-patch.js";
import { memoryOf } from "../prompts/memory.js";
import type { Changes, Excerpt } from "../prompts/sections.js";
import type { PipelineContext } from "./pipeline-context.js";

/** The folder in `inputs/` that belongs to the current call. */
const FOLDER = "prompt";
const MAX_TEXT_CHARS = 30_000;
/** Less of a note than this would be shorter than its path. */
const MIN_SHARE_CHARS = 300;
const MAX_PATCH_CHARS = 80_000;
/** How much of a patch or a transcript is read. */
const MAX_READ_BYTES = 32 * 1024 * 1024;

/** Empties the folder of the last call's inputs, so that it never grows, and gives its absolute path. */
export async function clearInputs(ctx: PipelineContext): Promise<string> {
  await ctx.workspace.remove(`inputs/${FOLDER}`);
  return `${ctx.paths.inputs}/${FOLDER}`;
}

/** Text for a prompt: all of it, or its two ends and a file, called `name`, with the whole. */
export async function prepareText(
  name: string,
  text: string,
  ctx: PipelineContext,
  maxChars: number = MAX_TEXT_CHARS,
): Promise<Excerpt> {
  if (text.length <= maxChars) return { text };
  const ends = [shorten(text, Math.ceil(maxChars * 0.8)), tail(text, Math.ceil(maxChars * 0.2))];
  return { text: ends.join("\n[… the middle is left out …]\n"), path: await save(name, text, ctx) };
}

/** The person's notes and answers. They share one text's room: short ones are whole, and long ones are given by path. */
export async function prepareWords(
  notes: readonly AgentNote[],
  answers: readonly Answer[],
  ctx: PipelineContext,
): Promise<Pick<PromptContext, "notes" | "answers">> {
  const lengths = [
    ...notes.flatMap(({ text, guidance = "" }) => [text.length, guidance.length]),
    ...answers.flatMap(({ question, answer }) => [question.length, answer.length]),
  ].sort((a, b) => a - b);
  let [room, share] = [MAX_TEXT_CHARS, MAX_TEXT_CHARS];
  for (const [index, length] of lengths.entries()) {
    share = Math.max(MIN_SHARE_CHARS, room / (lengths.length - index));
    if (length > share) break;
    room -= length;
  }
  const fit = (name: string, index: number, text = "") =>
    prepareText(`${name}-${index + 1}.md`, text, ctx, share);
  return {
    notes: await Promise.all(
      notes.map(async ({ id, text, guidance }, index) => ({
        id,
        text: await fit("note", index, text),
        guidance: await fit("guidance", index, guidance),
      })),
    ),
    answers: await Promise.all(
      answers.map(async ({ question, answer }, index) => ({
        question: await fit("question", index, question),
        answer: await fit("answer", index, answer),
      })),
    ),
  };
}

/** The task as one call needs it. An item of a list gets the text around the list, and not the other items. */
export async function prepareTask(
  { step }: CallAgent,
  ctx: PipelineContext,
): Promise<Pick<PromptContext, "task" | "taskFile" | "heading">> {
  const { task, checklist, source } = ctx.run;
  const listOnly = step !== null && checklist !== null && source !== undefined;
  const path = source?.path ?? (listOnly ? await save("list.md", task, ctx) : null);
  return {
    task: await prepareText("task.md", listOnly ? source.context : task, ctx),
    taskFile:
      path === null
        ? null
        : { path, listOnly, marked: checklist !== null && source?.tick !== "none" && Boolean(source?.path) },
    heading: step ? checklist?.[(itemOf(ctx.run, step.number) ?? 0) - 1]?.heading : undefined,
  };
}

/** The account of the run so far, and a file with the whole if it had to be cut. */
export async function prepareMemory(ctx: PipelineContext): Promise<Excerpt> {
  const { text, whole } = memoryOf(ctx.state);
  return whole === null ? { text } : { text, path: await save("run-so-far.md", whole, ctx) };
}

/** Committed steps, each with its commit and what its developer said. */
export function prepareMerged(numbers: readonly number[], ctx: PipelineContext): Promise<Excerpt> {
  const lines = numbers.flatMap((number) => {
    const { title, commit, summary } = ctx.state.steps[number - 1] ?? {};
    return commit
      ? `${number}. ${title} (commit ${commit.slice(0, 12)}): ${shorten(summary ?? "", 300)}`
      : [];
  });
  return prepareText("merged.txt", lines.join("\n"), ctx, MAX_TEXT_CHARS / 5);
}

/** A copy, where the agent may read it, of a check's output that is longer than its excerpt. */
export async function prepareOutput(problem: Problem, ctx: PipelineContext): Promise<string | undefined> {
  if (problem.kind !== "check" || problem.transcript === undefined) return undefined;
  // After a takeover the transcript is on another machine.
  const printed = await ctx.transcripts
    .read(problem.transcript, { maxBytes: MAX_READ_BYTES })
    .catch(() => "");
  const whole = plainText(printed).trim();
  return whole.length > problem.output.length ? save(problem.transcript, whole, ctx) : undefined;
}

/** The files that differ between two commits or trees, a line each. */
export async function prepareFiles(from: string, to: string, ctx: PipelineContext): Promise<Excerpt> {
  const lines = sourceFirst(await ctx.git.changedFiles(from, to), ({ path }) => path).map(
    ({ path, added, removed }) => `${path} (${added === null ? "binary" : `+${added} -${removed}`})`,
  );
  return prepareText("files.txt", lines.join("\n"), ctx);
}

/** The diff between two commits or trees, as much of it as a prompt can hold. */
export async function prepareChanges(from: string, to: string, ctx: PipelineContext): Promise<Changes> {
  const path = `${ctx.paths.inputs}/${FOLDER}/changes.diff`;
  const [files, bytes] = await Promise.all([prepareFiles(from, to, ctx), ctx.git.writeDiff(from, to, path)]);
  const patch = await ctx.workspace.read(`inputs/${FOLDER}/changes.diff`, { maxBytes: MAX_READ_BYTES });
  // The lines around a mark are other items, which are not this step's business.
  const { tick, path: list } = ctx.run.source ?? {};
  const { text, whole } = fitPatch(
    tick === "commit" && list ? withoutContext(patch, list) : patch,
    MAX_PATCH_CHARS,
  );
  return { files, patch: whole && bytes <= MAX_READ_BYTES ? { text } : { text, path } };
}

async function save(name: string, content: string, ctx: PipelineContext): Promise<string> {
  await ctx.workspace.write(`inputs/${FOLDER}/${name}`, content);
  return `${ctx.paths.inputs}/${FOLDER}/${name}`;
}
