import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { engineEvents } from "@correx/engine";
import { createMemoryEventStore } from "@correx/events";
import { createPipeline, pipelineEvents, ROLES, type RunRequest, type Team } from "@correx/pipeline";
import { temporaryFolder } from "../support/folders.js";

const TEAM = {
  agents: { agent: { driver: "cmd", command: ["agent"] } },
  chains: Object.fromEntries(ROLES.map((role) => [role, ["agent"]])),
} as unknown as Team;

/** Pipelines that share a log, whose agent develops by running a shell script. `bin` comes first on PATH. */
export function gitMachine(develop: string, { root = temporaryFolder(), bin = "" } = {}) {
  const PATH = [bin, process.env.PATH].filter(Boolean).join(delimiter);
  const env = { PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" };
  const repo = join(root, "repo");
  const sh = (script: string, cwd = repo) =>
    execFileSync("/bin/sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
  mkdirSync(repo);
  writeFileSync(
    join(root, ".gitconfig"),
    "[user]\nname = Person\nemail = person@example.com\n[init]\ndefaultBranch = main\n",
  );
  const store = createMemoryEventStore({ events: [...engineEvents, ...pipelineEvents] });
  const pipeline = (home = join(root, "home")) =>
    createPipeline({
      ...{ store, env, home, directory: repo, queue: { async enqueue() {} } },
      createAgent: () => ({
        async call({ role, cwd }) {
          if (role === "develop") sh(develop, cwd);
          const result =
            role === "review"
              ? { issues: [], notes: [] }
              : { status: "completed", commit: { subject: "Work" } };
          const usage = { inputTokens: null, outputTokens: null, costUsd: null };
          return { answer: JSON.stringify({ summary: "Done.", ...result }), usage };
        },
      }),
    });
  const create = (request: Partial<RunRequest> = {}) =>
    pipeline().create({ id: "run", task: "- [ ] Work", directory: repo, team: TEAM, ...request });
  return { root, sh, pipeline, create };
}
