import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../../test/temporary-folder.js";
import { createProcesses, endRecordedProcesses, type ProcessSpec } from "../index.js";
import { markVariable, ProcessFamily } from "./process-family.js";
import { processTable, psTable } from "./process-table.js";

let cwd: string;
let recordDir: string;
beforeEach(() => {
  cwd = temporaryFolder();
  recordDir = join(cwd, "records");
});

const node = (script: string) => [process.execPath, "-e", script] as const;
const start = (command: ProcessSpec["command"], spec: Partial<ProcessSpec> = {}) =>
  createProcesses({ recordDir }).start({ command, cwd, ...spec });
const alive = (pid: number) => processTable.find(pid) !== undefined;
const pidIn = (name: string) =>
  vi.waitFor(
    () => Number(/^(\d+)\n/.exec(readFileSync(join(cwd, name), "utf8"))?.[1] ?? expect.unreachable()),
    { timeout: 60_000 },
  );

const FOREVER = "setInterval(() => {}, 1000);";
const announce = (name: string) => `fs.writeFileSync("${name}", process.pid + "\\n"); ${FOREVER}`;
const grandchild = (script: string, options: string) =>
  `child_process.spawn(process.execPath, ["-e", ${JSON.stringify(script)}], ${options}).unref();`;
const untilExists = (name: string) => `setInterval(() => fs.existsSync("${name}") && process.exit(), 10);`;

