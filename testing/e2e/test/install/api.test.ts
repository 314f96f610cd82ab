import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newcomer } from "../packages/newcomer.js";
import { builtCopy } from "./built-copy.js";

test("the API check notices a changed field, a type that is only reached and a lost flag, but no private change", async () => {
  const person = newcomer();
  const cwd = await builtCopy(person);
  const api = (...args: string[]) => person.run("node", ["tools/release/api.mjs", ...args], { cwd });
  const append = (file: string, text: string) => writeFileSync(join(cwd, file), text, { flag: "a" });
  const change = (file: string, from: string, to: string) =>
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), "utf8").replace(from, to));

  append("packages/workspace/dist/index.d.ts", 'export { sample } from "./sample.js";');
  const sample = "packages/workspace/dist/sample.d.ts";
  append(sample, "interface Reached {\n    size: number;\n}\n/** Old words. */\n");
  append(sample, "export declare function sample(options: {\n    limit?: number;\n}): Reached;\n");
  append(sample, "export declare const internal: 1;\nexport {};\n");
  await api();

  change(sample, "size: number", "size: string");
  change(sample, "limit?", "limit");
  change(sample, "Old words", "New words");
  change(sample, "internal: 1", "internal: 2");
  append(
    "packages/cli/dist/catalog/catalog.js",
    '\nimport { CATALOG as own } from "./catalog.js";\ndelete Object.values(own)[0][0].flags["--json"];\n',
  );
  const { exitCode, stdout, stderr } = await api("--check").catch((error) => error);

  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: expect.stringContaining("npm run api") });
  expect(stdout.match(/^[-+] .*/gm).map((line: string) => line.replace(/ +/, " "))).toEqual([
    "- --json",
    "- size: number;",
    "+ size: string;",
    "- limit?: number;",
    "+ limit: number;",
  ]);
});
