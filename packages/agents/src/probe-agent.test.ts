import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newPlace } from "../test/stand-in.js";
import { findAgentProgram, probeAgent } from "./index.js";

function withPrograms(scripts: Record<string, string>) {
  const place = newPlace();
  const env = { PATH: join(place.root, "bin") };
  mkdirSync(env.PATH);
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(env.PATH, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  return { ...place, env };
}

test("tells the version, a fault, or how to install", async () => {
  const options = withPrograms({
    claude: "echo '2.10.0 (Claude Code)'",
    gemini: "echo needs a newer Node >&2; exit 1",
  });
  expect(await probeAgent({ driver: "claude" }, options)).toMatchObject({
    found: true,
    version: "2.10.0",
    problem: null,
    reportsCost: true,
  });
  expect((await probeAgent({ driver: "gemini" }, options)).problem).toContain("needs a newer Node");
  expect(await probeAgent({ driver: "codex" }, options)).toMatchObject({
    found: false,
    installHint: "Install it with: npm install -g @openai/codex",
    reportsCost: false,
  });
});

test("an old Claude Code is a problem, and is asked nothing more", async () => {
  const options = withPrograms({ claude: "echo '2.1.99 (Claude Code)'" });
  expect(await probeAgent({ driver: "claude" }, options)).toMatchObject({
    tooOld: true,
    problem: "version 2.1.99 is too old: Correx needs claude 2.1.259 or later.",
  });
  expect(options.started).toHaveLength(1);
});

test.each([
  [{ authMethod: "api_key", apiKeySource: "ANTHROPIC_API_KEY" }, "api", /API account.*ANTHROPIC_API_KEY/],
  [{ authMethod: "api_key_helper", apiKeySource: "apiKeyHelper" }, "api", /apiKeyHelper/],
  [{ authMethod: "third_party", apiProvider: "vertex", apiKeySource: "ANTHROPIC_API_KEY" }, "api", /vertex/],
  [
    { authMethod: "claude.ai", subscriptionType: "pro\x1b" },
    "subscription",
    /Claude pro subscription.*notional/,
  ],
  [{ authMethod: "oauth_token" }, "token", /token/],
])("Claude Code's status %j tells who pays", async (status, kind, words) => {
  const json = JSON.stringify({ loggedIn: true, ...status });
  const options = withPrograms({ claude: `[ $1 = auth ] && printf %s '${json}' || echo 2.1.259` });
  const { account } = await probeAgent({ driver: "claude" }, options);
  expect(account).toMatchObject({ kind, description: expect.stringMatching(words) });
});

test("a person's own command is found but never run", async () => {
  const options = withPrograms({ mine: "" });
  expect(await probeAgent({ driver: "cmd", command: ["mine"] }, options)).toMatchObject({
    found: true,
    version: null,
  });
  expect(options.started).toEqual([]);
  expect(findAgentProgram({ driver: "cmd", command: [options.root] }, options)).toBeUndefined();
});
