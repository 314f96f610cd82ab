import { expect, test } from "vitest";
import { OpenProposals, parseChatLine } from "./chat-line.js";

test.each([
  ["Why?", { kind: "ask", text: "Why?" }],
  ["/src/a.ts is what?", { kind: "ask", text: "/src/a.ts is what?" }],
  [" /Steer  No new files ", { kind: "command", name: "steer", text: "No new files" }],
  ["/resume", { kind: "command", name: "resume", text: "" }],
  ["/skip 3", { kind: "command", name: "skip", text: "3" }],
  ["/land it", { kind: "mistake", text: "Type it as: /land" }],
  ["/fork", { kind: "mistake", text: "Type it as: /fork SEQUENCE" }],
  ["/exit", { kind: "quit" }],
  ["/steer", { kind: "mistake", text: "Type it as: /steer TEXT" }],
  ["/puase", { kind: "mistake", text: expect.stringContaining('Did you mean "/pause"?') }],
])("%j is read as %j", (line, expected) => expect(parseChatLine(line)).toEqual(expected));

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
