import { readFileSync } from "node:fs";
import { createProcesses, type Processes } from "@correx/workspace";
import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { type InspectionRequest, inspectRepository } from "./preflight.js";
import { findRepository, repositoryAround, resolveCommit } from "./repository.js";

function inspector(place = scratch({ "app/a.txt": "one\n" })) {
  const { repo, processes } = place;
  const defaults = {
    directory: repo.path,
    runId: "r",
    branch: "correx/r",
    pullRequest: false,
    copy: [],
    processes,
  };
  return {
    ...place,
    inspect: (changes: Partial<InspectionRequest> = {}) => inspectRepository({ ...defaults, ...changes }),
  };
}

test("a subfolder, reached through a link, gives the repository and its branch", async () => {
  const { inspect, repo, home, root, processes } = inspector();
  home.sh("ln -s 'my repo/app' link");
  repo.write({ "correx.toml": "" });
  expect(await inspect({ directory: `${root}/link` })).toEqual({
    repository: repo.path,
    subdirectory: "app",
    base: { commit: repo.first, ref: "refs/heads/main", remote: null },
    publish: null,
    warnings: [],
  });
  expect([await findRepository(`${root}/link`, processes), await findRepository(root, processes)]).toEqual([
    repo.path,
    null,
  ]);
  const has = async (folder: string, commit: string) => {
    const found = await repositoryAround(folder, processes);
    return found !== null && (await resolveCommit(found.git, commit)) !== null;
  };
  expect([
    await has(repo.path, repo.first),
    await has(repo.path, "f".repeat(40)),
    await has(`${root}/no`, repo.first),
  ]).toEqual([true, false, false]);
});

test("a dirty checkout is told so, and not even its index is written", async () => {
  const { inspect, repo } = inspector();
  repo.sh("touch -t 200001010000 app/a.txt; touch new.txt");
  const index = readFileSync(`${repo.path}/.git/index`);
  expect((await inspect()).warnings).toEqual([
    expect.stringMatching(/uncommitted changes.*starts from the last commit/),
  ]);
  expect(readFileSync(`${repo.path}/.git/index`)).toEqual(index);
});

test("a detached HEAD works, with a warning", async () => {
  const { inspect, repo } = inspector();
  repo.git("checkout", "-q", "--detach");
  expect(await inspect()).toMatchObject({
    base: { commit: repo.first, ref: null },
    warnings: [expect.stringContaining("not from a branch")],
  });
});

test.each([
  ["no such folder", "true", "missing", /There is no folder/],
  ["no repository", "mkdir plain", "plain", /not in a git repository\. Run `git init`/],
  ["a bare repository", "git init -q --bare bare", "bare", /bare repository/],
  ["git's own folder", "true", "my repo/.git", /git's own folder/],
  ["no commits", "git init -q empty", "empty", /no commit to start from/],
  ["an uncommitted subfolder", "mkdir 'my repo/new'", "my repo/new", /folder new is not in the commit/],
  ["no user.email", "git config --global --unset user.email", "my repo", /git config --global user\.email/],
])("%s is refused", async (_name, script, folder, message) => {
  const { inspect, home, root } = inspector();
  home.sh(script);
  await expect(inspect({ directory: `${root}/${folder}` })).rejects.toMatchObject({
    code: "unusable_repository",
    message: expect.stringMatching(message),
  });
});

test("no git is refused", async () => {
  const { inspect, root } = inspector();
  await expect(inspect({ processes: createProcesses({ env: { PATH: `${root}/bin` } }) })).rejects.toThrow(
    /Install git/,
  );
});

test("signing is tried, and refused if it prompts", async () => {
  const { inspect, repo, home } = inspector();
  repo.sh("git config commit.gpgSign true; git config gpg.program signer");
  home.script("bin/signer", "read passphrase < /dev/tty");
  await expect(inspect()).rejects.toThrow(/signing without a prompt failed.*Unlock the key/);
  home.script("bin/signer", "cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo a-signature");
  expect((await inspect()).warnings).toEqual([expect.stringContaining("forgets its passphrase")]);
});

test("a base may be a branch, a remote's branch or a tag", async () => {
  const { inspect, repo, withRemote } = inspector();
  withRemote();
  repo.sh("git tag v1; git tag main; git remote set-head origin main");
  const baseOf = async (base: string) => (await inspect({ base })).base;
  expect(await baseOf("main")).toEqual({ commit: repo.first, ref: "refs/heads/main", remote: null });
  expect(await baseOf("origin/HEAD")).toEqual({
    commit: repo.first,
    ref: "refs/remotes/origin/main",
    remote: "origin",
  });
  expect(await baseOf("v1")).toEqual({ commit: repo.first, ref: null, remote: null });
  expect((await inspect()).base.ref).toBe("refs/heads/main");
});

test("a wrong base, branch or copy pattern is refused", async () => {
  const { inspect, repo } = inspector();
  repo.sh("git branch team/x; git branch correx");
  const refusals: [Partial<InspectionRequest>, RegExp][] = [
    [{ base: "nope" }, /"nope" is no branch/],
    [{ base: "--all" }, /"--all" is no branch/],
    [{ branch: "a..b" }, /not a valid name/],
    [{ branch: "-x" }, /not a valid name/],
    [{ branch: "main" }, /already exists/],
    [{ branch: "team" }, /one called team\/x/],
    [{}, /one called correx\. Choose another name with --branch/],
    [{ branch: "ok", runId: "x.lock" }, /--id/],
    [{ branch: "ok", copy: ["../.env"] }, /nothing inside the repository/],
  ];
  for (const [changes, message] of refusals) {
    await expect(inspect(changes)).rejects.toMatchObject({
      code: "invalid_request",
      message: expect.stringMatching(message),
    });
  }
  expect((await inspect({ branch: "team/y", copy: [".env"] })).warnings).toEqual([
    expect.stringContaining("matches no"),
  ]);
});

test("--pr needs a remote and a gh that is logged in", async () => {
  const { inspect, home, withRemote, processes } = inspector();
  home.script("bin/gh", "exit 1");
  await expect(inspect({ pullRequest: true })).rejects.toThrow(/needs a remote/);
  withRemote();
  await expect(inspect({ pullRequest: true })).rejects.toThrow(/gh auth login/);
  const withoutGh: Processes = {
    start: (spec) =>
      processes.start(String(spec.command).startsWith("gh,") ? { ...spec, command: ["no-such-gh"] } : spec),
  };
  await expect(inspect({ pullRequest: true, processes: withoutGh })).rejects.toThrow(/Install it/);
  home.script("bin/gh", "exit 0");
  expect((await inspect({ pullRequest: true })).publish).toEqual({ remote: "origin", pullRequest: true });
});
