import { clip, tail } from "../parsing/stored-text.js";
import { fitPatch, sourceFirst } from "../prompts/fit-patch.js";
import type { Changes, Excerpt } from "../prompts/sections.js";
import type { PipelineContext } from "./pipeline-context.js";

/** The folder in `inputs/` that belongs to the current call. */
const FOLDER = "prompt";
const MAX_TEXT_CHARS = 30_000;
const MAX_PATCH_CHARS = 80_000;
/** How much of a patch is searched for the parts most worth showing. */
const MAX_PATCH_READ_BYTES = 32 * 1024 * 1024;

/** Empties the folder of the last call's inputs, so that it never grows, and gives its absolute path. */
export async function clearInputs(ctx: PipelineContext): Promise<string> {
  await ctx.workspace.remove(`inputs/${FOLDER}`);
  return `${ctx.paths.inputs}/${FOLDER}`;
}

/** Text for a prompt: all of it, or its two ends and a file, called `name`, with the whole. */
export async function prepareText(name: string, text: string, ctx: PipelineContext): Promise<Excerpt> {
  if (text.length <= MAX_TEXT_CHARS) return { text };
  const ends = [clip(text, MAX_TEXT_CHARS * 0.8), tail(text, MAX_TEXT_CHARS * 0.2)];
  return { text: ends.join("\n[… the middle is left out …]\n"), path: await save(name, text, ctx) };
}

/** The diff between two commits or trees, as much of it as a prompt can hold. */
export async function prepareChanges(from: string, to: string, ctx: PipelineContext): Promise<Changes> {
  const lines = sourceFirst(await ctx.git.changedFiles(from, to), ({ path }) => path).map(
    ({ path, added, removed }) => `${path} (${added === null ? "binary" : `+${added} -${removed}`})`,
  );
  const files = await prepareText("files.txt", lines.join("\n"), ctx);
  const path = `${ctx.paths.inputs}/${FOLDER}/changes.diff`;
  const bytes = await ctx.git.writeDiff(from, to, path);
  const patch = await ctx.workspace.read(`inputs/${FOLDER}/changes.diff`, { maxBytes: MAX_PATCH_READ_BYTES });
  const { text, whole } = fitPatch(patch, MAX_PATCH_CHARS);
  return { files, patch: whole && bytes <= MAX_PATCH_READ_BYTES ? { text } : { text, path } };
}

async function save(name: string, content: string, ctx: PipelineContext): Promise<string> {
  await ctx.workspace.write(`inputs/${FOLDER}/${name}`, content);
  return `${ctx.paths.inputs}/${FOLDER}/${name}`;
}
