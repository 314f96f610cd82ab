import { mkdir } from "node:fs/promises";
import { devNull } from "node:os";
import { delimiter, dirname } from "node:path";
import { type Environment, runGit } from "@correx/control";
import { CorrexError } from "@correx/events";
import { wordsFiles, writeFiles } from "./scripted-agent.js";

/** The sample's task file. Its two steps touch different files, and still break together. */
export const TODO = `# Slugs

- [ ] Rename words to splitWords
- [ ] Add slugify
`;

const TEST_RUNNER = `import { readdirSync } from "node:fs";

for (const file of readdirSync(".")) if (file.endsWith(".test.mjs")) await import(\`./\${file}\`);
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
