import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { temporaryFolder, writerIn } from "./folders.js";
import { jsonLines, type Rule, scriptedAgent } from "./scripted-agent.js";
import { until } from "./until.js";

/** The built command. */
export const CORREX_BIN = fileURLToPath(new URL("../../../../packages/cli/bin/correx.js", import.meta.url));
const GH_PROGRAM = fileURLToPath(new URL("gh-program.mjs", import.meta.url));
/** All that is on a sandbox's PATH besides Node, so that no agent of this machine's can be found. */
const PROGRAMS = ["git", "sh", "env", "ps", "head"];

/** How one use of the command differs from the usual. */
export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
}

/** A machine of one test's own: a home, a PATH and a repository with one commit. It is removed when the test ends. */
export function createSandbox() {
  const root = temporaryFolder();
  const [repo, home, bin, tmp] = ["repo", "home", "bin", "tmp"].map((name) => join(root, name));
  for (const folder of [repo, home, bin, tmp]) mkdirSync(folder);
  linkPrograms(bin);
  const env = {
    PATH: bin,
    HOME: home,
    TMPDIR: tmp,
    CORREX_HOME: join(root, "state"),
    GIT_CONFIG_NOSYSTEM: "1",
    TZ: "UTC",
  };
  const started: ReturnType<typeof execa>[] = [];

  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: repo, env, encoding: "utf8", stdio: "pipe" }).trim();
  const write = writerIn(repo);
  const commit = (path: string, content: string) => {
    write(path, content);
    git("add", path);
    git("commit", "--quiet", "--message", `Add ${path}`);
  };

  /** Puts a program on the PATH: a line of shell, to which its arguments are added. */
  const install = (name: string, line: string) => writerIn(bin)(name, `#!/bin/sh\n${line} "$@"\n`);

  /** Starts the command. `done` resolves whatever its exit code. */
  function start(args: string[], options: CommandOptions = {}) {
    const { cwd = repo, input = "" } = options;
    const child = execa(process.execPath, [CORREX_BIN, ...args], {
      cwd,
      input,
      env: { ...env, ...options.env },
      extendEnv: false,
      reject: false,
      forceKillAfterDelay: 10_000,
    });
    started.push(child);
    let printed = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (piece) => (printed += piece));
    return {
      pid: child.pid,
      done: child.then((result) => result),
      kill: (signal: NodeJS.Signals) => process.kill(Number(child.pid), signal),
      printed: () => printed,
      async prints(text: string) {
        await until(
          () => printed.includes(text) || (child.stderr.closed && child.stdout.closed),
          `the command prints "${text}"`,
        );
        expect(printed).toContain(text);
      },
    };
  }

  const correx = (args: string[], options?: CommandOptions) => start(args, options).done;
  /** Runs a command that must succeed, and gives its standard output. */
  async function output(...args: string[]) {
    const { exitCode, stdout, stderr } = await correx(args);
    if (exitCode !== 0) throw new Error(`correx ${args.join(" ")} exited ${exitCode}:\n${stdout}\n${stderr}`);
    return stdout;
  }

  onTestFinished(async () => {
    for (const child of started) child.kill();
    await Promise.all(started);
  });
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.invalid");
  commit("README.md", "A project.\n");

  return {
    ...{ root, repo, env, git, write, commit, install, start, correx, output },
    startRun: (id: string, task: string, agent: { spec: string }, ...flags: string[]) =>
      start(["run", task, "--id", id, "--agent", agent.spec, ...flags]),
    json: async (...args: string[]) => JSON.parse(await output(...args, "--json")),
    events: async (id: string) => jsonLines(await output("events", id)),
    agent: (...rules: Rule[]) => scriptedAgent(root, rules),
    /** The subjects of a run's commits, oldest first. */
    subjects: (id: string) =>
      git("log", "--reverse", "--format=%s", `main..correx/${id}`).split("\n").filter(Boolean),
    /** The names at the top of a run's branch. */
    files: (id: string) => git("ls-tree", "--name-only", `correx/${id}`).split("\n"),
    /** Makes a bare copy of the repository its `origin`, and gives that copy's path. */
    addRemote() {
      const remote = join(root, "remote.git");
      git("clone", "--quiet", "--bare", ".", remote);
      git("remote", "add", "origin", remote);
      return remote;
    },
    /** Installs a stand-in for `gh`, and gives the file in which it lists its pull requests. */
    installGh() {
      const file = join(root, "pull-requests");
      install("gh", `PULL_REQUESTS="${file}" exec node "${GH_PROGRAM}"`);
      return file;
    },
  };
}

export type Sandbox = ReturnType<typeof createSandbox>;

/** Matches a command that ended with this code, and said these words on standard error. */
export const exited = (exitCode: number, words: string) => ({
  exitCode,
  stderr: expect.stringContaining(words),
});

function linkPrograms(bin: string) {
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of PROGRAMS) {
    const found = (process.env.PATH ?? "")
      .split(delimiter)
      .map((folder) => join(folder, name))
      .find(existsSync);
    if (found) symlinkSync(found, join(bin, name));
  }
}
