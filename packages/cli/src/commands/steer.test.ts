import { expect, test } from "vitest";
import { desk, refusal } from "../../test/desk.js";

test("notes are stored as typed with their author, for unfinished steps only, and can be withdrawn", async () => {
  const { correx, run, json, start } = await desk();
  await run("stuck", "Write, Ask, Later");

  expect(await correx("steer", "Be quick", "--step", "1")).toEqual(refusal(2, /Step 1 is already committed/));
  expect(await correx("steer", "Be quick", "--step", "4")).toEqual(refusal(2, /no step 4/));
  expect(await correx("steer", "stuck", " ")).toEqual(refusal(2, /text is missing/));
  expect(await correx("steer", "x".repeat(70_000))).toEqual(refusal(2, /65,?536/));
  await start(["steer", "stuck", "- keep $(this)", "--step", "3"], { env: { CORREX_ACTOR: "night shift" } })
    .done;
  const { id } = await json("steer", "Second thoughts");

  expect(await correx("steer", "--withdraw", "zz")).toEqual(
    refusal(2, /No note "zz" is active. Choose from: \w{7}, \w{7}/),
  );
  expect(await correx("steer", "stuck", "x", "--withdraw", id)).toEqual(refusal(2, /takes no text/));
  expect((await correx("steer", "--withdraw", id.slice(0, 8))).out).toContain("Withdrew note");
  expect((await json("status")).notes).toMatchObject([
    { text: "- keep $(this)", step: 3, actor: "night shift", state: "queued" },
    { id, state: "withdrawn" },
  ]);

  expect((await correx("skip")).out).toMatch(/Step 2 of stuck will be skipped.*correx resume stuck/);
  expect((await correx("add", "One more")).out).toContain("Added step 4");
  expect((await correx("resume")).out).toMatch(/3 commits[\s\S]*Note followed: - keep/);
});
