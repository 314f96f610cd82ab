import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "@correx/control";
import { runGit } from "@correx/control";
import { CorrexError } from "@correx/events";

/** The sample's one source file, with `steps` applied to the title before it is split into words. */
export function slugifySource(steps: readonly string[]): string {
  const chain = [".toLowerCase()", ...steps, '.replace(/[^a-z0-9]+/g, "-")', '.replace(/^-|-$/g, "")'];
  return `export function slugify(title) {\n  return title\n    ${chain.join("\n    ")};\n}\n`;
}

const TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import { slugify } from "./slugify.mjs";

test("joins words with hyphens", () => {
  assert.equal(slugify("Hello, World!"), "hello-world");
});

test("drops accents", () => {
  assert.equal(slugify("Crème brûlée"), "creme-brulee");
});
`;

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

/** Makes a repository with one commit and one failing test. */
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
  await writeFile(join(folder, "slugify.mjs"), slugifySource([]));
  await writeFile(join(folder, "slugify.test.mjs"), TESTS);
  await git("init", "--quiet", "--initial-branch=main");
  for (const [key, value] of Object.entries(GIT_SETTINGS)) await git("config", key, value);
  await git("add", "--all");
  await git("commit", "--quiet", "--message=Add slugify");
}
