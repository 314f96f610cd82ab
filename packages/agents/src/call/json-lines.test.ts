import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines } from "./json-lines.js";

function read(pieces: Iterable<string>) {
  const messages: unknown[] = [];
  const take = jsonLines((message) => messages.push(message));
  for (const piece of pieces) take(piece);
  return messages;
}

test("messages come whole however the stream is cut, among noise, colours and CRLF", () => {
  const line = fc.record({
    message: fc.dictionary(fc.constantFrom("a", "b"), fc.string({ unit: "grapheme" })),
    before: fc.constantFrom("", "Loading...\n", "{broken}\n", "[1]\n", "\ufeff", "\x1b[0m"),
    end: fc.constantFrom("\n", "\r\n"),
  });
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 50 }), (lines, size) => {
      const stream = lines.map(({ message, before, end }) => before + JSON.stringify(message) + end).join("");
      expect(read(stream.match(new RegExp(`.{1,${size}}`, "gs")) ?? [])).toEqual(
        lines.map(({ message }) => message),
      );
    }),
    { seed: 8, numRuns: 300 },
  );
});

test("a line longer than any string can be is dropped, and the next is read", () => {
  const pieces = ['{"a":"', ...Array(10_000).fill("x".repeat(65_536)), '"}\n{"b":1}\n'];
  expect(read(pieces)).toEqual([{ b: 1 }]);
});
