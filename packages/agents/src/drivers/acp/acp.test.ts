import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { NOTE } from "../../../test/call-agent.js";
import { newPlace, standIn } from "../../../test/stand-in.js";
import type { AgentRequest } from "../../index.js";
import { permits } from "./acp-permission.js";
import { presetOf } from "./acp-presets.js";

// No pinned program has these parts of the protocol, so the exchanges are written from its description.
const asked = (method: string) => ({ in: { method } });
const reply = (id: number, result: object) => ({ out: { jsonrpc: "2.0", id, result } });
const says = (text: string) => ({
  out: {
    method: "session/update",
    params: { sessionId: "s", update: { sessionUpdate: "agent_message_chunk", content: { text } } },
  },
});
const opening = (hello: object, session: object = {}) => [
  ...[asked("initialize"), reply(0, { protocolVersion: 1, ...hello })],
  ...[asked("session/new"), reply(1, { sessionId: "s", ...session })],
];
const STEERING = { _meta: { steering: { supported: true } } };
const END = { stopReason: "end_turn" };

async function steered(rest: object[]) {
  const { call, sent } = standIn({ driver: "acp" }, [
    ...opening(STEERING),
    asked("session/prompt"),
    says("Working."),
    asked("_session/steering"),
    ...rest,
  ]);
  const { outcome, addNote, received } = call();
  await vi.waitUntil(() => sent.length === 3, { timeout: 100_000 });
  addNote();
  return { ...(await outcome), received, methods: sent.slice(3).map(({ method }) => method) };
}

test.each([
  [{ inputTokens: 1000, cachedReadTokens: 400, outputTokens: 50, totalTokens: 1050 }],
  [{ inputTokens: 600, cachedReadTokens: 400, outputTokens: 50, totalTokens: 1050 }],
])("cached tokens count once in %j", async (usage) => {
  const { call } = standIn({ driver: "acp" }, [
    ...opening({}),
    asked("session/prompt"),
    reply(2, { ...END, usage }),
  ]);
  expect((await call().outcome).usage.inputTokens).toBe(1000);
});

test("gemini is left to retry a rate limit, but not a dead server", async () => {
  const { call, sent, started } = standIn({ driver: "gemini" }, [...opening({}), asked("never")]);
  const { outcome } = call();
  await vi.waitUntil(() => sent.length === 3, { timeout: 100_000 });
  const dead = "Attempt 3 failed. Retrying with backoff... Error: exception TypeError: fetch failed";
  const log = ["Attempt 3 failed with status 429.", dead].map((line) => `[2026-01-01] [WARN] ${line}\n`);
  writeFileSync(started[0]?.env?.GEMINI_DEBUG_LOG_FILE ?? "", log.join(""));
  expect((await outcome).failure).toEqual({ kind: "server", message: dead });
});

test("a note goes by the steering extension, with no cancel", async () => {
  expect(await steered([reply(3, { outcome: "injected" }), says(" Done."), reply(2, END)])).toMatchObject({
    answer: "Working. Done.",
    received: [NOTE.id],
    methods: ["_session/steering"],
  });
});

test("a note that the extension declines goes by cancel and prompt", async () => {
  const declined = [
    reply(3, { outcome: "promptRequired" }),
    asked("session/cancel"),
    reply(2, { stopReason: "cancelled" }),
  ];
  expect(await steered([...declined, asked("session/prompt"), says("Done."), reply(4, END)])).toMatchObject({
    answer: "Working.\n\nDone.",
    received: [NOTE.id],
  });
});

test("a note that the agent never takes up has no receipt", async () => {
  expect(await steered([{ exit: 1 }])).toMatchObject({ received: [], failure: { kind: "crash" } });
});

test("chooses the model, and a read-only mode that the agent offers", async () => {
  const { call, sent } = standIn({ driver: "acp", model: "large" }, [
    ...opening(
      {},
      {
        modes: { currentModeId: "code", availableModes: [{ id: "code" }, { id: "plan" }] },
        configOptions: [{ id: "m", category: "model" }],
      },
    ),
    ...[asked("session/set_config_option"), reply(2, {}), asked("session/set_mode"), reply(3, {})],
    ...[asked("session/prompt"), reply(4, { stopReason: "max_tokens" })],
  ]);
  expect((await call({ readOnly: true }).outcome).failure?.kind).toBe("context_overflow");
  expect(sent.slice(2, 4).map(({ params }) => params)).toEqual([
    { sessionId: "s", configId: "m", value: "large" },
    { sessionId: "s", modeId: "plan" },
  ]);
});

test("a setting that the agent refuses is named", async () => {
  const refusal = { out: { id: 2, error: { code: -32602, message: "No such mode" } } };
  const { call } = standIn({ driver: "acp", permissions: "bold" }, [
    ...opening({}),
    asked("session/set_mode"),
    refusal,
  ]);
  expect((await call().outcome).failure?.message).toBe('The agent refused the mode "bold": No such mode');
});

test("permits work in the folder and reading of inputs, and nothing else", () => {
  const { root } = newPlace();
  const request = {
    cwd: join(root, "repo"),
    inputDir: join(root, "inputs"),
    readOnly: false,
  } as AgentRequest;
  mkdirSync(request.inputDir);
  symlinkSync(request.inputDir, join(request.cwd, "link"));
  const edits = ["new/file.txt", "../inputs/a", "link/a", "../repo-2/a"].map((path) =>
    permits("edit", [path], request),
  );
  expect(edits).toEqual([true, false, false, false]);
  expect(permits("switch_mode", [], request)).toBe(false);
  const readOnly = { ...request, readOnly: true };
  expect([permits("read", ["../inputs/a"], readOnly), permits("execute", [], readOnly)]).toEqual([
    true,
    false,
  ]);
});

test("opencode's read-only rules keep what the person forbids", () => {
  vi.stubEnv("OPENCODE_PERMISSION", '{"bash":"allow","webfetch":"deny"}');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(presetOf({ driver: "opencode" }, { readOnly: true } as AgentRequest).env).toEqual({
    OPENCODE_PERMISSION: '{"webfetch":"deny","edit":"deny","bash":"deny","task":"deny"}',
  });
});
