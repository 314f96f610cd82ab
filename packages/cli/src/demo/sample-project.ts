import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "@correx/control";
import { runGit } from "@correx/control";
import { CorrexError } from "@correx/events";

/** The sample's task file. Its two steps touch different files, and still break together. */
export const TODO = `# Slugs

- [ ] Rename words to splitWords
- [ ] Add slugify
`;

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

const TEST_RUNNER = `import { readdirSync } from "node:fs";

for (const file of readdirSync(".")) if (file.endsWith(".test.mjs")) await import(\`./\${file}\`);
`;

/** Writes files into a folder. */
export async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
}

/** The repository's own settings. With the ignore and attribute files, they shut out all of the person's. */
const GIT_SETTINGS = {
  "user.name": "Correx demo",
  "user.email": "demo@correx.invalid",
  "core.excludesFile": devNull,
  "core.attributesFile": devNull,
};

/** The person's environment without what would change how git or the sample's tests behave. */
export function sampleEnvironment(env: Environment, home: string): Environment {
  const kept = Object.entries(env).filter(([name]) => !/^(GIT_|CORREX_|NODE_)/.test(name));
  return {
    ...Object.fromEntries(kept),
    PATH: [dirname(process.execPath), env.PATH].filter(Boolean).join(delimiter),
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    CORREX_HOME: home,
    CORREX_ACTOR: env.CORREX_ACTOR,
  };
}

/** Makes a repository with one commit, a test and a task file. */
export async function createSampleProject(folder: string, env: Environment): Promise<void> {
  const git = async (...args: string[]): Promise<void> => {
    const { exitCode, output, stderr } = await runGit(args, folder, env);
    if (exitCode === 0) return;
    throw new CorrexError(
      "failed",
      `The demo needs git on PATH, and "git ${args[0]}" failed: ${(output || stderr).trim()}`,
    );
  };
  await mkdir(folder);
  await writeFiles(folder, { "TODO.md": TODO, "test.mjs": TEST_RUNNER, ...wordsFiles("words") });
  await git("init", "--quiet", "--initial-branch=main");
  for (const [key, value] of Object.entries(GIT_SETTINGS)) await git("config", key, value);
  await git("add", "--all");
  await git("commit", "--quiet", "--message=Add words");
}
