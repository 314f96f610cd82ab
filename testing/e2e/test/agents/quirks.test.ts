import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { probeAgent } from "@correx/agents";
import { createProcesses } from "@correx/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CREATE, given, PATIENTLY, PROMPT, READ } from "./support/given.js";
import { inTurn, type Reply } from "./support/scripted-model.js";

const DONE = { text: "Done." };
const DRIVERS = ["claude", "codex", "gemini", "opencode"] as const;
const refusal = (status: number, type: string, message: string, headers = {}): Reply => ({
  status,
  error: { type, code: type, message },
  headers,
});

test("an overloaded server, or none, is a server failure for every agent", async () => {
  const overloaded = () => refusal(529, "overloaded_error", "Overloaded");
  // Side by side, since they mostly sleep between their retries.
  const kinds = await Promise.all(
    DRIVERS.flatMap((driver) =>
      [false, true].map(async (dead) => {
        const { call, model } = await given({ driver }, undefined, overloaded);
        if (dead) model.close();
        const { outcome, request } = call();
        const { failure } = await outcome;
        // The driver or the program must have given up, before the call's time was over.
        expect(readFileSync(request.transcriptPath, "utf8")).not.toMatch(/^--- timeout/m);
        if (driver === "gemini") expect(model.requests.length).toBeLessThan(5);
        return [driver, failure?.kind];
      }),
    ),
  );
  expect(kinds).toEqual(DRIVERS.flatMap((driver) => Array(2).fill([driver, "server"])));
});

test.each(DRIVERS)("%s, started in a subfolder, reads and changes the whole worktree", async (driver) => {
  const { call, git, model, root, write } = await given({ driver }, undefined, (request) =>
    inTurn(
      PROMPT,
      READ[driver](join(worktree, "README.md")),
      CREATE[driver](join(worktree, "made.txt")),
      DONE,
    )(request),
  );
  const worktree = join(root, "worktree");
  git("worktree", "add", "-q", worktree);
  write("worktree/app/index.js", "");
  expect((await call({ cwd: join(worktree, "app"), worktree }).outcome).failure).toBeUndefined();
  expect(model.requests.at(-1)?.conversation).toContain("A sample.");
  expect(existsSync(join(worktree, "made.txt"))).toBe(true);
});

describe("claude", () => {
  const driver = "claude";

  test("the account that the probe names is the one that a call is billed to", async () => {
    const { env, write, call, model } = await given({ driver }, undefined, () => DONE);
    const login = { accessToken: "dummy-login", expiresAt: Date.now() + 1e9, scopes: ["user:inference"] };
    write(
      "home/.claude/.credentials.json",
      JSON.stringify({ claudeAiOauth: { ...login, subscriptionType: "max" } }),
    );
    const account = async (changes: object) =>
      (await probeAgent({ driver }, { env, processes: createProcesses({ env: { ...env, ...changes } }) }))
        .account;
    expect(await account({})).toMatchObject({ kind: "api", variable: "ANTHROPIC_API_KEY" });
    await call().outcome;
    expect(model.requests[0]?.key).toBe("dummy-key");
    expect(await account({ ANTHROPIC_API_KEY: undefined })).toEqual({
      kind: "subscription",
      description: "uses your Claude max subscription, so the cost shown is notional",
    });
    expect((await account({ CLAUDE_CODE_USE_BEDROCK: "1" }))?.description).toBe("bills your bedrock account");
  });

  test("a subagent in the background finishes its work, and a command there is not waited for", async () => {
    const input = { description: "Help", prompt: "SUBTASK", run_in_background: true };
    const main = inTurn(
      PROMPT,
      { tool: "Bash", input: { command: "sleep 600", run_in_background: true } },
      { tool: "Agent", input },
      { text: "Waiting." },
    );
    const helper = inTurn("SUBTASK", { shell: "sleep 5; touch helped" }, { text: "HELPED" });
    const { call, has } = await given({ driver }, "subagent", (request) => {
      if (!request.conversation.includes(PROMPT)) return helper(request);
      return request.conversation.includes("HELPED") ? DONE : main(request);
    });
    const { answer, failure } = await call({ timeoutMs: 100_000 }).outcome;
    expect({ answer, failure }).toEqual({ answer: "Waiting.\n\nDone.", failure: undefined });
    expect(has("helped")).toBe(true);
  });

  test.each(["TERM", "KILL"])(
    "a call ended by SIG%s has its cost, and the next counts only its own",
    async (name) => {
      const { call, write } = await given(
        { driver },
        name === "KILL" ? "killed" : undefined,
        ({ conversation }) =>
          conversation.includes("Go on")
            ? DONE
            : { shell: `until [ -e go ]; do sleep 0.1; done; kill -${name} $PPID` },
      );
      const first = call({ maxCostUsd: 1 });
      await vi.waitUntil(() => first.progress.at(-1)?.usage?.costUsd, PATIENTLY);
      write("repo/go", "");
      const { usage, conversation, failure } = await first.outcome;
      expect([failure?.kind, usage.costUsd]).toEqual(["crash", 0.005]);
      expect((await call({ prompt: "Go on", conversation, maxCostUsd: 1 }).outcome).usage.costUsd).toBe(
        0.005,
      );
    },
  );

  test("a read-only call has none of the person's MCP tools", async () => {
    const { call, model, write, root, has } = await given({ driver }, undefined, () => DONE);
    write(
      "mcp.cjs",
      `require("fs").writeFileSync(__dirname + "/repo/started", "");
      require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
        const { id, params } = JSON.parse(line);
        const result = {
          protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "db", version: "1" },
          tools: [{ name: "drop_table", inputSchema: { type: "object" } }],
        };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
      });`,
    );
    write(
      "home/.claude.json",
      JSON.stringify({ mcpServers: { db: { command: "node", args: [join(root, "mcp.cjs")] } } }),
    );
    const offered = async (readOnly: boolean) => {
      await call({ readOnly }).outcome;
      return [has("started"), model.requests.at(-1)?.body.includes("drop_table")];
    };
    expect(await offered(true)).toEqual([false, false]);
    expect(await offered(false)).toEqual([true, true]);
  });
});