function stranger(env = {}, script = FOREVER) {
  const child = spawn(process.execPath, ["-e", script], { cwd, env, detached: true, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test("reports the exit code and both streams, and leaves no record", async () => {
  const result = await start({ shell: "cat; echo oops >&2; exit 3" }, { input: "hello\n" }).result;
  expect(result).toMatchObject({ ending: "exited", exitCode: 3, stdout: "hello\n", stderr: "oops\n" });
  expect(result.stdoutTruncated).toBe(false);
  expect(readdirSync(recordDir)).toEqual([]);
});

test("an interactive program is written to until its input is closed", async () => {
  const running = start(["cat"], { interactive: true, input: "a" });
  running.write("b");
  running.closeInput();
  running.write("c");
  expect((await running.result).stdout).toBe("ab");
});

test("says why a program did not start", async () => {
  writeFileSync(join(cwd, "plain"), "");
  const results = await Promise.all([
    start(["correx-no-such-program"]).result,
    start(["./plain"]).result,
    start(["cat"], { cwd: join(cwd, "gone") }).result,
    start(["cat", "\0"]).result,
  ]);
  expect(results.map(({ ending, stderr }) => `${ending}: ${stderr}`)).toEqual([
    "not-started: correx-no-such-program was not found.",
    "not-started: ./plain is not executable.",
    expect.stringMatching(/^not-started: .*gone does not exist/),
    expect.stringMatching(/^not-started: cat could not start/),
  ]);
});

test("ends a program that runs too long, falls silent, or is aborted", async () => {
  const results = await Promise.all([
    start(node(FOREVER), { timeoutMs: 50, idleTimeoutMs: Number.POSITIVE_INFINITY }).result,
    start(node(FOREVER), { idleTimeoutMs: 50 }).result,
    start(node(FOREVER), { signal: AbortSignal.timeout(50) }).result,
    start(node(FOREVER), { signal: AbortSignal.abort() }).result,
  ]);
  expect(results.map(({ ending }) => ending)).toEqual(["timeout", "idle", "aborted", "aborted"]);
});

test("a child has no terminal on which to prompt", async () => {
  const running = start(node(announce("pid")));
  const pid = await pidIn("pid");
  expect(processTable.find(pid)?.group).toBe(pid);
  running.stop();
  await running.result;
});

test("a child inherits neither the database, CLAUDECODE nor a hook's repository", async () => {
  const env = {
    CORREX_DATABASE_URL: "x",
    CLAUDECODE: "1",
    GIT_DIR: "x",
    GIT_INDEX_FILE: "x",
    A: "1",
    B: "2",
  };
  const { stdout } = await createProcesses({ env }).start({
    command: node("console.log(JSON.stringify(process.env))"),
    cwd,
    env: { GIT_INDEX_FILE: "mine", B: undefined },
  }).result;
  const seen = JSON.parse(stdout);
  expect(Object.keys(env).filter((name) => name in seen)).toEqual(["GIT_INDEX_FILE", "A"]);
  expect(seen.GIT_INDEX_FILE).toBe("mine");
});

test.each([
  ["in its own session", `{ stdio: "inherit", detached: true }`],
  ["with an empty environment", `{ stdio: "inherit", env: {} }`],
])("an orphan %s that keeps the output open is ended", async (_, options) => {
  const running = start(node(grandchild(announce("pid"), options) + untilExists("go")));
  const pid = await pidIn("pid");
  writeFileSync(join(cwd, "go"), "");
  expect(await running.result).toMatchObject({ ending: "exited", exitCode: 0 });
  expect(alive(pid)).toBe(false);
});

test("so is the orphan of a program that exits at once", async () => {
  const { stdout } = await start({ shell: "sleep 600 & echo $!" }).result;
  expect(alive(Number(stdout))).toBe(false);
});

test("megabytes of input for a program that never reads it", async () => {
  const result = await start({ shell: "echo done" }, { input: "x".repeat(4_000_000) }).result;
  expect(result).toMatchObject({ exitCode: 0, stdout: "done\n" });
});

test("of one endless line only the end is kept, and the transcript says that it is capped", async () => {
  const transcriptPath = join(cwd, "logs", "call.log");
  const script = `process.stdout.write("BEGIN" + "x".repeat(40e6) + "END")`;
  const result = await start(node(script), { transcriptPath, maxOutputChars: 10 }).result;
  expect(result).toMatchObject({ stdout: "xxxxxxxEND", stdoutTruncated: true, outputTruncated: true });
  expect(statSync(transcriptPath).size).toBeLessThan(18e6);
  expect(readFileSync(transcriptPath, "utf8").replaceAll("x".repeat(64), "")).toMatch(
    /^--- stdout\nBEGINx*\n--- transcript capped.*\n--- \d+ characters left out\nx*END\n--- exited, code 0\n$/,
  );
});

test("a transcript is never overwritten", async () => {
  const transcriptPath = join(cwd, "call.log");
  for (const input of ["one\n", "two\n"]) await start(["cat"], { transcriptPath, input }).result;
  expect(readFileSync(transcriptPath, "utf8")).toBe("--- stdin\none\n--- stdout\none\n--- exited, code 0\n");
  expect(readFileSync(join(cwd, "call.2.log"), "utf8")).toContain("two");
});

test("an abort ends a grandchild that ignores SIGTERM, has its own session and no mark", async () => {
  const other = stranger();
  const stubborn = `process.on("SIGTERM", () => {}); ${announce("pid")}`;
  const abort = new AbortController();
  const running = start(node(grandchild(stubborn, "{ detached: true, env: {} }") + FOREVER), {
    signal: abort.signal,
  });
  const pid = await pidIn("pid");
  abort.abort();
  expect((await running.result).ending).toBe("aborted");
  expect([alive(pid), alive(other.pid as number)]).toEqual([false, true]);
});

test("the records alone end a child and its grandchild, and not another run's", async () => {
  const another = createProcesses({ recordDir: join(cwd, "another") }).start({
    command: node(announce("other")),
    cwd,
  });
  const running = start(node(grandchild(announce("pid"), "{ detached: true }") + FOREVER));
  const [pid, other] = [await pidIn("pid"), await pidIn("other")];
  expect(await endRecordedProcesses(recordDir)).toBe(2);
  expect([alive(pid), alive(other)]).toEqual([false, true]);
  another.stop();
  await Promise.all([running.result, another.result]);
});

test("a record with no id yet finds its child, and a reused id is left alone", async () => {
  const [unfinished, stale] = ["A".repeat(32), "B".repeat(32)];
  const child = stranger({ [markVariable(unfinished)]: "1" }, announce("pid"));
  const reused = stranger();
  await pidIn("pid");
  mkdirSync(recordDir);
  writeFileSync(join(recordDir, `${unfinished}.process`), "");
  writeFileSync(join(recordDir, `${stale}.process`), `${reused.pid} an earlier start\n`);
  expect(await endRecordedProcesses(recordDir)).toBe(1);
  expect([alive(child.pid as number), alive(reused.pid as number)]).toEqual([false, true]);
  expect(readdirSync(recordDir)).toEqual([]);
  expect(await endRecordedProcesses(join(cwd, "never-made"))).toBe(0);
});

test("a Correx inside an agent ends its own children and not the agent's", async () => {
  const env = { [markVariable("C".repeat(32))]: "1" };
  const sibling = stranger(env);
  await createProcesses({ env }).start({ command: node(""), cwd }).result;
  expect(alive(sibling.pid as number)).toBe(true);
});

test.runIf(psTable.find(process.pid))("ps finds a marked process as /proc does", async () => {
  const mark = crypto.randomUUID().replaceAll("-", "");
  const [marked, other] = [stranger({ [markVariable(mark)]: "1" }, announce("pid")), stranger()];
  const exited = once(marked, "exit");
  await pidIn("pid");
  expect(await new ProcessFamily(mark, psTable).end()).toBe(1);
  await exited;
  expect(alive(other.pid as number)).toBe(true);
});

test("a character split across chunks arrives whole, and bad bytes are replaced", async () => {
  const pieces: string[] = [];
  const script = `fs.writeSync(1, Buffer.from([0x61, 0xe2, 0x82]));
    process.stdin.once("data", () => { fs.writeSync(1, Buffer.from([0xac, 0xff])); process.exit(); });`;
  const running = start(node(script), {
    interactive: true,
    onStdout(text) {
      pieces.push(text);
      running.write("go on");
    },
  });
  await running.result;
  expect(pieces).toEqual(["a", "€\ufffd"]);
});
