import { expect, test } from "vitest";
import { handlerContext } from "../../test/handler-context.js";
import { acceptUnchanged, createCommit, findCommit } from "./commit.js";

const effect = {
  type: "CreateCommit",
  step: 2,
  parent: "p",
  tree: "t",
  message: { subject: "Add" },
} as const;
const made = { commit: "c", tree: "hooked", subject: "Add" };

test("a commit is reported as it was made, even after an abort", async () => {
  const ctx = handlerContext({ git: { commit: async () => made } });
  ctx.abort();
  expect((await createCommit(effect, ctx)).events).toEqual([{ type: "CommitCreated", step: 2, ...made }]);
});

test("a hook's refusal is an excerpt of its output as plain text, unless it was aborted", async () => {
  const ctx = handlerContext({
    git: { commit: async () => ({ refusal: `${"x".repeat(9_000)}\u001b[31mlint` }) },
  });
  expect((await createCommit(effect, ctx)).events).toEqual([
    {
      type: "CommitRejected",
      output: expect.stringMatching(/^x{200,300}\[… part of the line left out …\]x+lint$/),
    },
  ]);
  ctx.abort(new Error("Paused."));
  await expect(createCommit(effect, ctx)).rejects.toThrow("Paused.");
});

test("an interrupted commit is found or not", async () => {
  const ctx = handlerContext({
    git: { findCommit: async (step, parent) => (step === null && parent === "p" ? made : null) },
  });
  const find = async (step: number | null) =>
    (await findCommit({ type: "FindCommit", step, parent: "p" }, ctx)).events;
  expect(await find(null)).toEqual([{ type: "CommitCreated", step: null, ...made }]);
  expect(await find(1)).toEqual([{ type: "CommitNotFound" }]);
});

test("an unchanged step needs no git", async () => {
  const { events } = await acceptUnchanged({ type: "AcceptUnchanged", step: 4 }, handlerContext());
  expect(events).toEqual([{ type: "StepUnchanged", step: 4 }]);
});
