import { expect, test } from "vitest";
import { usePglite } from "../../../../packages/postgres/test/pglite.js";
import { publicPackages } from "../../../../tools/setup/packages.mjs";
import { chatModel } from "../support/servers.js";
import { codeBlocks, projectWith } from "./project.js";

const ANSWER = "A scripted answer.";
const OLLAMA = 'baseUrl: "http://127.0.0.1:11434/v1"';
/** Nobody writes code against these two. The install suite runs the one, which serves the other. */
const NO_EXAMPLE = ["cli", "dashboard"];
const libraries = publicPackages().filter(({ name }) => !NO_EXAMPLE.includes(name));
const database = usePglite();

type Example = Awaited<ReturnType<typeof runExample>>;

/** Installs only what the first example of a README imports, then type-checks and runs it. */
async function runExample(name: string, folder: string) {
  const [example = ""] = await codeBlocks(`${folder}/README.md`);
  const imported = [...example.matchAll(/from "@correx\/([\w-]+)/g)].map(([, found]) => found);
  expect(imported, "the packages that the example imports").toContain(name);
  const project = await projectWith(...imported);
  const server = await chatModel(ANSWER);
  await project.write("example.ts", example.replace(OLLAMA, `baseUrl: "${server.url}"`));
  await project.typeCheck();
  const env = { MODEL_URL: server.url, MODEL: server.model, DATABASE_URL: database.url };
  const { stdout } = await project.node(["example.ts"], env);
  expect(project.has("better-sqlite3")).toBe(false);
  return { stdout, project, server };
}

const EXPECTED: Record<string, (example: Example) => void> = {
  agents: ({ stdout }) => expect(stdout).toBe("Said hello"),
  engine({ stdout, project }) {
    expect(stdout).toBe("Loading users []\nLoading orders []\nCOMPLETED");
    expect(["ai", "@ai-sdk"].filter(project.has)).toEqual([]);
  },
  events({ stdout, project }) {
    expect(stdout).toContain("{ state: 6200, sequence: 2 }");
    expect(["ai", "@ai-sdk", "gpt-tokenizer"].filter(project.has)).toEqual([]);
  },
  inference: ({ stdout }) => expect(stdout).toContain(ANSWER),
  pipeline: ({ stdout }) => expect(stdout).toMatch(/Committed.*Greet.*completed/is),
  postgres: ({ stdout }) => expect(stdout).toBe("countdown-1 COMPLETED"),
  router({ stdout, server, project }) {
    expect(stdout).toMatch(
      /^A scripted answer\. true .*WorkflowStarted.*ChatTurnRecorded.*SteeringNoteAdded/s,
    );
    expect(server.requests.map(({ lastMessage }) => lastMessage)).toEqual([
      "Where are we?",
      "Skip the archive tables",
    ]);
    expect(project.has("@correx/engine")).toBe(false);
  },
  server({ stdout, server }) {
    expect(stdout).toMatch(/WorkflowStarted.*scripted/s);
    expect(server.requests.at(-1)?.prompt).toContain("Skip the archive tables");
  },
  testing: ({ stdout }) => expect(stdout).toMatch(/pass 2\n.*fail 0/),
  workspace: ({ stdout }) => expect(stdout.trim()).toBe("Ship it"),
};

test.each(libraries)(
  "the example of $name type-checks and runs from its tarball",
  async ({ name, folder }) => {
    const example = await runExample(name, folder);
    const check =
      EXPECTED[name] ?? expect.fail(`Add ${name} to EXPECTED. Its example printed:\n${example.stdout}`);
    check(example);
  },
);

test.each(NO_EXAMPLE)("the README of %s has no example that would go untested", async (name) => {
  expect(await codeBlocks(`packages/${name}/README.md`)).toEqual([]);
});
