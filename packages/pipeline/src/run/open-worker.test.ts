import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { sessionId } from "@correx/events";
import { expect, test } from "vitest";
import { queuedRun } from "../../test/queued-run.js";
import { untilAborted } from "../../test/whole-run.js";
import { findRemotes } from "../index.js";

const handBack = { waitsOverMs: 0 };

test("a run changes workers with its edits, is rebased and pushed, and any clone can diff, fork and land it", async () => {
  const stop = new AbortController();
  const world = queuedRun((call) => {
    if (call.role !== "develop" || call.step?.number !== 2 || stop.signal.aborted) return undefined;
    call.write("half.txt", "Half done.\n");
    stop.abort();
    return untilAborted(call);
  });
  const { queue, turn, person, remote, onRemote, git, root } = world;
  const colleague = world.colleague();
  await queue();
  expect(world.enqueued).toEqual([`run for ${remote}`]);
  expect(await findRemotes(colleague.folder, world.env)).toEqual([remote]);
  expect(await turn("first", stop.signal)).toMatchObject({ status: "RUNNING" });
  const halfway = await person.view("run");
  expect(halfway).toMatchObject({ status: "RUNNING", queued: true, remote });
  expect(await text(colleague.pipeline.diff("run"))).toContain("+Half done.");

  world.commit("Meanwhile", { "other.txt": "Other.\n" });
  git("push", "--quiet", "origin", "main");
  expect(await turn("second")).toEqual({ status: "COMPLETED" });
  expect(onRemote("log", "--format=%s by %an", "correx/run")).toBe(
    "Two by Test\nOne by Test\nMeanwhile by Test\nBegin by Test",
  );
  expect(onRemote("show", "correx/run:half.txt")).toBe("Half done.");
  expect(existsSync(join(root, "second/runs/run/worktree"))).toBe(false);
  expect(await world.machine("first").clean()).toEqual(["run"]);

  const fork = await colleague.pipeline.fork("run", { atSequence: halfway.sequence, id: "again" });
  expect(fork).toMatchObject({ remote: null, status: "PAUSED", baseName: "upstream/main" });
  expect(readFileSync(join(fork.worktree, "half.txt"), "utf8")).toBe("Half done.\n");
  expect((await colleague.pipeline.land("run")).to).toBe(onRemote("rev-parse", "correx/run"));
  expect(await person.replay("run")).toMatchObject({ difference: null });

  rmSync(world.repository, { recursive: true });
  await expect(world.machine("elsewhere").land("run")).rejects.toThrow("Run this in a clone of it");
});

test("a checkpoint that the remote refuses is not logged, and resuming queues the run again", async () => {
  let refuse = true;
  const world = queuedRun(({ role }) => {
    if (role === "develop" && refuse)
      writeFileSync(hook, "#!/bin/sh\necho Closed >&2\nexit 1\n", { mode: 0o755 });
    return undefined;
  });
  const hook = join(world.remote, "hooks/pre-receive");
  await world.queue({ task: "- [ ] One" });
  expect(await world.turn("first")).toEqual({ status: "FAILED" });
  expect((await world.person.view("run")).reason).toMatch(/could not push to .*Closed/s);
  expect((await world.store.read(sessionId("run"))).map(({ payload }) => payload.type)).not.toContain(
    "CheckpointSaved",
  );
  expect(await world.turn("first")).toEqual({ status: "FAILED" });

  refuse = false;
  rmSync(hook);
  expect(await world.person.drive("run")).toMatchObject({ status: "RUNNING", queued: true });
  expect(world.enqueued).toHaveLength(2);
  expect(await world.turn("second")).toEqual({ status: "COMPLETED" });
  expect(world.onRemote("log", "--format=%s", "main..correx/run")).toBe("One");
});

test("a long wait is handed back; a skip wakes the run, and its parked work reaches the remote", async () => {
  const resetsAt = new Date(Date.now() + 7_200_000).toISOString();
  const world = queuedRun(({ write }) => {
    write("half.txt", "Half done.\n");
    return { failure: { kind: "usage_limit", message: "Limit.", resetsAt } };
  });
  await world.queue({ task: "- [ ] One" });
  const turn = await world.turn("first");
  expect(turn.status === "RUNNING" && turn.resumeAt >= resetsAt).toBe(true);
  await world.person.skip("run");
  expect(world.enqueued).toHaveLength(2);
  expect(await world.turn("second")).toEqual({ status: "COMPLETED" });
  expect(world.onRemote("show", "refs/correx/run/parked/step-1:half.txt")).toBe("Half done.");
});

test("a worker uses a checkout that it is given, and takes nothing that it does not list", async () => {
  const world = queuedRun();
  const { folder, pipeline } = world.colleague();
  await world.queue({ task: "- [ ] One" });
  await expect((await pipeline.worker([])).drive("run", { handBack })).rejects.toThrow("does not list");
  await expect(pipeline.worker([join(world.root, "missing.git")])).rejects.toThrow("could not clone");
  const worker = await pipeline.worker([folder]);
  expect(worker.queues).toEqual([world.remote, `${world.remote}#2`]);
  expect(await worker.drive("gone", { handBack })).toEqual({ status: "FAILED" });
  expect(await worker.drive("run", { handBack })).toEqual({ status: "COMPLETED" });
  expect(world.git("-C", folder, "rev-parse", "correx/run")).toBe(world.onRemote("rev-parse", "correx/run"));
});
