import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { span } from "./row.js";
import { paintRow } from "./screen.js";

test("a row keeps its right part at the edge, and its left part gives way", () => {
  const row = { left: [span(" ▸ ", "cyan"), span("日本語 title")], right: [span("  review")] };
  expect(paintRow(row, 26, false)).toBe(" ▸ 日本語 title     review");
  expect(paintRow(row, 17, false)).toBe(" ▸ 日本…   review");
  expect(paintRow({ left: [span("a ", "bold")], ruled: true }, 4, true)).toBe(
    "\x1b[1ma \x1b[0m\x1b[2m──\x1b[0m",
  );
});

test("a painted row is never wider than the terminal", () => {
  const spans = fc.array(
    fc.string({ unit: fc.constantFrom("a", " ", "語", "👍🏽", "é") }).map((text) => span(text)),
  );
  const row = fc.record({ left: spans, right: spans, ruled: fc.boolean() });
  fc.assert(
    fc.property(row, fc.integer({ min: 1, max: 40 }), (row, columns) => {
      expect(stringWidth(paintRow(row, columns, true))).toBeLessThanOrEqual(columns);
    }),
    { seed: 3, numRuns: 100 },
  );
});
