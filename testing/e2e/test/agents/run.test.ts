import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { chatModel } from "../support/servers.js";
import { COMPLETED, callOf, competent, FIX, RUN, result, review, sampleRun } from "./support/sample-run.js";

const PATIENTLY = { timeout: 200_000, interval: 100 };
const succeeded = ({ exitCode, stderr }: { exitCode?: number; stderr: string }) =>
  expect(exitCode, stderr).toBe(0);

test.each(["claude", "codex", "gemini", "opencode"])(
  "%s fixes a failing test on the run's branch, and the checkout is untouched",
  async (agent) => {
    const { run, git, write, repo, committed, status, model } = await sampleRun(competent);
    write("repo/unsaved.txt", "Mine.\n");
    const before = git("status", "--porcelain=v2", "--branch");
    const ran = await run(agent);
    succeeded(ran);
    expect(ran.stderr.includes("bills the API account")).toBe(agent === "claude");
    expect(git("log", "--format=%s", `main..correx/${RUN}`)).toBe("Fix add");
    expect(git("diff", "--name-only", "main", `correx/${RUN}`)).toBe("add.js");
    expect(committed("add.js")).toContain("a + b");
    expect(git("status", "--porcelain=v2", "--branch")).toBe(before);
    expect(readFileSync(join(repo, "add.js"), "utf8")).toContain("a - b");
    expect(model.requests.map((request) => callOf(request).role)).toEqual([
      "plan",
      "develop",
      "develop",
      "review",
    ]);
    const costUsd = agent === "claude" || agent === "opencode" ? expect.any(Number) : null;
    expect(await status()).toMatchObject({ status: "COMPLETED", costUsd });
  },
);

test("a run from a subfolder of a trusted checkout reads its GEMINI.md and changes a file above it", async () => {
  const { correx, git, write, repo, committed, model } = await sampleRun((request) => {
    const { role, results } = callOf(request);
    if (role === "plan" || role === "review" || results > 0) return competent(request);
    const input = { file_path: "../add.js", content: "export const add = (a, b) => a + b;\n" };
    return { tool: "write_file", input };
  });
  write("repo/app/GEMINI.md", "Always rhyme.");
  git("add", ".");
  git("commit", "-qm", "Add an app");
  write("home/.gemini/trustedFolders.json", JSON.stringify({ [repo]: "TRUST_FOLDER" }));
  succeeded(await correx("run", "Fix add", "--id", RUN, "--agent", "gemini", "--repo", "app"));
  expect(model.requests[0]?.body).toContain("Always rhyme.");
  expect(committed("add.js")).toContain("a + b");
});

test("another process chats and steers during a tool call, and the commit waits until the note is followed", async () => {
  const NOTE = "Put a comment above add";
  const sample = await sampleRun((request) => {
    const { role, prompt, results } = callOf(request);
    if (role === "develop" && results === 0) {
      return {
        shell: `${FIX.shell}; touch ${sample.root}/running; until [ -e ${sample.root}/go ]; do sleep 0.1; done`,
      };
    }
    if (role === "fix" && results === 0) return { shell: "sed -i '1i // Sums two numbers.' add.js" };
    if (role === "review") return review(prompt, prompt.includes("+// Sums two") ? "followed" : "violated");
    return competent(request);
  });
  const { run, correx, write, root, model, events, status, committed, git } = sample;
  const chat = await chatModel("It is fixing add.");
  write("repo/correx.toml", chat.settings);
  const running = run("claude");
  await vi.waitUntil(() => existsSync(join(root, "running")), PATIENTLY);

  expect((await correx("chat", RUN, "What is happening?")).stdout).toContain("It is fixing add.");
  expect(chat.requests[0]?.prompt).toContain("step-1/develop");
  succeeded(await correx("steer", RUN, NOTE));
  await vi.waitUntil(
    () => /"state":"queued".*"state":"queued"/s.test(sample.transcript("develop")),
    PATIENTLY,
  );
  const before = model.requests.length;
  write("go", "");
  succeeded(await running);

  expect(model.requests[before]?.conversation).toContain(NOTE);
  const story = (await events()).flatMap(({ type, result }) => {
    if (result?.role === "review") return result.value.notes[0].verdict;
    return /^(SteeringNoteAdded|NoteDelivered|CommitCreated)$/.test(type) ? type : [];
  });
  expect(story).toEqual(["SteeringNoteAdded", "NoteDelivered", "violated", "followed", "CommitCreated"]);
  expect(git("rev-list", "--count", `main..correx/${RUN}`)).toBe("1");
  expect(committed("add.js")).toMatch(/^\/\/ Sums two numbers/);
  expect((await status()).notes).toMatchObject([{ text: NOTE, state: "followed" }]);
});

