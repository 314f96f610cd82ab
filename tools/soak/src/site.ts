import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RUN, type Story } from "./story.js";

const CORREX = fileURLToPath(new URL("../../../packages/cli/bin/correx.js", import.meta.url));
/** A command that takes longer has hung. */
const COMMAND_TIMEOUT_MS = 5 * 60_000;

/** A use of the built command. */
export interface Command {
  readonly child: ChildProcess;
  /** `code` is null if a signal ended it. */
  readonly ended: Promise<{ readonly code: number | null; readonly stdout: string; readonly stderr: string }>;
}

/** A temporary folder with a repository and a Correx home, for one run. */
export class Site {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), "correx-soak-")));
  readonly database: string = join(this.root, "state", "correx.db");
  /** The agent adds a line to this file whenever it is called. */
  readonly calls: string = join(this.root, "calls.txt");
  /** Has every line that the scripted person wrote in the worktree. */
  readonly written: string = join(this.root, "written.txt");
  readonly worktree: string = join(this.root, "state", "runs", RUN, "worktree");
  readonly story: Story;
  readonly #command: string;
  readonly #repository = join(this.root, "repo");
  readonly #env = {
    PATH: process.env.PATH,
    HOME: this.root,
    CORREX_HOME: join(this.root, "state"),
    GIT_CONFIG_NOSYSTEM: "1",
    SOAK_CALLS: this.calls,
    SOAK_WRITTEN: this.written,
  };

  constructor(story: Story, command: string = CORREX) {
    this.story = story;
    this.#command = command;
    mkdirSync(this.#repository);
    writeFileSync(join(this.root, ".gitconfig"), "[user]\nname = Soak\nemail = soak@example.invalid\n");
    this.git("init", "--quiet", "--initial-branch=main");
    this.#commit("Begin", { "greeting.txt": "Hello.\n", "obsolete.txt": "Old.\n", ".gitignore": "lib/\n" });
    this.git("branch", "trunk");
    this.#commit("Greet differently", { "greeting.txt": "Hello from the base.\n" });
    // Slow hooks widen the moments just before and just after a commit exists.
    mkdirSync(join(this.#repository, ".git", "hooks"), { recursive: true });
    for (const hook of ["pre-commit", "post-commit"])
      writeFileSync(join(this.#repository, ".git", "hooks", hook), "#!/bin/sh\nsleep 0.03\n", {
        mode: 0o755,
      });
  }

  /** Gives the base a commit that conflicts with the run's second step. */
  moveBase(): void {
    this.git("update-ref", "refs/heads/trunk", "main");
  }

  git(...args: string[]): string {
    return execFileSync("git", args, {
      cwd: this.#repository,
      env: this.#env,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  correx(args: readonly string[]): Command {
    const child = spawn(process.execPath, [this.#command, ...args], {
      cwd: this.#repository,
      env: this.#env,
      stdio: ["ignore", "pipe", "pipe"],
      timeout: COMMAND_TIMEOUT_MS,
    });
    const printed = { stdout: "", stderr: "" };
    child.stdout.on("data", (piece) => (printed.stdout += piece));
    child.stderr.on("data", (piece) => (printed.stderr += piece));
    return {
      child,
      ended: new Promise((resolve) => child.on("close", (code) => resolve({ code, ...printed }))),
    };
  }

  #commit(subject: string, files: Readonly<Record<string, string>>): void {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(this.#repository, name), content);
    this.git("add", "--all");
    this.git("commit", "--quiet", "-m", subject);
  }
}
