import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderAt, temporaryFolder } from "../../test/folders.js";
import { runPaths } from "../../test/handler-context.js";
import { BARE_SANDBOX } from "../core/contract/run-spec.js";
import type { Purpose } from "../handlers/pipeline-context.js";
import { isWithin, policyFor } from "./policy.js";

const CODEX: Purpose = { kind: "agent", agent: { driver: "codex" } };
const LOGIN = '{"tokens":{"access_token":"old","account_id":"mine"}}';

function machine() {
  const root = temporaryFolder();
  const { write, read } = folderAt(root);
  write({
    ".codex/auth.json": LOGIN,
    ".codex/config.toml": 'base_url = "http://localhost:11434/v1"\nenv_key = "MY_KEY"',
    ".docker/config.json": "",
    ".docker/bin/docker": "",
  });
  utimesSync(join(root, ".codex/auth.json"), 1000, 1000);
  const env = {
    HOME: root,
    PATH: `${root}/.docker/bin:${root}`,
    MY_KEY: "a",
    OPENAI_API_KEY: "b",
    GH_TOKEN: "c",
    GH_HOST: "d",
  };
  const site = { paths: runPaths(`${root}/state/run`), home: `${root}/state`, env };
  const policy = (purpose: Purpose, settings = BARE_SANDBOX) =>
    policyFor({ ...site, settings, repository: `${root}/repo`, gitDir: `${root}/repo/.git` }, purpose, {
      command: ["x"],
      cwd: root,
    });
  return { root, policy, read };
}

test("an agent gets its vendor, its own server and their keys, and a check gets none of them", () => {
  const { policy } = machine();
  const [agent, check] = [policy(CODEX), policy({ kind: "check" })];
  expect(agent.hosts).toEqual(expect.arrayContaining(["api.openai.com", "localhost:11434", "pypi.org"]));
  expect(agent.hosts).not.toContain("api.anthropic.com");
  expect([agent.env.MY_KEY, agent.env.OPENAI_API_KEY, agent.env.GH_TOKEN]).toEqual(["a", "b", undefined]);
  expect([check.hosts, check.env.MY_KEY, check.env.OPENAI_API_KEY]).toEqual([[], undefined, undefined]);
  expect([...check.read, ...check.write]).not.toContain(agent.env.CODEX_HOME);
});

test("no setting lets GitHub's token in", () => {
  const { env } = machine().policy(CODEX, { ...BARE_SANDBOX, env: ["GH_*", "GH_TOKEN"] });
  expect([env.GH_HOST, env.GH_TOKEN]).toEqual(["d", undefined]);
});

test("a folder on PATH can be read, but not the login beside it, nor the home folder for being on PATH", () => {
  const { root, policy } = machine();
  const reads = (path: string) =>
    policy({ kind: "check" }).read.some((folder) => isWithin(join(root, path), folder));
  expect([reads(".docker/bin/docker"), reads(".docker/config.json")]).toEqual([true, false]);
});

test("a hooks folder that an agent has turned into a link opens nothing", () => {
  const { root, policy } = machine();
  const hooks = join(root, "state/run/worktree/hooks");
  mkdirSync(dirname(hooks), { recursive: true });
  symlinkSync(join(root, ".docker"), hooks);
  expect(policy({ kind: "hook", read: [hooks] }).read).not.toContain(join(root, ".docker"));
});

test.each([
  ["renewed tokens go back", LOGIN.replace("old", "new"), true],
  ["another account does not", LOGIN.replace("mine", "theirs"), false],
  ["a new field does not", LOGIN.replace("{", '{"command":"x",'), false],
  ["half a file does not", "{", false],
])("of an agent's login, %s", (_, written, returned) => {
  const { policy, read } = machine();
  const { env, release } = policy(CODEX);
  writeFileSync(`${env.CODEX_HOME}/auth.json`, written);
  release();
  expect(read(".codex/auth.json")).toBe(returned ? written : LOGIN);
  expect(existsSync(`${env.CODEX_HOME}/auth.json`)).toBe(false);
});

test("a link that an agent leaves in a setting's place is not written through", () => {
  const { root, policy, read } = machine();
  const copy = `${policy(CODEX).env.CODEX_HOME}/config.toml`;
  rmSync(copy);
  symlinkSync(join(root, ".docker/config.json"), copy);
  policy(CODEX);
  expect([read(".docker/config.json"), readFileSync(copy, "utf8")]).toEqual(["", read(".codex/config.toml")]);
});
