import { expect, it } from "vitest";
import { team } from "../../test/story.js";
import { wholeRun } from "../../test/whole-run.js";

it.each([
  [{ task: " \r\n\t" }, "task is empty"],
  [{ task: "x".repeat(3_000_000) }, "the limit is 2097152"],
  [{ task: "- [x] Done" }, "Every item"],
  [{ id: "../escape" }, "cannot be a run's id"],
  [{ id: "a.lock" }, "cannot be a run's id"],
  [{ checks: [{ run: " " }] }, "command is empty"],
  [{ team: team() }, "has no agent"],
  [{ team: { ...team("constructor"), agents: {} } }, "not defined"],
])("refuses a bad request and logs nothing (%#)", async (request, message) => {
  const { create, store } = wholeRun();
  await expect(create(request)).rejects.toMatchObject({
    code: "invalid_request",
    message: expect.stringContaining(message),
  });
  expect(await store.listSessions()).toEqual([]);
});

it("names a run after its task, and refuses an id that is taken, in any case", async () => {
  const { create } = wholeRun();
  expect((await create({ id: undefined, task: "# Mend the café's tests, please" })).id).toMatch(
    /^mend-cafe-s-[0-9a-f]{4}$/,
  );
  expect((await create({ id: undefined, task: "修复测试" })).id).toMatch(/^run-[0-9a-f]{4}$/);
  for (const task of [
    '{ "userStories": [{ "title": "Add coupons" }] }',
    "---\nkind: plan\n---\n\n# Add coupons",
  ])
    expect((await create({ id: undefined, task })).id).toMatch(/^add-coupons-/);
  await create({ id: "night" });
  await expect(create({ id: "NIGHT" })).rejects.toThrow('already a run "night"');
});

it("lets one of two requests for one id win", async () => {
  const { create } = wholeRun();
  const results = await Promise.allSettled([create(), create()]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

it.each(["nothing", "../../etc", ""])("knows no run %j", async (id) => {
  const { pipeline } = wholeRun();
  await expect(pipeline.view(id)).rejects.toMatchObject({ code: "unknown_run" });
  await expect(pipeline.report(id)).rejects.toMatchObject({ code: "unknown_run" });
});
