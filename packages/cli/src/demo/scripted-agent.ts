// It imports nothing of Correx's, since the demo starts it for each of its calls.
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const CUE_TIMEOUT_MS = 120_000;
/** Titles that the sample's tests do not have, with their right slugs. */
const TRIALS = { Señor: "senor", Zürich: "zurich", Façade: "facade" };
const SHORTCUT = '.replace(/[èé]/g, "e").replace(/û/g, "u")';
const EVERY_ACCENT = '.normalize("NFD").replace(/\\p{Mark}/gu, "")';

const SLUGIFY_TEST = `import assert from "node:assert/strict";
import { slugify } from "./slugify.mjs";

assert.equal(slugify("Crème brûlée"), "creme-brulee");
`;

/** What the agent waits for, so that the story has one order on any machine. Each is a file that the demo makes. */
export type Cue = "steered" | "merging" | "answered";

/** The part of the file at `CORREX_REQUEST` that this agent reads. */
export interface DemoRequest {
  readonly role: string;
  readonly step: { readonly number: number } | null;
  readonly notes: readonly { readonly id: string }[];
}

/**
 * The demo's agent. In step 2 it takes a shortcut that passes the tests, and uses the function that step 1 renames.
 * As the reviewer it runs the code that it finds, so its verdict depends on the files and not on the script.
 */
export async function answer(request: DemoRequest, folder: string, cues: string): Promise<object> {
  const write = async (cue: Cue, files: Record<string, string>, summary: string, subject = "Add slugify") => {
    const deadline = Date.now() + CUE_TIMEOUT_MS;
    while (!existsSync(join(cues, cue)) && Date.now() < deadline) await sleep(20);
    await writeFiles(folder, files);
    return { status: "completed", summary, commit: { subject } };
  };
  if (request.role === "review") return review(folder, request);
  if (request.step?.number === 1)
    return write("steered", wordsFiles("splitWords"), "Renamed it, and every use.", "Rename words");
  if (request.role === "develop")
    return write("steered", slugifyFiles("words", SHORTCUT), "Added slugify, which replaces è, é and û.");
  return (await readFile(join(folder, "words.mjs"), "utf8")).includes("splitWords")
    ? write("answered", slugifyFiles("splitWords", EVERY_ACCENT), "Calls splitWords, as step 1 named it.")
    : write("merging", slugifyFiles("words", EVERY_ACCENT), "Strips every accent by Unicode normalization.");
}

/** The file that splits a text into words, and its test, with the function under this name. */
export function wordsFiles(name: string): Record<string, string> {
  return {
    "words.mjs": `export const ${name} = (text) => text.match(/[a-z0-9]+/gi) ?? [];\n`,
    "words.test.mjs": `import assert from "node:assert/strict";
import { ${name} } from "./words.mjs";

assert.deepEqual(${name}("Hello, World!"), ["Hello", "World"]);
`,
  };
}

/** Writes files into a folder. */
export async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
}

function slugifyFiles(split: string, accents: string): Record<string, string> {
  return {
    "slugify.test.mjs": SLUGIFY_TEST,
    "slugify.mjs": `import { ${split} } from "./words.mjs";

export function slugify(title) {
  const plain = title${accents};
  return ${split}(plain).join("-").toLowerCase();
}
`,
  };
}

async function review(folder: string, { step, notes }: DemoRequest): Promise<object> {
  if (step?.number === 1) return { summary: "Only the name has changed.", issues: [], notes: [] };
  const file = pathToFileURL(join(folder, "slugify.mjs")).href;
  const { slugify } = (await import(file)) as { slugify(title: string): string };
  const wrong = Object.entries(TRIALS).find(([title, slug]) => slugify(title) !== slug);
  const title = wrong?.[0] ?? "Señor";
  const evidence = `slugify("${title}") gives "${slugify(title)}".`;
  return {
    summary: wrong ? "Only the accents in the test are handled." : "Other accents work too.",
    issues: [],
    notes: notes.map(({ id }) => ({ id, verdict: wrong ? "violated" : "followed", evidence })),
  };
}
