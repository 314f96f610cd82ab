import { join } from "node:path";
import { sessionId } from "@correx/events";
import { expect } from "vitest";
import { createSandbox } from "../../support/sandbox.js";
import { until } from "../../support/until.js";
import { openStore } from "./database.js";

/** A checklist of two steps. */
export const twoSteps = (id: string) => `- [ ] First of ${id}\n- [ ] Second of ${id}`;

/** A bare remote, a person's clone of it, and workers that each have a home of their own. */
export async function createTeam(url: string) {
  const store = await openStore(url, { retryForMs: 240_000 });
  const sandbox = createSandbox();
  const { root, git } = sandbox;
  Object.assign(sandbox.env, { CORREX_DATABASE_URL: url, CORREX_ACTOR: "ada" });
  const remote = sandbox.addRemote();
  git("fetch", "--quiet", "origin");
  const onRemote = (...args: string[]) => git("-C", remote, ...args);
  const eventsOf = (id: string) => store.read(sessionId(id));
  const payloads = async (id: string, type: string) =>
    (await eventsOf(id))
      .map(({ payload }) => payload as Record<string, unknown>)
      .filter((payload) => payload.type === type);

  return {
    ...sandbox,
    ...{ remote, onRemote, eventsOf, payloads },
    async worker(name: string, { concurrency = 1, databaseUrl = url } = {}) {
      const home = join(root, name);
      const env = { CORREX_HOME: home, CORREX_ACTOR: name, CORREX_DATABASE_URL: databaseUrl };
      const worker = sandbox.start(["worker", "--repo", remote, "--concurrency", String(concurrency)], {
        cwd: root,
        env,
      });
      await worker.prints("Taking");
      return { ...worker, home };
    },
    queue: (id: string, agent: { spec: string }) =>
      sandbox.output("run", "--queue", "--id", id, "--agent", agent.spec, "--", twoSteps(id)),
    /** The names of those who have claimed a run, in order. */
    claimants: async (id: string) => (await payloads(id, "RunClaimed")).map(({ actor }) => actor),
    async completes(id: string) {
      const ending = async () =>
        (await eventsOf(id)).findLast(({ payload }) => /^Workflow(Completed|Failed)$/.test(payload.type));
      await until(ending, `${id} ends`);
      expect((await ending())?.payload).toEqual({ type: "WorkflowCompleted" });
    },
    /** The run's branch on the remote has exactly its two commits, and they are the ones in its log. */
    async expectBothCommits(id: string) {
      const log = (format: string) =>
        onRemote("log", "--reverse", `--format=${format}`, `main..correx/${id}`).split("\n");
      expect(log("%an: %s")).toEqual([`Test: First of ${id}`, `Test: Second of ${id}`]);
      expect(log("%H")).toEqual((await payloads(id, "CommitCreated")).map(({ commit }) => commit));
      expect(onRemote("show", `correx/${id}:step-1.txt`, `correx/${id}:step-2.txt`)).toBe(
        `First of ${id}\nSecond of ${id}`,
      );
    },
  };
}
