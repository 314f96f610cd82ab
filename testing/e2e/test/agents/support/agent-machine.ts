import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createProcesses, endRecordedProcesses } from "@correx/workspace";
import { onTestFinished } from "vitest";
import { temporaryFolder, writerIn } from "../../support/folders.js";
import { hasOnlyLoopback } from "../../support/servers.js";
import { type Script, startScriptedModel } from "./scripted-model.js";

const PROJECT = resolve(import.meta.dirname, "../../../../..");
export const PINNED = resolve(PROJECT, process.env.CORREX_TEST_AGENTS || ".cache/agents");

/**
 * A person's machine for one test: a new HOME, a repository, and an environment made from nothing in which
 * the four pinned programs talk to a scripted model. `subscription` logs Claude Code in as a plan does.
 */
export async function agentMachine(script: Script, { subscription = false } = {}) {
  const bin = join(PINNED, "node_modules/.bin");
  if (!["claude", "codex", "gemini", "opencode"].every((name) => existsSync(join(bin, name)))) {
    throw new Error(`The pinned agents are not in ${PINNED}. Run: npm run install:agents`);
  }
  if (!hasOnlyLoopback()) {
    throw new Error("These tests must have no network but loopback. Run them with tools/agents/test.sh");
  }
  const root = temporaryFolder();
  const recordDir = join(root, "processes");
  onTestFinished(async () => void (await endRecordedProcesses(recordDir)));
  const write = writerIn(root);
  const model = await startScriptedModel(script);
  for (const [path, content] of Object.entries(homeFiles(model.url))) write(`home/${path}`, content);
  write("repo/README.md", "A sample.\n");
  mkdirSync(join(root, "tmp"));
  const env = {
    PATH: [bin, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    HOME: join(root, "home"),
    TMPDIR: join(root, "tmp"),
    SHELL: "/bin/bash",
    [subscription ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY"]: "dummy-key",
    ...agentVariables(model.url),
  };
  const repo = join(root, "repo");
  const git = (...args: string[]) => execFileSync("git", args, { cwd: repo, env, encoding: "utf8" }).trim();
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start");
  return { root, repo, env, model, write, git, processes: createProcesses({ env, recordDir }) };
}

function homeFiles(url: string) {
  return {
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    ".codex/config.toml": `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
# Otherwise a sandbox that is killed leaves an empty /tmp/.git.
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      model: { name: "gemini-2.5-pro" },
    }),
  };
}

function agentVariables(url: string) {
  const model = { cost: { input: 3, output: 15 }, limit: { context: 200_000, output: 8_000 } };
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: "dummy-key" },
    models: { first: model, second: model },
  };
  return {
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    SCRIPTED_KEY: "dummy-key",
    GEMINI_API_KEY: "dummy-key",
    GOOGLE_GEMINI_BASE_URL: url,
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: "scripted/first", provider: { scripted: provider } }),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    npm_config_offline: "true",
  };
}
