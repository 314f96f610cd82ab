import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { expect, it, onTestFinished, vi } from "vitest";
import { counter, id, rig } from "./rig.js";

const patiently = { timeout: 100_000 };

async function sharedLog() {
  const folder = await mkdtemp(join(tmpdir(), "correx-engine-"));
  const path = join(folder, "log.db");
  const store = await openSqliteEventStore(path);
  onTestFinished(async () => {
    await store.close();
    await rm(folder, { recursive: true });
  });

  function startRunner(stallAt?: number) {
    const child = spawn(
      process.execPath,
      ["--no-warnings", join(import.meta.dirname, "runner.mjs"), path, String(stallAt)],
      { env: {}, stdio: ["ignore", "pipe", "inherit"] },
    );
    let output = "";
    child.stdout.on("data", (chunk) => {
      output += chunk;
    });
    const lines = once(child, "close").then(() => output.trim().split("\n"));
    const kill = () => {
      child.kill("SIGKILL");
      return lines;
    };
    onTestFinished(async () => void (await kill()));
    return {
      child,
      lines,
      kill,
      stalled: () => vi.waitUntil(() => output.includes(`effect ${stallAt}`), patiently),
    };
  }
  return { ...rig({ store }), startRunner };
}

it("is taken over after kill -9, and repeats only the effect that was cut short", async () => {
  const { engine, startRunner } = await sharedLog();
  const first = startRunner(1);
  await first.stalled();
  expect(await engine.isRunning(id)).toBe(true);
  expect(await first.kill()).toEqual(["effect 0", "effect 1"]);
  expect(await engine.isRunning(id)).toBe(false);
  expect(await startRunner().lines).toEqual(["effect 1", "effect 2", "COMPLETED"]);
  expect(await engine.replay(id, counter(3))).toEqual({ matches: true, checked: 5 });
});

it("of two processes at once, one drives and the other is refused; a third pauses the run", async () => {
  const { engine, startRunner, types } = await sharedLog();
  const runners = [startRunner(0), startRunner(0)];
  const refused = await Promise.race(runners.map((runner) => runner.lines.then(() => runner)));
  const driver = runners.find((runner) => runner !== refused);
  expect(await refused.lines).toEqual([expect.stringMatching(/^run_locked/)]);
  await driver?.stalled();
  expect(await startRunner().lines).toEqual([expect.stringContaining(`process ${driver?.child.pid} on `)]);
  expect(await engine.pause(id)).toBe("PAUSED");
  expect(await driver?.lines).toEqual(["effect 0", "PAUSED"]);
  expect((await types()).filter((type) => type === "RunClaimed")).toHaveLength(1);
});

it("is cancelled by a requester whose owner is killed while it waits", async () => {
  const { engine, startRunner, types } = await sharedLog();
  const owner = startRunner(0);
  await owner.stalled();
  owner.child.kill("SIGSTOP");
  const cancelling = engine.cancel(id);
  await vi.waitUntil(async () => (await types()).includes("CancelRequested"), patiently);
  await owner.kill();
  expect(await cancelling).toBe("FAILED");
  expect((await types()).slice(-4)).toEqual([
    "RunClaimed",
    "EffectInterrupted",
    "StageFailed",
    "WorkflowFailed",
  ]);
});
