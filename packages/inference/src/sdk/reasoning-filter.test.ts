import fc from "fast-check";
import { expect, it } from "vitest";
import { ReasoningFilter } from "./reasoning-filter.js";

function filtered(pieces: Iterable<string>) {
  let given = "";
  const filter = new ReasoningFilter((piece) => {
    given += piece;
  }, false);
  for (const piece of pieces) filter.push(piece);
  filter.end();
  return { text: filter.text, given };
}

it.each([
  ["\n<think>\na\n</think>\n\nb", "b"],
  ["<think>a</think> <think>a</think>b", "b"],
  ["</think>b", "b"],
  ["<think>a</think>b<think></think>c", "bc"],
  ["a</think>b<think>more, and `x`</think>c<think>a</think>", "bc"],
  ["<think>a</think>Write `<think>x</think>` so", "Write `<think>x</think>` so"],
  ["<think>a</think>```\n<think>x</think>\n```<think>a</think>b", "```\n<think>x</think>\n```b"],
  ["<think>a</think>The <think> tag opens it", "The <think> tag opens it"],
  ["use `x`</think>b", "b"],
  ["use `x`</think>", ""],
  ["<think>never closed</thi", ""],
  ["<think>a</think>Strip </think> first", "Strip </think> first"],
  ["Strip `</think>` first", "Strip `</think>` first"],
  ["It wraps <think>thoughts</think> so", "It wraps <think>thoughts</think> so"],
  ["<thinker> a < b <", "<thinker> a < b <"],
  ["<thi", "<thi"],
])("makes %j into %j, whole or a character at a time", (reply, text) => {
  expect(filtered([reply])).toEqual({ text, given: text });
  expect(filtered(reply)).toEqual({ text, given: text });
});

it("gives the same text however a reply is split", () => {
  const fragment = fc.constantFrom("<think>", "</think>", "<", "</", "think>", "`", "a", " ", "\n", "好");
  fc.assert(
    fc.property(fc.array(fragment, { maxLength: 12 }), (fragments) => {
      const { text } = filtered([fragments.join("")]);
      expect(filtered(fragments)).toEqual({ text, given: text });
      expect(filtered(fragments.join(""))).toEqual({ text, given: text });
    }),
    { seed: 1, numRuns: 3000 },
  );
});
