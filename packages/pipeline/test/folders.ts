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
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Buffer>;

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "correx-pipeline-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A folder in which a test acts as a person or an agent would. */
export function folderAt(path: string, env: NodeJS.ProcessEnv = {}) {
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