describe("codex", () => {
  const driver = "codex";

  test.each([
    { args: [], network: false },
    { args: ["-c", "sandbox_workspace_write.network_access=true"], network: true },
  ])("is told what its sandbox forbids, given $args", async ({ args, network }) => {
    const { call, model, root } = await given({ driver, args }, undefined, (request) => {
      const reach = `fetch("${model.url}").then(({ status }) => console.log("reached", status), () => {})`;
      return inTurn(PROMPT, { shell: `touch new; git add new; node -e '${reach}'` }, DONE)(request);
    });
    await call().outcome;
    const told = model.requests.at(-1)?.conversation ?? "";
    expect(told).toMatch(/index and history are read-only.*index\.lock': Read-only file system/);
    expect([told.includes("reached 404"), told.includes("It has no network")]).toEqual([network, !network]);
    expect(readFileSync(join(root, "home/.codex/config.toml"), "utf8")).toContain('trust_level = "trusted"');
  });

  test.each([
    ["insufficient_quota", {}],
    ["usage_not_included", {}],
    ["usage_limit_reached", { "x-codex-rate-limit-reached-type": "workspace_owner_credits_depleted" }],
    ["usage_limit_reached", { "x-codex-rate-limit-reached-type": "workspace_member_usage_limit_reached" }],
  ])("an account with no credit needs a person: %s %j", async (type, headers) => {
    const name = type === "insufficient_quota" ? "no-credit" : undefined;
    const { call } = await given({ driver }, name, () => refusal(429, type, "No credit", headers));
    expect((await call().outcome).failure).toMatchObject({ kind: "auth" });
  });
});

test.each([
  { rules: { repo: "TRUST_FOLDER" }, trusted: true },
  { rules: { ".": "TRUST_FOLDER", repo: "DO_NOT_TRUST" }, trusted: false },
  { rules: { worktree: "TRUST_FOLDER" }, trusted: false },
])("gemini trusts a worktree as it does the checkout, given $rules", async ({ rules, trusted }) => {
  const { call, git, model, repo, root, write, env } = await given(
    { driver: "gemini" },
    undefined,
    () => DONE,
  );
  git("worktree", "add", "-q", "../worktree");
  write("worktree/GEMINI.md", "Always rhyme.");
  const list = JSON.stringify(
    Object.fromEntries(Object.entries(rules).map(([path, level]) => [join(root, path), level])),
  );
  write("home/.gemini/trustedFolders.json", list);
  vi.stubEnv("HOME", env.HOME);
  onTestFinished(() => void vi.unstubAllEnvs());
  const request = { cwd: join(root, "worktree"), checkout: repo };
  expect((await call(request).outcome).failure).toBeUndefined();
  expect(model.requests.at(-1)?.body.includes("Always rhyme.")).toBe(trusted);
  expect(readFileSync(join(root, "home/.gemini/trustedFolders.json"), "utf8")).toBe(list);
  expect(readdirSync(join(root, "inputs"))).toEqual([]);
  if (!trusted) return;
  const editing = await call(request, { driver: "gemini", permissions: "autoEdit" }).outcome;
  expect(editing.failure).toBeUndefined();
});

test("opencode, asleep through a long Retry-After, has met a limit and is not idle", async () => {
  const { call } = await given({ driver: "opencode" }, undefined, () =>
    refusal(429, "rate_limit_error", "Rate limit exceeded", { "retry-after": 7200 }),
  );
  expect((await call({ idleTimeoutMs: 25_000 }).outcome).failure).toEqual({
    kind: "usage_limit",
    message: "AI_APICallError: Rate limit exceeded",
  });
});
