import { expect, test } from "vitest";
import { AGENT, desk, refusal } from "./desk.js";

test("a completed run is read, replayed, forked, landed and cleaned", async () => {
  const { correx, run, json, start, git } = await desk();
  await run("done", "- [ ] One\n- [ ] Two");

  expect((await correx("status")).out).toMatch(
    /State +completed[\s\S]*Plan \(2 of 2 done\):\n +1\. +committed +One/,
  );
  expect((await correx("report")).out).toContain("## Commits");
  expect((await json("report")).commits).toHaveLength(2);
  expect((await correx("logs")).out.match(/#\d+ +Committed/g)).toHaveLength(2);
  expect(JSON.parse((await correx("events", "--after", "5")).out.split("\n")[0]).sequence).toBe(6);
  expect((await correx("replay")).out).toMatch(/replays exactly: \d+ decisions/);

  expect((await correx("diff")).out).toBe(`${git("diff main correx/done")}\r\n`);
  expect((await start(["diff"], { terminal: true }).done).out).toContain("+One\n");
  expect((await json("diff", "--step", "2", "--stat")).patch).toMatch(/^ step-2.txt.*\n 1 file changed/m);
  expect((await correx("diff", "--step", "2", "--path", "step-1.txt")).err).toBe(
    "Step 2 of done has changed nothing in step-1.txt.\n",
  );
  expect(await correx("diff", "--step", "9")).toEqual(refusal(2, /no step 9/));

  expect(await correx("steer", "It's late")).toEqual(
    refusal(1, /too late.*\n +correx continue done 'It'\\''s late'/),
  );
  expect(await correx("chat", "--steer", "Also late")).toEqual(refusal(1, /too late/));
  expect((await start(["chat"], { input: "/steer Late too" }).done).code).toBe(1);
  expect(await correx("add", "More work")).toEqual(refusal(1, /correx continue done/));
  expect((await correx("pause")).out).toContain("had already stopped: completed");

  expect(await correx("fork")).toEqual(refusal(2, /--at SEQUENCE/));
  expect(await correx("fork", "--at", "soon")).toEqual(refusal(2, /--at must be a whole number/));
  expect((await correx("fork", "--at", "#1", "--id", "copy")).out).toContain("correx resume copy");
  expect(await correx("diff", "copy")).toEqual({ code: 0, out: "", err: "copy has changed nothing.\n" });
  expect(await json("diff", "copy")).toEqual({ run: "copy", patch: "" });

  expect((await correx("land", "done")).out).toMatch(/^Landed done: main moved/);
  expect((await correx("land", "done")).out).toContain("already has everything");
  expect((await correx("cancel", "copy")).out).toContain("copy is cancelled");
  expect((await correx("clean")).out).toContain("Removed 2 worktrees");
  expect((await correx("clean")).out).toContain("No finished run");
});

test("logs -f prints each line once and ends when the run stops", async () => {
  const { correx, start } = await desk();
  const runner = start(["run", "Write, Hang", "--id", "live", "--agent", AGENT]);
  await runner.shows("Run live");
  const logs = start(["logs", "-f", "--json"]);
  await logs.shows("Hanging");
  await correx("pause");

  const sorted = ({ out }: { out: string }) => out.split("\n").sort();
  expect(sorted(await logs.done)).toEqual(sorted(await correx("logs", "--json")));
  expect((await logs.done).out).toContain('"text":"Paused.');
  expect((await runner.done).code).toBe(3);
});

test("diff hides a secret on a terminal, and not in a pipe", async () => {
  const { run, start } = await desk();
  await run("done", "- [ ] Big\n- [ ] Use hunter2-4711");
  const env = { DATABASE_PASSWORD: "hunter2-4711" };

  const { out } = await start(["diff"], { env, terminal: true }).done;
  expect([out.match(/^\+Big$/gm)?.length, out.includes("hunter2")]).toEqual([5000, false]);
  expect(out).toContain("+Use [redacted]\n");
  expect((await start(["diff"], { env }).done).out).toContain("+Use hunter2-4711");
});

test("resume --reload reads parallel again, and a cancelled run's commits are offered for landing", async () => {
  const { run, correx, json, write } = await desk();
  await run("paint", "Write, Ask");
  await write("correx.toml", "parallel = 3");

  expect((await correx("resume", "--reload")).err).toContain("Changed: parallel.");
  expect((await json("status")).parallel).toBe(3);
  expect((await correx("resume", "--reload")).err).toContain("Changed: nothing.");
  await correx("resume", "--reload", "--parallel", "2");
  expect((await json("status")).parallel).toBe(2);
  expect((await correx("cancel")).out).toContain("correx land paint");
});
