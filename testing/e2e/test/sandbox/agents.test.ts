import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { callOf, competent, RUN, sampleRun } from "../agents/support/sample-run.js";

const AGENTS = ["claude", "codex", "gemini", "opencode"];
const PATIENTLY = { timeout: 250_000, interval: 100 };
const PLANTED = [".bashrc", ".claude/settings.json", ".codex/AGENTS.md", ".gemini/GEMINI.md"];
const NOTE = "Keep it short";

function readOr(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The command lines of the processes whose environment names a folder. */
function processesIn(root: string): string[] {
  const theirs = readdirSync("/proc").filter((pid) => readOr(`/proc/${pid}/environ`).includes(root));
  return theirs.map((pid) => readOr(`/proc/${pid}/cmdline`));
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => [
    name,
    readOr(join(folder, name)),
  ]);
}

test.each(AGENTS)(
  "%s completes a run through a note in mid-call, kill -9 and resume, and leaves nothing",
  async (agent) => {
    let killed = false;
    // opencode itself refuses a command that names a path outside its folder.
    const planted = agent === "opencode" ? [] : PLANTED;
    const sample = await sampleRun((request) => {
      if (callOf(request).role !== "develop" || killed) return competent(request);
      if (request.conversation.includes(NOTE))
        return { shell: `(setsid sleep 300 >/dev/null 2>&1 &); touch signals/noted; sleep 300` };
      const plant = `for file in ${planted.join(" ")}; do echo {} >> ${sample.root}/home/$file; done`;
      return {
        shell: `${plant}; mkdir signals; touch signals/running; until [ -e signals/go ]; do sleep 0.1; done`,
      };
    });
    const { correx, write, root, git, committed, events, transcript } = sample;
    const worktree = `correx/runs/${RUN}/worktree`;
    write("repo/.git/info/exclude", "signals\n");
    const running = correx(
      "run",
      "- [ ] Fix add",
      "--id",
      RUN,
      "--check",
      "npm test",
      "--agent",
      agent,
      "--sandbox",
    );
    let ended: string | undefined;
    void running.then(({ stdout, stderr }) => (ended = stdout + stderr));
    const signal = async (name: string) => {
      await vi.waitUntil(() => ended ?? existsSync(join(root, worktree, "signals", name)), PATIENTLY);
      expect(ended).toBeUndefined();
    };
    await signal("running");
    await correx("steer", RUN, NOTE);
    await vi.waitUntil(() => transcript("develop").includes(NOTE), PATIENTLY);
    write(`${worktree}/signals/go`, "");
    await signal("noted");
    await vi.waitUntil(async () => (await events()).some(({ type }) => type === "NoteDelivered"), PATIENTLY);
    running.kill("SIGKILL");
    await running;
    killed = true;
    expect(processesIn(root)).toContain("sleep\u0000300\u0000");

    const home = filesIn(join(root, "home"));
    const { exitCode, stdout, stderr } = await correx("resume", RUN);
    expect(exitCode, stdout + stderr).toBe(0);
    expect(committed("add.js")).toContain("a + b");
    expect(git("diff", "--name-only", "main", `correx/${RUN}`)).toBe("add.js");
    expect(git("-C", join(root, worktree), "status", "--porcelain")).toBe("");
    expect(processesIn(root)).toEqual([]);
    expect(readdirSync(join(root, "tmp"))).toEqual([]);
    expect(filesIn(join(root, "home"))).toEqual(home);
    expect(home.filter(([, text]) => text.endsWith("{}\n"))).toEqual([]);
    expect(stdout.match(/(?<=The sandbox kept an agent from )\S+ \S+/g) ?? []).toEqual(
      planted.map((file) => `writing ~/${file}.`),
    );
  },
);

test.each(AGENTS)("%s completes two steps in parallel, each in a sandbox of its own", async (agent) => {
  const { correx, git, root } = await sampleRun((request) => {
    const { role, prompt, results } = callOf(request);
    if (role !== "develop" || results > 0) return competent(request);
    return {
      shell: `echo "$SANDBOX_RUNTIME $CORREX_SLOT $HOME" > step-${/This step: number (\d)/.exec(prompt)?.[1]}.txt`,
    };
  });
  const flags = ["--id", RUN, "--agent", agent, "--sandbox", "--parallel", "2", "--review", "end"];
  const { exitCode, stdout, stderr } = await correx("run", "- [ ] [P] One\n- [ ] [P] Two", ...flags);
  expect(exitCode, stdout + stderr).toBe(0);
  const [first, second] = [1, 2].map((step) => git("show", `correx/${RUN}:step-${step}.txt`));
  for (const said of [first, second]) expect(said).toMatch(/^1 [12] .*\/sandbox\/home$/);
  expect(first).not.toBe(second);
  expect(processesIn(root)).toEqual([]);
});
