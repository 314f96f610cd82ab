import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { temporaryFolder, writerIn } from "../../support/folders.js";
import { hasOnlyLoopback } from "../../support/servers.js";

export const USERS = { root: 0, "an ordinary user": 65534 };

const AGENT = `#!/bin/sh
cat >/dev/null
case $CORREX_ROLE in
develop) work >&2; echo '{"status":"completed","summary":"Done.","commit":{"subject":"Do it"}}' ;;
review) look >&2; echo '{"summary":"Fine.","issues":[],"notes":[]}' ;;
*) echo '{"status":"blocked","summary":"Stuck."}' ;;
esac`;

/** A user's machine made of decoys. Its agent runs the program `work` to develop, and `look` to review. */
export function decoyMachine(uid = 0) {
  if (!hasOnlyLoopback() || !existsSync("/mnt/project"))
    throw new Error("Run these tests with test/sandbox/test.sh");
  const root = temporaryFolder("/mnt/m-");
  const at = (path: string) => join(root, path);
  const write = writerIn(root);
  write("bin/agent", AGENT);
  write("bin/work", "#!/bin/sh\necho done > work.txt");
  write("bin/look", "#!/bin/sh");
  write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  write("repo/README.md", "A project.\n");
  mkdirSync(at("tmp"));
  const env: Record<string, string> = {
    PATH: `${at("bin")}:/mnt/node/bin:/usr/bin:/bin`,
    HOME: at("home"),
    TMPDIR: at("tmp"),
    CORREX_HOME: at("state"),
  };
  const asUser = () => {
    execFileSync("chown", ["-R", `${uid}:${uid}`, root]);
    return { cwd: at("repo"), env, uid, gid: uid };
  };
  const git = (...args: string[]) => execFileSync("git", args, { ...asUser(), encoding: "utf8" }).trim();
  const commit = () => git("add", ".") + git("commit", "-qm", "Start", "--no-verify");
  const correx = (...args: string[]) =>
    execa("/mnt/node/bin/node", ["/mnt/project/packages/cli/bin/correx.js", ...args], {
      ...asUser(),
      extendEnv: false,
      reject: false,
      all: true,
      stdin: "ignore",
    });
  git("init", "-qb", "main");
  commit();
  return {
    ...{ root, at, write, env, git, commit, correx },
    read: (path: string) => readFileSync(at(path), "utf8"),
    run: (...flags: string[]) => correx("run", "- [ ] Do it", "--id", "r", "--agent", "cmd:agent", ...flags),
  };
}
