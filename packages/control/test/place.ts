import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

/** For `--agent`. */
export const AGENT = `cmd:node "${join(import.meta.dirname, "agent.mjs")}"`;

/** A temporary folder that lasts as long as the test. */
export async function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "correx-test-")));
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) await put(join(folder, name), content);
  return folder;
}

async function put(path: string, content: string | Buffer) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content, { mode: 0o755 });
}

/** A repository with one commit, and an environment whose PATH has only Node, git and the shell. */
export async function checkout() {
  const root = await folderWith({ "repo/README.md": "A project.\n", "bin/.keep": "" });
  const repo = join(root, "repo");
  const found = execFileSync("sh", ["-c", "for name in git sh ps; do command -v $name; done; :"], {
    encoding: "utf8",
  });
  for (const path of found.trim().split("\n"))
    await symlink(path, join(root, "bin", path.split("/").at(-1) ?? ""));
  await symlink(process.execPath, join(root, "bin/node"));
  const env = {
    PATH: join(root, "bin"),
    HOME: root,
    TMPDIR: root,
    XDG_CONFIG_HOME: join(root, "config"),
    CORREX_HOME: join(root, "state"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const git = (line: string) =>
    execFileSync("git", line.split(" "), { cwd: repo, env, encoding: "utf8" }).trim();
  for (const line of [
    "init -q -b main",
    "config user.name Test",
    "config user.email test@example.invalid",
    "add .",
    "commit -qm Start",
  ])
    git(line);
  /** Writes a file, by its path from the repository. */
  const write = (path: string, content: string | Buffer) => put(resolve(repo, path), content);
  return { root, repo, env, git, write };
}
