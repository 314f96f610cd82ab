import { once } from "node:events";
import { createMemoryEventStore, newEvent, sessionId } from "@correx/events";
import { createRouter } from "@correx/router";
import { createServer, defineAction, ServerError } from "@correx/server";
import { scriptedProvider } from "@correx/testing";
import { cleanup, configure } from "@testing-library/react";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { STORY } from "./story.js";

configure({ asyncUtilTimeout: 100_000 });

export const MARKUP = "<script>alert(1)</script>";
const step = (number: number, state: string, more = {}) => ({
  number,
  title: `Part ${number}`,
  state,
  commit: null,
  ref: null,
  reason: null,
  ...more,
});
const VIEW = {
  ...{
    id: "job",
    title: "Add limits",
    status: "RUNNING",
    reason: null,
    cancelled: false,
    runnerAlive: true,
    stage: "step-3/develop",
  },
  ...{
    step: 3,
    stepCount: 3,
    stepsDone: 2,
    counts: { total: 3, done: 1, parked: 1, skipped: 0 },
    waitingUntil: null,
    repository: "/code/shop",
    branch: "correx/job",
  },
  ...{ costUsd: 2.5, workingMs: 600_000, sequence: 30, commitCount: 1, question: null, warnings: [] },
  updatedAt: new Date().toISOString(),
  doing: { kind: "agent", agent: "codex", role: "develop", since: new Date().toISOString() },
  budget: { maxCostUsd: 20, maxTimeMs: null, until: null },
  steps: [
    step(1, "committed", { commit: "abcdef012345" }),
    step(2, "parked", { reason: "No Redis here.", ref: "refs/parked" }),
    step(3, "active"),
  ],
  notes: [
    {
      id: "n1",
      text: `No new ${MARKUP}`,
      guidance: null,
      state: "followed",
      step: null,
      evidence: "None was added.",
      late: false,
    },
  ],
};
const minorIssues = [{ severity: "minor", description: "A long line.", file: "a.ts", line: 3 }];
const REPORT = {
  ...VIEW,
  commits: [
    {
      commit: "abcdef012345",
      subject: "Add a bucket",
      step: 1,
      checks: [{ command: "npm test", outcome: "flaky" }],
      review: { agent: "claude", summary: "Sound." },
      fixRounds: 1,
      minorIssues,
    },
  ],
  ...{
    minorIssues,
    reviews: [{ held: true }],
    flakyChecks: [{ command: "npm test", times: 1 }],
    rebase: null,
    unpricedAgents: [],
    limitWaitMs: 7_200_000,
    byStage: [],
  },
  byAgent: [{ name: "claude", calls: 3, costUsd: 1.5, workingMs: 1000 }],
};

/** A real server with one fixed run, and the page's address set to its link. `acts` records what the page asks for. */
export async function site(changes: object = {}, others: object[] = [], adapter = {}) {
  const store = createMemoryEventStore();
  await store.append(STORY.map((payload) => newEvent(sessionId("job"), payload)));
  const stopOrStart = Reflect.get(changes, "runnerAlive") === false ? "resume" : "pause";
  const view = { ...VIEW, allowed: ["steer", "withdraw", "add", "skip", "cancel", stopOrStart], ...changes };
  const acts: unknown[][] = [];
  const record = (name: string) => async () => acts.push([name]);
  const action = (name: string) =>
    defineAction({
      summary: name,
      input: z.looseObject({}),
      async perform(_, input) {
        if (input.id === "taken") throw new ServerError("refused", "That id is taken.");
        acts.push([name, input]);
        return { id: "copy" };
      },
    });
  const feed = (item: unknown) =>
    async function* (_: string, { signal }: { signal: AbortSignal }) {
      yield item;
      if (!signal.aborted) await once(signal, "abort");
    };
  const server = createServer({
    store,
    router: createRouter({ store, providers: [scriptedProvider("All is well.")], rememberChat: true }),
    workflow: {
      list: async () =>
        [view, ...others.map((other) => ({ ...VIEW, ...other }))].map((detail) => ({ ...detail, detail })),
      ...{ pause: record("pause"), cancel: record("cancel"), resume: record("resume") },
      ...adapter,
      checkNote: async (_, { text }) =>
        text === "late" ? Promise.reject(new ServerError("refused", "Too late.")) : null,
      feeds: {
        run: feed(view),
        activity: feed({ kind: "text", text: "Reading the code", timestamp: view.updatedAt }),
      },
      actions: Object.fromEntries(["resume", "skip", "add", "fork"].map((name) => [name, action(name)])),
      views: {
        report: async () => REPORT,
        async *diff() {
          yield `diff --git a/a.ts b/a.ts\n@@ -0,0 +1,600 @@\n+${MARKUP}\n${"+more\n".repeat(599)}`;
        },
      },
    },
  });
  const { url } = await server.listen();
  localStorage.clear();
  window.happyDOM.setURL(`${url}/#token=${server.token}`);
  onTestFinished(async () => {
    cleanup();
    await server.close();
  });
  return { server, acts, url };
}
