import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { processesOf } from "./processes.js";
import type { Entry } from "./run-log.js";
import type { Site } from "./site.js";
import { RUN } from "./story.js";
import type { Ordeal } from "./torment.js";

/** What a run came to, which no kill may change. */
export interface Result {
  /** The tree and subject of each commit on the branch, oldest first. In parallel the order varies, so it is the last tree and the sorted subjects. */
  readonly commits: readonly string[];
  /** The finished calls in order, but for reviews, which notes add to. In parallel, only the plan and the developers, sorted. */
  readonly calls: readonly string[];
}

/** Checks what must hold of any completed run, and gives what it came to. */
export async function verify(site: Site, { log: { entries, sessions }, notes }: Ordeal): Promise<Result> {
  assert.deepEqual(processesOf(site), [], "Processes were left behind.");
  assert.equal(site.git("worktree", "list").trimEnd().split("\n").length, 2, "Worktrees were left behind.");
  const slots = join(site.worktree, "../slots");
  const left = existsSync(slots)
    ? readdirSync(slots).filter((n) => existsSync(join(slots, n, "worktree")))
    : [];
  assert.deepEqual(left, [], "A slot's files were left behind.");
  const logs = [...sessions.values()];
  for (const finished of logs.map(finishedCalls))
    assert.deepEqual(finished, [...new Set(finished)], "A finished call was repeated.");
  const started = readFileSync(site.calls, "utf8").trimEnd().split("\n").length;
  const intents = logs.flat().filter(({ effect }) => effect?.type === "CallAgent").length;
  assert.ok(started <= intents, `The agent was called ${started} times, and the log has ${intents} calls.`);

  const status: { notes: { text: string; state: string }[] } = JSON.parse(
    await output(site, "status", RUN, "--json"),
  );
  const followed = status.notes.filter(({ state }) => state === "followed").map(({ text }) => text);
  assert.deepEqual(
    notes.filter((note) => !followed.includes(note)),
    [],
    "A note was lost or never verified.",
  );
  await output(site, "replay", RUN);
  site.git("fsck", "--no-dangling");
  assert.equal(
    site.git("status", "--porcelain", "--branch"),
    "## main\n",
    "The person's checkout was touched.",
  );
  const broken = [...failsWhenCloned(site), ...(await destroyedLines(site, entries))];
  assert.deepEqual(broken, [], broken.join("\n"));
  const calls = logs.flatMap(finishedCalls);
  if (site.story.name === "serial")
    return { commits: branchLog(site, "%T %s"), calls: calls.filter((call) => !call.startsWith("review")) };
  return {
    commits: [...branchLog(site, "%T").slice(-1), ...branchLog(site, "%s").sort()],
    calls: calls.filter((call) => /^(plan|develop)/.test(call)).sort(),
  };
}

function branchLog(site: Site, format: string): string[] {
  return site.git("log", "--reverse", `--format=${format}`, `correx/${RUN}`).trimEnd().split("\n");
}

function failsWhenCloned(site: Site): string[] {
  const cwd = join(site.root, "clone");
  site.git("clone", "--quiet", "--branch", `correx/${RUN}`, ".", cwd);
  // The serial story's third step leans on an ignored file, which only the finish finds out.
  const commits = branchLog(site, "%H").slice(site.story.name === "serial" ? -1 : 0);
  return commits.flatMap((commit) => {
    site.git("-C", cwd, "checkout", "--quiet", commit);
    const { status } = spawnSync(site.story.check, { cwd, shell: true });
    return status === 0 ? [] : [`The check fails on a fresh clone of ${commit}.`];
  });
}

/** The person works on in the finished worktree, and cleans up. All that they ever wrote must be on a ref that they were told of. */
async function destroyedLines(site: Site, entries: readonly Entry[]): Promise<string[]> {
  const write = (file: string, line: string): void => {
    for (const path of [join(site.worktree, file), site.written]) appendFileSync(path, `${line}\n`);
  };
  write("greeting.txt", "Committed by the person.");
  site.git("-C", site.worktree, "commit", "--quiet", "--all", "--message", "By hand");
  write("notes.txt", "Left uncommitted by the person.");
  const told = [await output(site, "clean"), ...entries.map(({ text, summary }) => text ?? summary)].join(
    "\n",
  );
  site.git("gc", "--quiet", "--prune=now");
  const refs = new Set(told.match(/refs\/correx\/[\w/-]+/g));
  const existing = site
    .git("for-each-ref", "--format=%(refname)")
    .split("\n")
    .filter((ref) => refs.has(ref));
  const kept = site.git("grep", "-h", "", `correx/${RUN}`, ...existing);
  const written = readFileSync(site.written, "utf8").trimEnd().split("\n");
  return written
    .filter((line) => !kept.includes(line))
    .map((line) => `Destroyed without a copy and a word: ${line}`);
}

function finishedCalls(entries: readonly Entry[]): string[] {
  let call: Entry["effect"];
  return entries.flatMap(({ effect, result }) => {
    call = effect ?? call;
    if (!result) return [];
    const about = result.role === "review" ? [call?.brief?.tree, call?.noteIds] : [result.value.status];
    return [[result.role, call?.step?.number, ...about].join(" ")];
  });
}

async function output(site: Site, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await site.correx(args).ended;
  assert.equal(code, 0, `correx ${args[0]} failed:\n${stdout}\n${stderr}`);
  return stdout;
}
