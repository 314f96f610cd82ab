import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createProcesses, type Processes, type ProcessSpec } from "@correx/workspace";
import { onTestFinished } from "vitest";
import type { Checkpoint } from "../../src/core/contract/checkpoint.js";
import type { RunSpec } from "../../src/core/contract/run-spec.js";
import { createRunGit } from "../../src/git/create-run-git.js";
import { runPaths, runSpec } from "../handler-context.js";

export type Files = Record<string, string | Buffer>;

/** A folder in which a test acts as a person or an agent would. */
export function folderAt(path: string, env: NodeJS.ProcessEnv) {
  const run = (program: string, args: string[]) =>
    execFileSync(program, args, { cwd: path, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
  const git = (...args: string[]) => run("git", args);
  const write = (files: Files, mode?: number) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content, { mode });
    }
  };
  return {
    path,
    git,
    write,
    sh: (script: string) => run("/bin/sh", ["-ec", script]),
    script: (name: string, body: string) => write({ [name]: `#!/bin/sh\n${body}\n` }, 0o755),
    read: (name: string) => readFileSync(join(path, name), "utf8"),
    has: (name: string) => existsSync(join(path, name)),
    filesOf: (tree: string) => git("ls-tree", "-r", "-z", "--name-only", tree).split("\0").slice(0, -1),
    commit(files: Files, subject = "Change") {
      write(files);
      run("/bin/sh", ["-ec", 'git add -A; git commit -q --allow-empty -m "$0"; git rev-parse HEAD', subject]);
      return git("rev-parse", "HEAD");
    },
  };
}

/** A repository with one commit on `main`, and a home of its own. `started` lists the processes that Correx starts. */
export function scratch(files: Files = { "a.txt": "one\n" }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "correx-git-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const env = {
    PATH: `${root}/bin:${process.env.PATH}`,
    HOME: root,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: dirname(root),
  };
  const at = (name: string) => folderAt(join(root, name), env);
  const home = at("");
  home.write({
    ".gitconfig": "[user]\nname = Test Person\nemail = person@example.com\n[init]\ndefaultBranch = main\n",
  });
  const init = (name: string, content: Files) => {
    home.git("init", "-q", name);
    return { ...at(name), first: at(name).commit(content, "First") };
  };
  const repo = init("my repo", files);
  const real = createProcesses({ env });
  const started: ProcessSpec[] = [];
  const processes: Processes = {
    start(spec) {
      started.push(spec);
      return real.start(spec);
    },
  };

  /** A run from the tip of `main`, not yet opened. */
  const run = (changes: Partial<RunSpec> = {}, runId = "run-1") => {
    const base = { commit: repo.git("rev-parse", "main"), ref: "refs/heads/main", remote: null };
    const spec = runSpec({ repository: repo.path, base, branch: `correx/${runId}`, ...changes });
    const options = { runId, run: spec, paths: runPaths(join(root, "runs", runId)), processes };
    return { options, spec, git: createRunGit(options), work: at(`runs/${runId}/worktree`) };
  };

  /** A run with its worktree open. `step` commits files as a step; `restart` is what a new process would hold. */
  const opened = async (changes: Partial<RunSpec> = {}, runId = "run-1") => {
    const made = run(changes, runId);
    const { git, work, options } = made;
    const { worktreeId, built, warnings } = await git.open(null, null);
    const start = built as Checkpoint;
    const save = async (head = start.head) => (await git.save(head, false)).checkpoint;
    let steps = 0;
    return {
      ...made,
      worktreeId,
      warnings,
      start,
      save,
      gitDir: work.git("rev-parse", "--absolute-git-dir"),
      restart: () => createRunGit(options),
      async step(edits: Files, subject = `Step ${steps + 1}`) {
        work.write(edits);
        const { head: parent, tree } = await save(work.git("rev-parse", "HEAD"));
        const outcome = await git.commit({ step: ++steps, parent, tree, message: { subject } });
        if ("refusal" in outcome) throw new Error(outcome.refusal);
        return outcome.commit;
      },
    };
  };

  /** Adds a bare remote that has `main`, and gives it with a second clone. */
  const withRemote = () => {
    home.git("init", "-q", "--bare", "remote.git");
    repo.git("remote", "add", "origin", join(root, "remote.git"));
    repo.git("push", "-q", "-u", "origin", "main");
    home.git("clone", "-q", "remote.git", "other");
    return { remote: at("remote.git"), other: at("other") };
  };

  /** Adds the submodule `lib`, and gives the repository that it comes from. */
  const withSubmodule = () => {
    const library = init("library", { "lib.txt": "lib\n" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "lib");
    repo.commit({}, "Add lib");
    return library;
  };

  return { root, env, home, at, repo, processes, started, run, opened, withRemote, withSubmodule };
}
