import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { beforeEach, expect, test, vi } from "vitest";
import { createGit, createProcesses, type ProcessSpec } from "../index.js";

// These tests take the way of a system without /proc, with the real `ps` made to behave as others do.
vi.hoisted(() => {
  if (process.platform === "linux") Object.defineProperty(process, "platform", { value: "freebsd" });
});
vi.mock("node:child_process", async (original) => {
  const real = await original<typeof import("node:child_process")>();
  return { ...real, execFileSync: vi.fn(real.execFileSync) };
});
const real = await vi.importActual<typeof import("node:child_process")>("node:child_process");
const ps = vi.mocked(execFileSync);
beforeEach(() => void ps.mockReset());

const alive = (pid: number) =>
  /^[^Z]/.test(real.spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());
const KINDS_OF_PS: Record<string, (...args: Parameters<typeof execFileSync>) => string | Buffer> = {
  "no ps": (_, ...rest) => real.execFileSync("/no/such/ps", ...rest),
  "a ps that hides environments": (...args) => String(real.execFileSync(...args)).replaceAll("CORREX_", ""),
};

for (const [kind, behaviour] of Object.entries(KINDS_OF_PS)) {
  test.each([
    ["is stopped", "trap '' TERM; sleep 600 & echo $$ $!; wait", {}],
    ["exits", "sleep 600 & echo $$ $!", {}],
    ["exits, having promised no daemon", "sleep 600 & echo $$ $!", { startsNoDaemon: true }],
  ])(`with ${kind}, a child's group ends when it %s`, async (_, shell, spec: Partial<ProcessSpec>) => {
    ps.mockImplementation(behaviour as never);
    const onStdout = () => shell.endsWith("wait") && running.stop();
    const running = createProcesses().start({ command: { shell }, cwd: tmpdir(), onStdout, ...spec });
    const pids = (await running.result).stdout.split(" ").map(Number);
    expect(pids.map(alive)).toEqual([false, false]);
    expect(ps).toHaveBeenCalled();
  });
}

test("a quick git command costs no call of ps, unless it may run hooks", async () => {
  vi.useFakeTimers({ toFake: ["performance", "setTimeout", "clearTimeout"] });
  const git = createGit(createProcesses(), { cwd: tmpdir() });
  expect(await git.run(["version"]).finally(vi.useRealTimers)).toContain("git version");
  expect(ps).not.toHaveBeenCalled();
  await git.run(["version"], { hooks: true });
  expect(ps).toHaveBeenCalledTimes(2);
});
