import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText } from "./plain-text.js";

test.each([
  ["\x1b[1;31mred\x1b[0m", "red"],
  ["\x1b]0;title\x07text", "text"],
  ["\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\", "link"],
  ["\x9b2Ja\x1bcb\x1b(Bc", "abc"],
  ["a\r\nb\rc\td\x00\x08\u202e", "a\nb\nc\td"],
  ["\x1b]never ended\nnext", "never ended\nnext"],
  ["naïve 日本語 👩‍💻", "naïve 日本語 👩‍💻"],
])("%j becomes %j", (text, plain) => {
  expect(plainText(text)).toBe(plain);
});

test("no control character survives, however they are nested", () => {
  const unit = fc.constantFrom(..."\x1b[]\\\x07\x9b\x9d\x9c\r\n0;mP ");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
      expect(plainText(text)).toMatch(/^[ -~\n]*$/);
    }),
    { seed: 11, numRuns: 2000 },
  );
});

test("megabytes of unfinished escapes do not stall it", () => {
  expect(plainText("\x1b]\x9d".repeat(1_000_000))).toBe("");
});
