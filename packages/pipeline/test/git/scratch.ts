import { dirname, join } from "node:path";
import { createProcesses, type Processes, type ProcessSpec } from "@correx/workspace";
import type { Checkpoint } from "../../src/core/contract/checkpoint.js";
import type { RunSpec } from "../../src/core/contract/run-spec.js";
import { createRunGit } from "../../src/git/create-run-git.js";
import { type Files, folderAt, temporaryFolder } from "../folders.js";
import { runPaths, runSpec } from "../handler-context.js";

/** A repository with one commit on `main`, and a home of its own. `started` lists the processes that Correx starts. */
export function scratch(files: Files = { "a.txt": "one\n" }) {
  const root = temporaryFolder();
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

/** A new repository, and a run on it whose worktree is open. */
export async function openedRun(files?: Files) {
  const place = scratch(files);
  return { ...place, ...(await place.opened()) };
}
