import { expect, test } from "vitest";
import { scriptedModel } from "../../test/model.js";
import { person } from "../../test/person.js";
import { Conversation } from "./conversation.js";
import { streamAnswer } from "./stream-answer.js";

async function shownOf(settings: string) {
  const { perform, runs } = await person(settings);
  await perform("start", { task: "Ask", id: "paint" });
  let shown = "";
  const { rest } = await streamAnswer(new Conversation({ ...runs, id: "paint" }), "Why?", {
    onText(piece) {
      shown += piece;
    },
    onLookUp(line) {
      shown += `[${line}]`;
    },
  });
  return { shown, rest };
}

test("an answer is shown once, after a line for its look-up and without its leading space", async () => {
  const model = await scriptedModel([{ toolCalls: [{ name: "step", input: { step: 1 } }] }, "\n It asks."]);
  expect(await shownOf(model.table)).toEqual({
    shown: "[Looking up: step, step 1]It asks.",
    rest: "",
  });
});

test("an answer that no model streamed is left for the caller to show", async () => {
  expect(await shownOf("")).toEqual({ shown: "", rest: expect.stringMatching(/State +paused/) });
});
