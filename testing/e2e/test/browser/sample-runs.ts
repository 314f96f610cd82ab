import { join } from "node:path";
import type { AgentContext, AgentFailure, AgentOutcome, AgentRequest } from "@correx/agents";
import { engineEvents } from "@correx/engine";
import { sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { createPipeline, pipelineEvents, ROLES, type Team } from "@correx/pipeline";
import { createRouter } from "@correx/router";
import { scriptedProvider } from "@correx/testing";
import { onTestFinished } from "vitest";
import { writerIn } from "../support/folders.js";
import type { Sandbox } from "../support/sandbox.js";

const MINUTE = 60_000;
const STEPS = [
  "Add a token bucket",
  "Limit the public API",
  "Share counters through Redis",
  "Send Retry-After headers",
  "Document the limits",
];
const TEAM = {
  agents: { claude: { driver: "claude" }, codex: { driver: "codex" } },
  chains: Object.fromEntries(ROLES.map((role) => [role, ["claude", "codex"]])),
} as Team;
const QUESTION = `Invoices from before March use the old tax layout, and \`renderInvoice\` has only the new one.

- **Keep the old layout** for them: they match what customers were sent, at the price of a second template.
- **Use the new layout** for all: one template, but a copy no longer matches its original.
- Render nothing for them, and link to the stored HTML.

Which do you want?`;
const SOURCE =
  "export class TokenBucket {\n  constructor(readonly capacity: number, readonly refillsPerSecond: number) {}\n}\n";

/**
 * Real runs in every state, with scripted agents and a clock that skips ahead. `rate-limits` has a wait,
 * changes of agent, a parked step and notes, and stays in mid-call until the test ends.
 */
export async function sampleRuns({ env, repo }: Sandbox) {
  const store = await openSqliteEventStore(join(env.CORREX_HOME, "correx.db"), {
    events: [...engineEvents, ...pipelineEvents],
  });
  let behind = 127 * MINUTE;
  const skip = (ms: number) => {
    behind = Math.max(0, behind - ms);
  };
  const clock = { now: () => Date.now() - behind, sleep: async (ms: number) => skip(ms) };
  const providers = [
    scriptedProvider(
      "Step 3 is parked: there is no Redis to test against. Claude reached its usage limit in step 2, so Codex finished that step.",
    ),
  ];
  const router = createRouter({ store, clock, providers, rememberChat: true });
  const calls = new Map<string, number>();
  let onLastCall = () => {};

  async function call(
    { runId, role, step, notes, cwd }: AgentRequest,
    { onActivity, signal }: AgentContext,
  ): Promise<AgentOutcome> {
    const turn = `${runId} ${role} ${step?.number}`;
    const nth = calls.set(turn, (calls.get(turn) ?? 0) + 1).get(turn);
    const is = (name: string, which = nth) => turn === `rate-limits ${name}` && nth === which;
    const minutes = role === "develop" ? 6 + (step?.number ?? 0) : 3;
    const usage = {
      inputTokens: 9000,
      outputTokens: 800,
      costUsd: minutes * (role === "review" ? 0.11 : 0.05),
    };
    const reply = (result: object) => ({ answer: JSON.stringify(result), usage });
    const fail = (failure: AgentFailure) => ({ answer: "", usage, failure });
    const file = `src/limits/step-${step?.number}.ts`;
    onActivity({ kind: "tool", text: role === "review" ? "git diff" : "rg 'rateLimit' src" });
    skip(minutes * MINUTE);
    if (runId === "upgrade-node") return fail({ kind: "auth", message: "The login has expired." });
    if (is("develop 2", 1) || is("develop 4", 1) || is("develop 4", 2)) {
      const resetsAt = new Date(clock.now() + (is("develop 4", 2) ? 40 : 14) * MINUTE).toISOString();
      return fail({ kind: "usage_limit", message: "The usage limit was reached.", resetsAt });
    }
    if (is("develop 1", 1)) return fail({ kind: "server", message: "The API is overloaded." });
    if (is("develop 1")) await router.addNote(sessionId(runId), "Do not add any dependencies.");
    if (is("develop 3")) return reply({ status: "blocked", summary: "There is no Redis to test against." });
    if (is("develop 5")) {
      skip(behind);
      await router.handleChat(sessionId(runId), "Did anything go wrong?");
      await router.addNote(sessionId(runId), "Give one curl example for each limit.", { step: 5 });
      onActivity({
        kind: "text",
        text: "The limits are in three places, so I will gather them into one table.",
      });
      onActivity({ kind: "file", text: "docs/limits.md" });
      onActivity({ kind: "tool", text: "npm run docs:check" });
      onLastCall();
      await new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    }
    if (runId === "export-csv")
      return reply({
        summary: "Three parts.",
        steps: [
          { title: "Write rows as CSV", detail: "Quote as RFC 4180 does." },
          { title: "Add the export button" },
          { title: "Stream large exports" },
        ],
      });
    if (role === "plan") return reply({ summary: "One change.", steps: [{ title: "Make the change" }] });
    if (runId === "invoice-pdf") return reply({ status: "blocked", summary: QUESTION });
    if (role === "review") {
      const broken = is("review 2", 1);
      const evidence = broken ? "package.json adds express-rate-limit." : "package.json is unchanged.";
      const issues = [{ severity: "minor", description: "The capacity could be a setting.", file, line: 4 }];
      return reply({
        summary: "Correct, and covered by tests.",
        issues,
        notes: notes.map(({ id }) => ({ id, verdict: broken ? "violated" : "followed", evidence })),
      });
    }
    writerIn(cwd)(file, `// ${role}: ${step?.title}\n${SOURCE}`);
    onActivity({ kind: "file", text: file });
    return reply({
      status: "completed",
      summary: "Wrote the code and its tests.",
      commit: { subject: step?.title },
    });
  }

  const pipeline = createPipeline({
    store,
    env,
    clock,
    home: env.CORREX_HOME,
    createAgent: () => ({ call }),
  });
  const stop = new AbortController();
  const run = async (id: string, task: string, more = {}) => {
    await pipeline.create({
      id,
      task,
      directory: repo,
      team: TEAM,
      checks: [{ run: "node --version" }],
      budget: { maxCostUsd: 20 },
      ...more,
    });
    await pipeline.drive(id, { signal: stop.signal });
  };
  await run("search-typos", "Make search forgive typos");
  await run("upgrade-node", "Move the services to Node 24");
  await run("invoice-pdf", "Render invoices as PDF");
  await run("export-csv", "Export orders as CSV", { approve: true });
  await run("audit-log", "Keep an audit log", { budget: { maxCostUsd: 0.1 } });
  const live = run(
    "rate-limits",
    `Add rate limits to the API\n\n${STEPS.map((title) => `- [ ] ${title}\n`).join("")}`,
  );
  onTestFinished(async () => {
    stop.abort();
    await live.finally(() => store.close());
  });
  await Promise.race([live, new Promise<void>((resolve) => (onLastCall = resolve))]);
}
