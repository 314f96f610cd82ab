import { join } from "node:path";
import type { AgentContext, AgentFailure, AgentRequest } from "@correx/agents";
import { engineEvents } from "@correx/engine";
import { createMemoryEventStore, newEvent, sessionId } from "@correx/events";
import { onTestFinished } from "vitest";
import { createPipeline, type PipelineOptions, pipelineEvents, type RunRequest } from "../src/index.js";
import { type Files, folderAt, temporaryFolder } from "./folders.js";
import { team } from "./story.js";

export type Call = AgentRequest & {
  agent: string;
  context: AgentContext;
  write(path: string, content: string): void;
};
/** A role's result; `{ failure }`; or nothing, for the usual answer. */
export type Reply = object | { failure: AgentFailure } | undefined;

/** One step planned; each step writes a file of its own; every review approves. */
function usualReply({ role, step, notes, write }: Call): object {
  if (role === "plan") return { summary: "One step.", steps: [{ title: "Do it" }] };
  if (role === "review")
    return {
      summary: "Fine.",
      issues: [],
      notes: notes.map(({ id }) => ({ id, verdict: "followed", evidence: "Seen." })),
    };
  if (role === "commit") return { subject: "Drafted" };
  if (role !== "develop") return { status: "completed", summary: "Done." };
  write(`step-${step?.number}.txt`, `${step?.title}\n`);
  return { status: "completed", summary: "Done.", commit: { subject: step?.title } };
}

/** A real repository with one commit on `main`, and a pipeline on it whose agents are `script`. */
export function wholeRun(
  script: (call: Call) => Reply | Promise<Reply> = () => undefined,
  files: Record<string, string> = {},
) {
  const root = temporaryFolder();
  const repository = join(root, "repo");
  const env = { PATH: `${root}/bin:${process.env.PATH}`, HOME: root, GIT_CONFIG_NOSYSTEM: "1" };
  const [outside, repo] = [folderAt(root, env), folderAt(repository, env)];
  const { git } = repo;
  const commit = (subject: string, changed: Files) => repo.commit(changed, subject);
  outside.write({ ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  outside.git("init", "--quiet", "--initial-branch=main", "repo");
  commit("Begin", { "README.md": "A sample.\n", ...files });

  const calls: Call[] = [];
  const store = createMemoryEventStore({ events: [...engineEvents, ...pipelineEvents] });
  const home = join(root, "home");
  const createAgent: PipelineOptions["createAgent"] = (spec) => ({
    async call(request, context) {
      const write = (path: string, content: string) => folderAt(request.cwd).write({ [path]: content });
      const call = { ...request, agent: spec.command?.[0] ?? "", context, write };
      calls.push(call);
      const reply = (await script(call)) ?? usualReply(call);
      const usage = { inputTokens: 100, outputTokens: 10, costUsd: 0.01 };
      return "failure" in reply
        ? { answer: "", usage, failure: reply.failure }
        : { answer: JSON.stringify(reply), usage };
    },
  });
  const pipeline = createPipeline({ store, home, env, createAgent });
  onTestFinished(() => store.close());

  const create = (request: Partial<RunRequest> = {}) =>
    pipeline.create({
      id: "run",
      task: "Do the task",
      directory: repository,
      team: team("agent"),
      ...request,
    });
  return {
    root,
    home,
    env,
    repository,
    // The root, the person's checkout and the run's worktree, as folders to act in.
    outside,
    repo,
    work: folderAt(join(home, "runs/run/worktree"), env),
    store,
    pipeline,
    createAgent,
    calls,
    roles: () => calls.map(({ role }) => role),
    git,
    commit,
    create,
    /** Creates the run, by default with the id `run`, and drives it until it stops. */
    run: async (request: Partial<RunRequest> = {}) => pipeline.drive((await create(request)).id),
    async note(content: string, { id = "run", step }: { id?: string; step?: number } = {}) {
      const session = sessionId(id);
      const [added] = await store.append(
        newEvent(session, { type: "SteeringNoteAdded", sessionId: session, content, stageId: null, step }),
      );
      return added?.metadata.eventId;
    },
    /** The subjects of the run's commits, oldest first. */
    subjects: (branch = "correx/run") =>
      git("log", "--reverse", "--format=%s", `main..${branch}`).split("\n").filter(Boolean),
    /** Makes a bare copy of the repository its `origin`, and gives that copy. */
    addRemote() {
      const remote = folderAt(join(root, "remote.git"), env);
      git("clone", "--quiet", "--bare", ".", remote.path);
      git("remote", "add", "origin", remote.path);
      return remote;
    },
  };
}

export type World = ReturnType<typeof wholeRun>;

/** An agent's report of finished work. */
export const completed = { status: "completed", summary: "Done.", commit: { subject: "Do it" } };

/** A call that meets a usage limit, which lifts at this time. */
export const limitedUntil = (ms: number) => ({
  failure: { kind: "usage_limit", message: "Used up.", resetsAt: new Date(ms).toISOString() },
});

/** Never answers: rejects when the call is aborted. */
export function untilAborted({ context: { signal } }: Call): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}
