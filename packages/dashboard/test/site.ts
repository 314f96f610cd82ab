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
    step(4, "pending", { after: [1] }),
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
const ACTIONS = "resume pause cancel skip add fork edit_plan retry steer continue land archive".split(" ");
const text = (whole: string) =>
  async function* () {
    yield whole;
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
  },
};

/** A real server with one fixed run, and the page's address set to its link. `acts` records what the page asks for. */
export async function site(changes: object = {}, others: object[] = [], adapter = {}) {
  const store = createMemoryEventStore();
  await store.append(STORY.map((payload) => newEvent(sessionId("job"), payload)));
  const stopOrStart = Reflect.get(changes, "runnerAlive") === false ? "resume" : "pause";
  const view = {
    ...VIEW,
    allowed: [
      "steer",
      "withdraw",
      "add",
      "skip",
      "edit_plan",
      "retry",
      "undo",
      "fork",
      "cancel",
      stopOrStart,
    ],
    ...changes,
  };
  const acts: unknown[][] = [];
  const record = (name: string) => async () => acts.push([name]);
  const action = (name: string) =>
    defineAction({
      summary: name,
      input: z.looseObject({}),
      async perform(_, input) {
        if (input.id === "taken") throw new ServerError("refused", "That id is taken.");
        acts.push([name, input]);
        return ["fork", "continue"].includes(name) ? { id: "copy", status: "PAUSED" } : {};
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
      start: {
        input: z.looseObject({}),
        options: async () => ({ repositories: ["/code/shop"] }),
        perform: async (input) =>
          acts.push(["start", input]) && { id: "job", notice: "There are no checks." },
      },
      ...adapter,
      checkNote: async (_, { text }) =>
        text === "late" ? Promise.reject(new ServerError("refused", "Too late.")) : null,
      feeds: {
        run: feed(view),
        activity: feed({ kind: "text", text: "Reading the code", timestamp: view.updatedAt }),
      },
      actions: Object.fromEntries(ACTIONS.map((name) => [name, action(name)])),
      views: {
        report: async () => REPORT,
        run: async () => view,
        agents: async () => ["codex"],
        plan: text("- [x] 1. Part 1\n- [ ] 3. Part 3\n- [ ] 4. Part 4\n"),
        output: text(`It printed ${MARKUP}`),
        "report-markdown": text(
          "# Add limits\n\n1. `npm test` was **flaky**.\n\n```\nfenced\n```\n\n[A link](https://a.invalid)",
        ),
        step: async () => ({
          ...{ costUsd: 1.5, workingMs: 1000, fixes: 1, files: [{ path: "a.ts" }], message: "A body." },
          entries: [{ timestamp: view.updatedAt, text: "It was written." }],
        }),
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
