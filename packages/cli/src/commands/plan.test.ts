import { expect, test } from "vitest";
import { desk } from "../../test/desk.js";

test("a plan is printed and replaced from a file, and wait tells that it still needs approval", async () => {
  const { correx, run, write } = await desk();
  await run("chair", "Sand, Paint", "--approve");
  await write("plan.md", (await correx("plan")).out.replaceAll("Paint", "Varnish"));
  expect((await correx("plan", "--file", "plan.md")).code).toBe(0);
  expect(await correx("wait")).toMatchObject({
    code: 3,
    out: expect.stringMatching(/2\. +pending +Varnish/),
  });
});
