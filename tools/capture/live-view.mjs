// Captures the live view of a real run in tmux, into docs/images/. The agent and the chat model are scripted.
// After a build: node tools/capture/live-view.mjs
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startModelServer } from "../../testing/deterministic/dist/index.js";
import { toSvg } from "./to-svg.mjs";

const COLUMNS = 80;
const ANSWER =
  "Five of twelve steps are committed, and each passed its tests and review. The agent is now adding retries to the importer.";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = mkdtempSync(join(tmpdir(), "correx-capture-"));
const cwd = join(root, "shop");
const env = { PATH: process.env.PATH, HOME: root, CORREX_HOME: join(root, "state"), LANG: "C.UTF-8" };
const run = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8" });
const tmux = (...args) => run("tmux", "-u", "-S", join(root, "tmux"), "-f", "/dev/null", ...args);
const correx = [process.execPath, here("../../packages/cli/bin/correx.js")];

async function shows(text) {
  for (let tries = 0; !tmux("capture-pane", "-p").includes(text); tries++) {
    if (tries > 1200) throw new Error(`The view never showed "${text}":\n${tmux("capture-pane", "-p")}`);
    await sleep(100);
  }
}

function createProject({ url, model }) {
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ scripts: { test: "exit 0" } }));
  writeFileSync(
    join(cwd, "correx.toml"),
    `[agents.coder]\ndriver = "acp"\ncommand = ${JSON.stringify([process.execPath, here("agent.mjs")])}
[[models]]\nprovider = "openai-compatible"\nbase_url = "${url}"\nmodel = "${model}"\n`,
  );
  run("git", "init", "--quiet", "--initial-branch=main");
  run("git", "config", "user.name", "Capture");
  run("git", "config", "user.email", "capture@example.invalid");
  run("git", "add", ".");
  run("git", "commit", "--quiet", "--message", "Start");
}

const model = await startModelServer(ANSWER);
try {
  createProject(model);
  const flags = ["--id", "orders", "--agent", "coder", "--check", "npm test", "--max-cost", "20"];
  tmux(
    "new-session",
    "-d",
    "-x",
    `${COLUMNS}`,
    "-y",
    "24",
    ...correx,
    "run",
    "Import and export orders",
    ...flags,
  );
  await shows("ask ›");
  run(...correx, "steer", "orders", "Do not add dependencies");
  await shows("Edit src/import/retry.ts");
  tmux("send-keys", "How far along are you?", "Enter");
  await shows("importer.");
  tmux("send-keys", "Tab", "Give up after three tries");
  await shows("steer › Give up after three tries");
  const capture = `${tmux("capture-pane", "-p", "-e").trimEnd()}\n`;
  const [x, y] = tmux("display-message", "-p", "#{cursor_x} #{cursor_y}").split(" ").map(Number);
  writeFileSync(here("../../docs/images/live-view.txt"), capture);
  writeFileSync(
    here("../../docs/images/live-view.svg"),
    toSvg(capture, { columns: COLUMNS, cursor: { x, y } }),
  );
} finally {
  await model.close();
  // With its runner gone, the tmux server ends too.
  run(...correx, "cancel", "orders");
  await rm(root, { recursive: true, force: true, maxRetries: 5 });
}
