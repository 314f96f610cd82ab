import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root, scratchCopy } from "./scratch-copy.js";

const gate = ["vitest", "run", "--coverage"] as const;
const functions = (count: number) =>
  Array.from(
    { length: count },
    (_, n) => `export function f${n}(x: number): number {\n  return x > ${n} ? 1 : 0;\n}\n`,
  ).join("");

it("fails the package that gets an untested file, however small, and no other", async () => {
  const copy = scratchCopy("packages/router", "testing/deterministic");
  copy.write("testing/deterministic/src/untested.ts", functions(1));
  const failed = await copy.run("testing/deterministic", ...gate);
  expect(failed.all).toContain("No test runs any code of src/untested.ts");
  expect(failed.all).not.toContain("FAIL");
  expect(failed.exitCode).toBe(1);
  const other = await copy.run("packages/router", ...gate);
  expect(other.exitCode, other.all).toBe(0);
});

it("fails a package under 70% of lines, branches, functions or statements", async () => {
  const copy = scratchCopy("testing/deterministic");
  copy.write("testing/deterministic/src/barely.ts", functions(1000));
  copy.write(
    "testing/deterministic/src/barely.test.ts",
    'import { expect, it } from "vitest";\nimport { f0 } from "./barely.js";\nit("runs", () => expect(f0(1)).toBe(1));\n',
  );
  const { all, exitCode } = await copy.run("testing/deterministic", ...gate);
  for (const measure of ["lines", "branches", "functions", "statements"])
    expect(all).toMatch(new RegExp(`Coverage for ${measure} .* does not meet global threshold \\(70%\\)`));
  expect(exitCode).toBe(1);
});

it("is in the test script of every published package", () => {
  const folders = ["packages", "testing"].flatMap((top) =>
    readdirSync(join(root, top)).map((name) => join(root, top, name)),
  );
  const published = folders
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }))
    .filter((manifest) => !manifest.private);
  expect(published.length).toBeGreaterThanOrEqual(9);
  for (const { folder, scripts } of published) {
    expect(scripts.test, folder).toBe(gate.join(" "));
    expect(readFileSync(join(folder, "vitest.config.ts"), "utf8"), folder).toContain("packageTests");
  }
});