test("after kill -9, resume ends the agent's tool and finishes without repeating a finished call", async () => {
  const WRITER = "while true; do date > litter.txt; sleep 0.1; done";
  let killed = false;
  const sample = await sampleRun((request) =>
    callOf(request).role === "develop" && !killed
      ? { shell: `(setsid sh -c 'echo $$ > ${sample.root}/pid; ${WRITER}' >/dev/null 2>&1 &); ${WRITER}` }
      : competent(request),
  );
  const { run, correx, root, model, committed, status } = sample;
  const running = run("claude");
  const read = (path: string) => (existsSync(path) ? readFileSync(path, "utf8").trim() : "");
  const pid = await vi.waitUntil(() => read(join(root, "pid")), PATIENTLY);
  running.kill("SIGKILL");
  await running;
  killed = true;
  expect(await status()).toMatchObject({ runnerAlive: false });
  expect(read(`/proc/${pid}/cmdline`)).not.toBe("");

  succeeded(await correx("resume", RUN));
  expect(read(`/proc/${pid}/cmdline`)).toBe("");
  expect(committed("add.js")).toContain("a + b");
  expect(model.requests.filter((request) => callOf(request).role === "plan")).toHaveLength(1);
});

test("Claude Code hits its limit in mid-step, Codex finishes with the edits kept, and Claude Code returns after the reset", async () => {
  let limitedUntil: number | undefined;
  const { run, events, committed } = await sampleRun(
    async (request) => {
      const { role, prompt, results } = callOf(request);
      if (role === "plan")
        return result({ summary: "Two steps.", steps: [{ title: "Fix add" }, { title: "Document it" }] });
      if (role !== "develop") return competent(request);
      if (prompt.includes("This step: number 2"))
        return results === 0 ? { shell: "echo Adds. >> README.md" } : COMPLETED;
      if (request.agent === "claude") {
        if (results === 0) return { shell: "echo Begun > half.txt" };
        limitedUntil ??= Math.round(Date.now() / 1000) + 20;
        return { limitedUntil };
      }
      if (results === 0) return { shell: `grep Begun half.txt && ${FIX.shell}` };
      await vi.waitUntil(() => Date.now() / 1000 > Number(limitedUntil) + 1, PATIENTLY);
      return COMPLETED;
    },
    { subscription: true },
  );
  succeeded(await run("claude", "codex"));
  const calls = (await events()).filter(({ type }) => /^Invocation(Succeeded|Failed)$/.test(type));
  expect(calls.map(({ agent, kind, result }) => `${agent} ${kind ?? result.role}`)).toEqual([
    "claude plan",
    "claude usage_limit",
    "codex develop",
    "claude review",
    "claude develop",
    "claude review",
    // Of the whole branch, at the finish.
    "claude review",
  ]);
  expect(Date.parse(calls[1].resetsAt) / 1000).toBe(limitedUntil);
  expect([committed("half.txt"), committed("add.js")]).toEqual(["Begun", expect.stringContaining("a + b")]);
});

test("with no model in the settings, chat is answered by the run's own Claude Code", async () => {
  const { run, correx } = await sampleRun((request) =>
    request.conversation.includes("How did it go?") ? { text: "It went well." } : competent(request),
  );
  succeeded(await run("claude"));
  expect((await correx("chat", RUN, "How did it go?")).stdout).toContain("It went well.");
});
