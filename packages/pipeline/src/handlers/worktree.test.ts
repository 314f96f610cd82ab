import type { ProcessResult } from "@correx/workspace";
import { expect, test, vi } from "vitest";
import { handlerContext, scriptedProcesses } from "../../test/handler-context.js";
import {
  openWorktree,
  parkStep,
  releaseWorktree,
  restoreCheckpoint,
  runSetup,
  saveCheckpoint,
} from "./worktree.js";

function settingUp(second: Partial<ProcessResult>) {
  const processes = scriptedProcesses(({ command }) =>
    "shell" in command && command.shell === "two" ? second : {},
  );
  const ctx = handlerContext({
    run: { setup: ["one", "two", "three"] },
    git: { duringSetup: (work) => work() },
    processes,
  });
  return { ctx, processes, events: async () => (await runSetup({ type: "RunSetup" }, ctx)).events };
}

test("a worktree is opened and released", async () => {
  const opened = { worktreeId: "w", built: null, warnings: ["Mind."] };
  const git = { open: vi.fn(async () => opened), release: vi.fn(async () => {}) };
  const ctx = handlerContext({ git });
  const { events } = await openWorktree(
    { type: "OpenWorktree", worktreeId: "w", checkpoint: null, discarding: true },
    ctx,
  );
  expect(events).toEqual([{ type: "WorktreeOpened", ...opened }]);
  expect(git.open).toHaveBeenCalledExactlyOnceWith(
    "w",
    null,
    ctx.signal,
    expect.objectContaining({ discarding: true }),
  );
  expect((await releaseWorktree({ type: "ReleaseWorktree" }, ctx)).events).toEqual([
    { type: "WorktreeReleased" },
  ]);
  expect(git.release).toHaveBeenCalledOnce();
});

test("set-up runs its commands in order, in the worktree", async () => {
  const { events, processes } = settingUp({});
  expect(await events()).toEqual([{ type: "SetupCompleted" }]);
  expect(processes.started).toMatchObject(
    ["one", "two", "three"].map((shell) => ({ command: { shell }, cwd: "/run/worktree" })),
  );
});

test.each<[Partial<ProcessResult>, string]>([
  [{ exitCode: 1, output: "\u001b[31mbroken\n" }, "broken"],
  [{ exitCode: 3 }, "[The command printed nothing and exited with code 3.]"],
  [
    { ending: "timeout", exitCode: 0, output: "slow" },
    "slow\n[The command timed out after 1800 s and was stopped.]",
  ],
])("set-up stops at its first failure: %j", async (result, output) => {
  const { events, processes } = settingUp(result);
  expect(await events()).toEqual([
    { type: "SetupFailed", command: "two", output, transcript: "2-setup.log" },
  ]);
  expect(processes.started).toHaveLength(2);
});

test("an aborted set-up is no failure", async () => {
  const { events, ctx } = settingUp({ ending: "aborted", exitCode: null });
  ctx.abort(new Error("Paused."));
  await expect(events()).rejects.toThrow("Paused.");
});
const checkpoint = { commit: "c", head: "h", headTree: "ht", tree: "t", detached: false };

test("a save reports the checkpoint and the dirty submodules", async () => {
  const save = vi.fn(async () => ({ checkpoint, dirtySubmodules: ["lib"] }));
  const { events } = await saveCheckpoint(
    { type: "SaveCheckpoint", head: "h", detached: true },
    handlerContext({ git: { save } }),
  );
  expect(save).toHaveBeenCalledExactlyOnceWith("h", true);
  expect(events).toEqual([{ type: "CheckpointSaved", checkpoint, dirtySubmodules: ["lib"] }]);
});

test("a restore is reported, and a failed one is not tried again", async () => {
  const restore = vi.fn().mockRejectedValueOnce(new Error("No."));
  const restoring = () =>
    restoreCheckpoint({ type: "RestoreCheckpoint", checkpoint }, handlerContext({ git: { restore } }));
  await expect(restoring()).rejects.toThrow("No.");
  expect(restore).toHaveBeenCalledExactlyOnceWith(checkpoint, { type: "RestoreCheckpoint", checkpoint });
  expect((await restoring()).events).toEqual([{ type: "CheckpointRestored" }]);
});

test("a parked step is reported with its ref", async () => {
  const why = { step: 3, cause: "stuck", reason: "Blocked." } as const;
  const ctx = handlerContext({ git: { park: async (step, { commit }) => `${step}@${commit}` } });
  expect((await parkStep({ type: "ParkStep", checkpoint, ...why }, ctx)).events).toEqual([
    { type: "StepParked", ...why, ref: "3@c" },
  ]);
});
