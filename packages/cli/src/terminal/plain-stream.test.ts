import fc from "fast-check";
import { expect, test } from "vitest";
import { PlainStream } from "./plain-stream.js";

const LOUD = "a\x1b[1;31mb\x1b]0;title\x07c\x1b]8;;x\x1b\\d\r\ne\x9b2Jf😀\x1b(Bg";

function through(pieces: string[]) {
  const stream = new PlainStream();
  return [...pieces.map((piece) => stream.push(piece)), stream.end()];
}

test("escapes are removed wherever the pieces are cut", () => {
  const cuts = fc.uniqueArray(fc.nat(LOUD.length)).map((all) => all.sort((one, other) => one - other));
  fc.assert(
    fc.property(cuts, (at) => {
      const shown = through([0, ...at].map((from, index) => LOUD.slice(from, at[index])));
      expect(shown.join("")).toBe("abcd\nef😀g");
      for (const piece of shown) expect(piece).not.toMatch(/\p{Cs}/u);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("an escape that never ends holds back a bounded amount", () => {
  const shown = through(["\x1b]", ...Array.from({ length: 50 }, () => "x".repeat(100))]);
  expect(shown.at(-2)).toBe("x".repeat(100));
  expect(shown.join("")).toBe("x".repeat(5000));
});
