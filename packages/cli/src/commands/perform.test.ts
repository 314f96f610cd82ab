import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, refusal } from "../../test/desk.js";

test("a run is named by its id, by a unique prefix, or by being the person's latest in this repository", async () => {
  const { correx, run, json, start, root, git, env } = await desk();
  expect(await correx("status")).toEqual(refusal(2, /You have no run in/));
  expect((await correx("list")).err).toContain("no runs yet");
  for (const id of ["night", "night-2", "7-up"]) await run(id, "x", "--setup", "false");
  const statusIn = (typing: object) => start(["status"], typing).done;

  expect((await json("status", "night")).id).toBe("night");
  expect((await json("status", "night-")).id).toBe("night-2");
  expect((await json("status")).id).toBe("7-up");
  expect((await statusIn({ cwd: join(env.CORREX_HOME, "runs/night/worktree") })).out).toMatch(/^night: /);
  expect(await correx("status", "ni")).toEqual(refusal(2, /could be night-2, night\. Type more/));
  expect(await correx("status", "nihgt")).toEqual(refusal(2, /Did you mean "night"\?/));
  expect(await correx("cancel", "")).toEqual(refusal(2, /id is empty/));
  expect(await correx("steer", "night")).toEqual(refusal(2, /text is missing/));
  expect(await correx("skip", "7")).toEqual(refusal(2, /could be a run or a step/));
  expect(await statusIn({ cwd: root })).toEqual(refusal(2, /in no git repository, so name the run/));
  expect(await statusIn({ env: { CORREX_ACTOR: "somebody else" } })).toEqual(refusal(2, /You have no run/));

  git("init -q ../other");
  expect(await statusIn({ cwd: join(root, "other") })).toEqual(refusal(2, /You have no run/));
  expect((await start(["list", "--here", "--json"], { cwd: join(root, "other") }).done).out).toBe("[]\n");
  expect((await correx("list")).out).toMatch(/^RUN +STATE.*\n7-up +failed.*\nnight-2 .*\nnight /);
});
