import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { endRecordedProcesses } from "@correx/workspace";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { CORREX_BIN } from "../../support/sandbox.js";
import { agentMachine } from "./agent-machine.js";
import type { ModelRequest, Reply, Script } from "./scripted-model.js";

const PROMPT_START = "# Correx: ";

export const RUN = "sample";
export const FIX = { shell: "echo 'export const add = (a, b) => a + b;' > add.js" };
export const COMPLETED = result({
  status: "completed",
  summary: "Fixed add.",
  commit: { subject: "Fix add" },
});

export function result(value: object): Reply {
  return { text: `Here is my result.\n\n${JSON.stringify(value)}` };
}

/** The pipeline's latest prompt in a request: its role, all from its first line on, and the tool results since. */
export function callOf(request: ModelRequest) {
  const prompt = request.conversation.slice(request.conversation.lastIndexOf(PROMPT_START));
  return { role: /^# Correx: (\w+)/.exec(prompt)?.[1], prompt, results: request.resultsAfter(PROMPT_START) };
}

/** A review that finds no issue and gives every note in the prompt one verdict. */
export function review(prompt: string, verdict = "followed"): Reply {
  const notes = [...prompt.matchAll(/Note id: ([\w-]+)/g)].map(([, id]) => ({
    id,
    verdict,
    evidence: "In the diff.",
  }));
  return result({ summary: "Reviewed.", issues: [], notes });
}

/** A model that plans one step, fixes the bug, and approves. */
export function competent(request: ModelRequest): Reply {
  const { role, prompt, results } = callOf(request);
  if (role === "plan") return result({ summary: "One step.", steps: [{ title: "Fix add" }] });
  if (role === "review") return review(prompt);
  return results === 0 ? FIX : COMPLETED;
}

/** A repository with a failing test, and the built command to run on it. */
export async function sampleRun(script: Script, options?: { subscription: boolean }) {
  const machine = await agentMachine(script, options);
  const { root, repo, write, git } = machine;
  write("repo/package.json", JSON.stringify({ type: "module", scripts: { test: "node add.test.js" } }));
  write("repo/add.js", "export const add = (a, b) => a - b;\n");
  write(
    "repo/add.test.js",
    'import assert from "node:assert";\nimport { add } from "./add.js";\nassert.equal(add(2, 3), 5);\n',
  );
  git("add", ".");
  git("commit", "-qm", "Add a failing test");
  const env = { ...machine.env, CORREX_HOME: join(root, "correx") };
  const runDir = join(env.CORREX_HOME, "runs", RUN);
  const correx = (...args: string[]) => {
    const child = execa(process.execPath, [CORREX_BIN, ...args], {
      cwd: repo,
      env,
      extendEnv: false,
      reject: false,
      stdin: "ignore",
    });
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await child;
      await endRecordedProcesses(join(runDir, "processes"));
    });
    return child;
  };
  return {
    ...machine,
    correx,
    transcript(role: string) {
      const name = readdirSync(join(runDir, "transcripts")).find((each) => each.includes(role));
      return readFileSync(join(runDir, "transcripts", String(name)), "utf8");
    },
    run: (...agents: string[]) =>
      correx(
        "run",
        "Make the failing test pass",
        "--id",
        RUN,
        "--check",
        "npm test",
        ...agents.flatMap((name) => ["--agent", name]),
      ),
    status: async () => JSON.parse((await correx("status", RUN, "--json")).stdout),
    /** The payloads of the run's events. */
    events: async () =>
      (await correx("events", RUN)).stdout.split("\n").map((line) => JSON.parse(line).payload),
    committed: (path: string) => git("show", `correx/${RUN}:${path}`),
  };
}
