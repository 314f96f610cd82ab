import { expect, test } from "vitest";
import { scriptedModel } from "../../test/model.js";
import { HERE, person } from "../../test/person.js";
import { chatHelp } from "./chat-line.js";
import { Conversation } from "./conversation.js";

test("a conversation is briefed on its run, restates a note, and performs any operation that takes a run", async () => {
  const model = await scriptedModel(["It asks for a colour.", "Keep the finish matte."]);
  const { perform, runs } = await person(`${model.table}\nmax_tokens = 900`);
  await perform("start", { task: "Ask, Drop", id: "paint" });
  const chat = new Conversation({ ...runs, id: "paint" });
  const type = async (name: string, text = "") => (await chat.perform({ name, text }, HERE)).text;

  expect(await chat.ask("Why?")).toMatchObject({ text: "It asks for a colour.", notice: null });
  expect(model.requests[0].prompt).toMatch(/Which colour\?[\s\S]*1\. +stuck +Ask/);
  expect(await type("steer", "no gloss")).toContain("this restatement: Keep the finish matte.");
  await expect(type("skip", "two")).rejects.toThrow("The word after /skip must be a whole number");
  expect(await type("skip", "#2")).toContain("Step 2 of paint will be skipped");
  expect(chatHelp(await runs.pipeline.view("paint"))).toMatch(/^\/skip \[STEP\] +Take a step/m);
  await type("resume", "Turquoise");
  expect(await type("diff", "1")).toContain("+Ask");

  const help = chatHelp(await runs.pipeline.view("paint"));
  expect([help.includes("/land"), help.includes("/skip")]).toEqual([true, false]);
});

test("with no model, the log answers and a note is stored as typed", async () => {
  const { perform, runs } = await person();
  await perform("start", { task: "Ask", id: "paint" });
  const chat = new Conversation({ ...runs, id: "paint" });
  expect(await chat.ask("Why?")).toMatchObject({
    text: expect.stringMatching(/State +paused[\s\S]*Recent stages/),
    notice: expect.stringContaining("There is no chat model"),
  });
  expect(await chat.guide("Use blue")).toMatchObject({
    note: { text: "Use blue", guidance: null },
    notice: expect.stringContaining("stored as typed"),
  });
});

test("a model that may not see code is not shown a failing check's output in the status or the report", async () => {
  const toolCalls = [{ name: "status" }, { name: "report" }, { name: "step", input: { step: 1 } }];
  const model = await scriptedModel([{ toolCalls }, "It is stuck."]);
  const { perform, runs } = await person(
    `checks = ["test ! -f step-1.txt || ! echo $((6000 + 789))"]\n${model.table}\nlook_up = false`,
  );
  expect((await perform("start", { task: "- [ ] One\n- [ ] Two", id: "paint" })).data).toMatchObject({
    counts: { parked: 1 },
  });
  for (const name of ["status", "report"]) expect((await perform(name)).text).toMatch(/\b6789\b/);
  const { lookUps } = await new Conversation({ ...runs, id: "paint" }).ask("Why?");
  expect(lookUps.map(({ status }) => status)).toEqual(["done", "done", "done"]);
  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toMatch(/\b6789\b/);

  await perform("continue", { task: "Three", id: "more" });
  expect((await perform("output", { run: "more", step: 1 })).text).toContain("6789");
});

test("a one-time note that is done is not given to the model as active", async () => {
  const model = await scriptedModel(["It asks for a colour."]);
  const { perform, runs } = await person(model.table);
  await perform("start", { task: "Write, Ask", id: "paint", approve: true });
  await perform("steer", { text: "Sand it first", once: true });
  await perform("steer", { text: "No gloss" });
  await perform("approve");

  await new Conversation({ ...runs, id: "paint" }).ask("Why?");
  const { prompt } = model.requests[0];
  expect(prompt.match(/(?<=<note>)[^<\n]*(?=<\/note>)/g)).toEqual(["No gloss"]);
  expect(prompt).toContain("done, (once) Sand it first");
});
