import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mockGitHub } from "./mock.js";

/** Stands in for ssh: every host is an alias of github.com, whose repositories are in a folder. */
const ssh = (remotes: string) => `#!/bin/sh
if test "$1" = -G; then echo "hostname github.com"; exit; fi
for command; do :; done
cd "${remotes}" && exec sh -c "$command"
`;

/** Gives a test's repository an `origin` on the mock, and its PATH a `gh` that reaches nothing else. */
export async function connectToGitHub(
  { root, env }: { root: string; env: { PATH: string } },
  git: (...args: string[]) => string,
  gh: string = `node "${join(import.meta.dirname, "gh.mjs")}"`,
) {
  const [remotes, settings, socket] = ["remotes", "gh", "gh.sock"].map((name) => join(root, name));
  mkdirSync(settings);
  writeFileSync(join(settings, "config.yml"), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  const variables = `GH_CONFIG_DIR="${settings}" SOCKET="${socket}" GH_TOKEN=mock GH_NO_UPDATE_NOTIFIER=1 DO_NOT_TRACK=1`;
  writeFileSync(join(env.PATH, "gh"), `#!/bin/sh\n${variables} exec ${gh} "$@"\n`, { mode: 0o755 });
  writeFileSync(join(env.PATH, "ssh"), ssh(remotes), { mode: 0o755 });
  for (const owner of ["acme", "maya"])
    git("clone", "--quiet", "--bare", ".", join(remotes, owner, "shop.git"));
  git("remote", "add", "origin", "git@github.com:acme/shop.git");
  const remote = (...args: string[]) => git("-C", join(remotes, "acme/shop.git"), ...args);
  return {
    github: await mockGitHub(socket, remotes),
    remote,
    /** A colleague adds a file to a branch. */
    colleaguePushes(branch: string, file: string) {
      const clone = join(root, `colleague-${file}`);
      git("clone", "--quiet", `--branch=${branch}`, join(remotes, "acme/shop.git"), clone);
      writeFileSync(join(clone, file), "Theirs.\n");
      const identity = ["-c", "user.name=Colleague", "-c", "user.email=colleague@example.invalid"];
      for (const args of [
        ["add", "."],
        ["commit", "-qm", `Add ${file}`],
        ["push", "-q"],
      ])
        git("-C", clone, ...identity, ...args);
      return remote("rev-parse", branch);
    },
  };
}
