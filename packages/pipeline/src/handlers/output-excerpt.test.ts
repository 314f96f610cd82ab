import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf, OutputExcerpt } from "./output-excerpt.js";

const NAME = "rounds half a cent up";

/** A recorded output, in which `<N lines>` stands for that many lines like `passing`. */
function recorded(tool: string, passing: string): string {
  const text = readFileSync(new URL(`../../test/check-outputs/${tool}.txt`, import.meta.url), "utf8");
  return text.replace(/^<(\d+) lines>\n/gm, (_, count) => `${passing}\n`.repeat(Number(count)));
}

test.each([
  ["node-tap", "ok 7 - reports an error when payment 7 FAILED", [`not ok 300 - ${NAME}`, "+   cents: 149"]],
  ["node-spec", "✔ reports an error when payment 7 failed (0.1ms)", [`✖ ${NAME}`, "+   cents: 149"]],
  ["tape", "# reports an error when payment 7 failed", [`# ${NAME}\nnot ok`, "actual:   149"]],
  ["jest", "  ✓ reports an error when payment 7 failed", [`● ${NAME}`, '+   "cents": 149', "a.test.js:300"]],
  ["vitest", " ✓ a.test.js > reports an error 0ms", [NAME, "expected { cents: 149 } to deeply equal"]],
  [
    "eslint",
    "  2:5  warning  'b' is assigned a value but never used",
    ["/f200.js", "'roundCents' is not defined"],
  ],
  ["cargo", "test reports_error_7 ... ok", ["---- b_rounds_half_a_cent_up", "left: 149\n right: 150"]],
])("the failure in the output of %s survives, also with more output after it", (tool, passing, wanted) => {
  const output = recorded(tool, passing);
  for (const excerpt of [
    excerptOf(output),
    excerptOf(output + "Error: a test logged this\n".repeat(2_000)),
  ]) {
    for (const text of wanted) expect(excerpt).toContain(text);
    expect(excerpt).toMatch(/\n\[… [\d,]+ lines left out …\]\n/);
    expect(excerpt.length).toBeLessThanOrEqual(8_000);
  }
});

test("a short output is kept whole, as plain text", () => {
  const long = "x".repeat(7_000);
  expect(excerptOf(`\x1b[31mOne\x1b[0m\r\n\n${long}\n`)).toBe(`One\n\n${long}`);
});

test("an endless line keeps its two ends", () => {
  const excerpt = new OutputExcerpt();
  for (const piece of ["Start", ...Array(200).fill("😀".repeat(5_000)), "End"]) excerpt.add(piece);
  expect(excerpt.text()).toMatch(/^Start(?:😀)+\[… part of the line left out …\](?:😀)+End$/u);
});

test("any output is bounded, ends as it did, has every line kept or counted, and may come in any pieces", () => {
  const line = fc.constantFrom(
    "not ok 1",
    "ok 2",
    "Error: x",
    "  at f (a.js:1:1)",
    "a.js",
    "  1:1  error  x",
    "y".repeat(390),
    "z",
  );
  const runs = fc.array(fc.tuple(line, fc.integer({ min: 1, max: 60 })), { maxLength: 80, size: "max" });
  fc.assert(
    fc.property(runs, fc.integer({ min: 5, max: 5_000 }), (parts, size) => {
      const lines = ["First", ...parts.flatMap(([text, count]) => Array(count).fill(text)), "Last"];
      const output = lines.join("\n");
      const excerpt = new OutputExcerpt();
      for (let at = 0; at < output.length; at += size) excerpt.add(output.slice(at, at + size));
      const text = excerpt.text();
      expect(text).toBe(excerptOf(output));
      expect(text).toMatch(/^First\n.{0,7990}Last$/s);
      const counts = text.split("\n").map((kept) => /^\[… ([\d,]+) /.exec(kept)?.[1]?.replace(",", "") ?? 1);
      expect(counts.reduce((sum: number, count) => sum + Number(count), 0)).toBe(lines.length);
    }),
    { seed: 1, numRuns: 100 },
  );
});
