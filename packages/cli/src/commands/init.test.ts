import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, refusal } from "../../test/desk.js";

test("init writes at the top of the checkout, says what it detected, and never overwrites", async () => {
  const { correx, write, repo } = await desk();
  await write("go.mod", "module example");
  await write("deep/er.go", "");

  expect((await correx("init", "--repo", "deep")).out).toMatch(
    /repo\/correx.toml, for Go\.\n +Set-up +go mod download/,
  );
  await write("correx.toml", "# Mine");
  expect(await correx("init")).toEqual(refusal(1, /already exists/));
  expect(await readFile(join(repo, "correx.toml"), "utf8")).toBe("# Mine");
});

test("init suggests copying the .env files that git ignores, and leaves that switched off", async () => {
  const { correx, write, repo } = await desk();
  await write(".gitignore", ".env\n.env.local\nnode_modules/\n");
  for (const path of [".env", ".env.example", "web/.env.local", "web/app.js", "node_modules/a/.env"])
    await write(path, "");

  expect((await correx("init")).out).toContain("Git ignores .env, web/.env.local. If");
  expect(await readFile(join(repo, "correx.toml"), "utf8")).toContain(
    '\n# copy = [".env", "web/.env.local"]\n',
  );
});
