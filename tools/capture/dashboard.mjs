// Captures the dashboard during a real parallel run, into docs/images/. The agents and the chat model are scripted,
// and the run's clock goes ten times as fast. After a build, with chromium on PATH: node tools/capture/dashboard.mjs
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { engineEvents } from "../../packages/engine/dist/index.js";
import { openSqliteEventStore } from "../../packages/events/dist/sqlite/index.js";
import { createPipeline, pipelineEvents, ROLES } from "../../packages/pipeline/dist/index.js";
import { createRouter } from "../../packages/router/dist/index.js";
import { scriptedProvider } from "../../testing/deterministic/dist/index.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { chromium } = createRequire(here("../../testing/e2e/package.json"))("playwright-core");

const SPEED = 10;
/** Each step's title, file, seconds of work and dependencies. With no seconds, it is under way in the picture. */
const STEPS = [
  ["Add a token bucket", "src/limits/bucket.ts", 80, []],
  ["Read limits from the settings", "src/config/limits.ts", 130, []],
  ["Count requests by API key", "src/limits/counter.ts", 190, []],
  ["Limit the public API", "src/api/middleware.ts", 110, [1]],
  ["Send Retry-After headers", "src/api/headers.ts", null, [4]],
  ["Share counters through Redis", "src/limits/redis.ts", null, [3]],
  ["Show usage on the account page", "src/web/usage.tsx", null, [2, 3]],
  ["Document the limits", "docs/limits.md", null, [5, 6]],
];
const SOURCE = `export class TokenBucket {
  #tokens: number;

  constructor(readonly capacity: number) {
    this.#tokens = capacity;
  }

  take(): boolean {
    return this.#tokens-- > 0;
  }
}
`;
const ANSWER = `**Four of eight** steps are merged, and three are under way.

- The review of step 2 found a new dependency, against your note. The fix took it out.
- \`docs/limits.md\` waits for steps 5 and 6.`;

const root = mkdtempSync(join(tmpdir(), "correx-capture-"));
const [cwd, home] = [join(root, "shop"), join(root, "state")];
const env = { PATH: process.env.PATH, HOME: root, CORREX_HOME: home, npm_config_update_notifier: "false" };
const git = (...args) => execFileSync("git", args, { cwd, env });
const began = Date.now();
const clock = {
  now: () => began + (Date.now() - began) * SPEED,
  sleep: (ms, signal) => sleep(Math.min(ms / SPEED, 2 ** 30), undefined, { signal }),
};
let objected = false;

async function call({ role, step, notes, cwd }, { onActivity, signal }) {
  const reply = (result, costUsd) => ({
    answer: JSON.stringify(result),
    usage: { inputTokens: 9000, outputTokens: 800, costUsd },
  });
  const steps = STEPS.map(([title, , , after]) => ({ title, after }));
  if (role === "plan") return reply({ summary: "Three strands, and then the docs.", steps }, 0.21);
  const [title, file, seconds] = STEPS[step.number - 1];
  onActivity(role === "review" ? { kind: "tool", text: "git diff" } : { kind: "file", text: file });
  await clock.sleep(1000 * (role === "develop" ? (seconds ?? 1e6) : 35), signal);
  if (role !== "review") {
    mkdirSync(join(cwd, file, ".."), { recursive: true });
    writeFileSync(join(cwd, file), role === "fix" ? `${SOURCE}\n` : SOURCE);
    return reply({ status: "completed", summary: "Written, with tests.", commit: { subject: title } }, 0.38);
  }
  const objects = step.number === 2 && !objected;
  objected ||= objects;
  const [verdict, evidence] = objects
    ? ["violated", "It adds convict."]
    : ["followed", "package.json is unchanged."];
  return reply(
    {
      summary: "Correct, and tested.",
      issues: [],
      notes: notes.map(({ id }) => ({ id, verdict, evidence })),
    },
    0.14,
  );
}

async function capture(browser, url) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 1000 },
    deviceScaleFactor: 1.5,
    locale: "en-US",
    reducedMotion: "reduce",
  });
  const open = async (path, text) => {
    await page.evaluate((hash) => location.assign(hash), `#/${path}`);
    await page.getByText(text).first().waitFor();
  };
  await page.clock.setFixedTime(clock.now());
  await page.goto(url);
  await open("runs/rate-limits", "held back");
  await page.screenshot({ path: here("../../docs/images/dashboard.png") });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.screenshot({ path: here("../../docs/images/dashboard-dark.png") });
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 390, height: 800 });
  const shots = [await page.screenshot()];
  await open("runs/rate-limits/changes", "class TokenBucket");
  await page.getByText("this.#tokens-- > 0").first().click();
  await page.getByLabel("Your comment").fill("Refill the bucket first.");
  await page.getByRole("button", { name: "Add comment" }).click();
  await page.getByText("Send as requests").waitFor();
  shots.push(await page.screenshot());
  await open("runs/rate-limits/chat", "Four of eight");
  shots.push(await page.screenshot());
  const sheet = await browser.newPage({ viewport: { width: 1250, height: 832 } });
  const images = shots.map(
    (shot) =>
      `<img width=390 style="outline:1px solid #ccd" src="data:image/png;base64,${shot.toString("base64")}">`,
  );
  await sheet.setContent(`<body style="display:flex;gap:24px;margin:16px">${images.join("")}`);
  await sheet.screenshot({ path: here("../../docs/images/dashboard-phone.png") });
}

mkdirSync(cwd);
git("init", "--quiet", "--initial-branch=main");
git("config", "user.name", "Capture");
git("config", "user.email", "capture@example.invalid");
writeFileSync(join(cwd, "package.json"), JSON.stringify({ scripts: { test: "exit 0" } }));
git("add", ".");
git("commit", "--quiet", "--message", "Start");
const store = await openSqliteEventStore(join(home, "correx.db"), {
  events: [...engineEvents, ...pipelineEvents],
});
const pipeline = createPipeline({ store, env, clock, home, createAgent: () => ({ call }) });
const { id } = await pipeline.create({
  ...{
    id: "rate-limits",
    directory: cwd,
    parallel: 3,
    budget: { maxCostUsd: 20 },
    checks: [{ run: "npm test" }],
  },
  task: "Add rate limits to the API",
  team: {
    agents: { claude: { driver: "claude" }, codex: { driver: "codex" } },
    chains: Object.fromEntries(ROLES.map((role) => [role, [role === "review" ? "codex" : "claude"]])),
  },
});
await pipeline.steer(id, "Do not add any dependencies.");
const stop = new AbortController();
const driving = pipeline.drive(id, { signal: stop.signal });
const server = spawn(
  process.execPath,
  [here("../../packages/cli/bin/correx.js"), "serve", "--port", "0", "--json"],
  { cwd, env },
);
const printed = once(server.stdout, "data");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
try {
  for await (const { counts } of pipeline.watch(id, { signal: AbortSignal.timeout(300_000) }))
    if (counts.done === 4) break;
  await clock.sleep(40_000);
  await createRouter({ store, clock, providers: [scriptedProvider(ANSWER)], rememberChat: true }).handleChat(
    id,
    "How is it going?",
  );
  await capture(browser, JSON.parse(await printed).url);
} finally {
  server.kill();
  stop.abort();
  await Promise.all([browser.close(), driving]);
  await store.close();
  await rm(root, { recursive: true, force: true, maxRetries: 5 });
}
