import { expect, test } from "vitest";
import { OpenProposals } from "./open-proposals.js";

const skip = (step: number) => ({
  operation: "skip",
  input: { step },
  question: `Skip ${step}?`,
  afterCode: false,
});

test("proposals are taken one at a time, and a line that is neither yes nor no drops the rest", () => {
  const proposals = new OpenProposals();
  proposals.offer([1, 2, 3, 4].map(skip));
  expect(proposals.question).toBe("Skip 1? (y/n)");
  expect(proposals.reply(" YES ")).toEqual(skip(1));
  expect(proposals.reply("")).toBe("declined");
  expect(proposals.reply("yes, but why?")).toBeUndefined();
  expect(proposals.question).toBeUndefined();
  expect(proposals.reply("y")).toBeUndefined();
});
