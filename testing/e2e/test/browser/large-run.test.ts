import { join } from "node:path";
import { newEvent, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { go, visit } from "./browser.js";

const EVENTS = 100_000;
/** Far above what it takes, for a loaded machine; drawing every row would take longer still. */
const FROZEN_MS = 5000;

test("100,000 events, a 5 MB diff and a plan of 300 steps each open without freezing the page", async () => {
  const sandbox = createSandbox();
  const agent = sandbox.agent({ role: "develop", hold: "write" });
  const run = sandbox.startRun("long", "A long run", agent);
  await agent.holding("write");
  sandbox.write("../state/runs/long/worktree/big.txt", `${"x".repeat(52)}\n`.repeat(100_000));
  agent.release("write");
  expect(await run.done).toMatchObject({ exitCode: 0 });
  const items = Array.from({ length: 300 }, (_, at) => `- [ ] Item ${at + 1}`).join("\n");
  await sandbox.correx(["run", items, "--id", "wide", "--approve", "--agent", agent.spec]);

  // The run's own review, over and over.
  const store = await openSqliteEventStore(join(sandbox.env.CORREX_HOME, "correx.db"));
  const id = sessionId("long");
  const real = (await store.read(id)).map(({ payload }) => payload);
  const last = real.findLastIndex(({ type }) => type === "InvocationSucceeded");
  const review = [
    real.findLast(({ type }, at) => type === "EffectStarted" && at < last),
    real[last],
    { type: "EffectCompleted" },
  ];
  for (let done = 0; done < EVENTS; done += 6000)
    await store.append(Array.from({ length: 6000 }, (_, at) => newEvent(id, review[at % 3])));
  await store.close();

  const { page } = await visit(sandbox);
  await page.getByRole("link", { name: /A long run/ }).waitFor();
  await page.evaluate(() => {
    const tasks: number[] = [];
    Reflect.set(window, "tasks", tasks);
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
  });
  const measure = async (what: string, open: () => Promise<unknown>, most = 3000) => {
    const start = performance.now();
    await open();
    const [longest, elements] = await page.evaluate(() => [
      Math.max(0, ...Reflect.get(window, "tasks").splice(0)),
      document.querySelectorAll("*").length,
    ]);
    console.log(
      `${what}: open in ${Math.round(performance.now() - start)} ms, longest task ${longest} ms, ${elements} elements`,
    );
    expect(longest).toBeLessThan(FROZEN_MS);
    expect(elements).toBeLessThan(most);
  };
  await measure("102,000 events", async () => {
    await page.getByRole("link", { name: /A long run/ }).click();
    await page.getByText("34,003 calls").waitFor();
  });
  await measure("A 5 MB diff", async () => {
    await page.getByRole("link", { name: /^Changes/ }).click();
    await page.getByText("1 to 500 of 100,001 lines").waitFor();
  });
  const openPlan = () => go(page, "runs/wide").then(() => page.getByLabel("Move step 300 up").waitFor());
  await measure("300 steps, each with its controls", openPlan, 300 * 16);
});
