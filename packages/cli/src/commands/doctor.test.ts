import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, refusal, scriptedModel } from "../../test/desk.js";

test("a sound set-up is reported with its versions, and its model is really asked", async () => {
  const { correx, write, root } = await desk();
  const server = await scriptedModel("ready", "small");
  await write(join(root, "bin/codex"), "#!/bin/sh\necho codex-cli 9.8.7\n");
  await write("correx.toml", `checks = ["true"]\n${server.table}`);

  const { code, out } = await correx("doctor");

  expect(out).toMatch(
    /git version[\s\S]*Test <test@example.invalid>[\s\S]*correx.toml[\s\S]*codex 9.8.7 at[\s\S]*network_access=true[\s\S]*small answered[\s\S]*holds 0 runs/,
  );
  expect([code, server.requests.length, out.includes("warning")]).toEqual([0, 1, false]);
});

test("doctor and run say which account pays for Claude Code, and refuse one that is too old", async () => {
  const { correx, start, write, root } = await desk();
  const claude = (version: string) =>
    write(
      join(root, "bin/claude"),
      `#!/bin/sh
[ "$1" = --version ] && echo ${version} && exit
echo '{"loggedIn":true,"authMethod":"claude.ai","apiKeySource":"'\${ANTHROPIC_API_KEY:+ANTHROPIC_API_KEY}'"}'`,
    );
  const run = ["run", "Write", "--agent", "claude", "--setup", "false"];
  await claude("2.1.259");
  for (const args of [["doctor"], run]) {
    const said = async (env: Record<string, string>) => JSON.stringify(await start(args, { env }).done);
    expect(await said({ CORREX_ANTHROPIC_API_KEY: "key" })).toContain("claude uses your Claude subscription");
    expect(await said({ ANTHROPIC_API_KEY: "key" })).toMatch(
      /claude bills the API account.*unset ANTHROPIC_API_KEY/,
    );
  }

  await claude("2.1.258");
  const needed = /2\.1\.258 is too old: Correx needs claude 2\.1\.259 or later\.\s+Install it/;
  expect(await correx("doctor")).toMatchObject({ code: 1, out: expect.stringMatching(needed) });
  expect(await correx(...run)).toEqual(refusal(2, needed));
});

test("each fault comes with a fix, and the exit code is 1", async () => {
  const { correx, write, json, root, git, env, start } = await desk();
  await correx("list");
  await chmod(env.CORREX_HOME, 0o755);
  git("config --unset user.email");
  git("config user.useConfigOnly true");
  await write(join(root, "bin/gemini"), "#!/bin/sh\nexit 7\n");
  await write("correx.toml", 'roles.default = "claude"\n[[models]]\nprovider = "anthropic"\nmodel = "m"');

  const { ok, findings } = await json("doctor");
  expect(ok).toBe(false);
  expect(findings.filter(({ level }) => level !== "ok").map(({ text, fix }) => `${text} ${fix}`)).toEqual(
    [
      /user\.email/,
      /no checks/,
      /claude .*npm install -g/,
      /gemini.*--version failed/,
      /CORREX_ANTHROPIC_API_KEY/,
      /chmod 700/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );

  await write("correx.toml", 'roles.default = "cluade"');
  expect(await correx("doctor")).toMatchObject({
    code: 1,
    out: expect.stringMatching(/fault +settings .*roles.default.*Did you mean "claude"/),
  });
  const bare = await start(["doctor"], { env: { PATH: root, CORREX_HOME: "README.md" } }).done;
  expect(bare.out).toMatch(/fault +git [\s\S]*fault +agent [\s\S]*fault +store /);
});
