import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newcomer } from "../packages/newcomer.js";
import { scratchRepository } from "./scratch-repository.js";

test("`npm start` in a clone on Node 24 runs the demo without building SQLite's driver", {
  timeout: 900_000,
}, async () => {
  const person = newcomer();
  const cwd = await scratchRepository(person);
  const { stdout, stderr } = await person.run("npm", ["start"], { cwd });
  expect(stdout + stderr).toContain("correx/");
  const driver = readdirSync(join(cwd, "packages/events/node_modules/better-sqlite3"));
  expect(driver).toContain("binding.gyp");
  expect(driver).not.toContain("build");
});
