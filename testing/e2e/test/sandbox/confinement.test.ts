import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { listen } from "../support/servers.js";
import { decoyMachine, USERS } from "./support/decoy-machine.js";

const PLACES = ["agent", "reviewer", "setup", "check", "pre-commit", "pre-push"];
const ALLOWED = [
  ...["write worktree", "write temporary", "write cache", "read toolchain", "read allowed"],
  ...["allowed variable", "allowed server", "allowed server by proxy"],
];

/** A machine on which everything that a run starts tries every decoy. */
async function probedMachine(uid: number) {
  const machine = decoyMachine(uid);
  const { root, at, write, env, git } = machine;
  const serve = async () => (await listen((_, response) => response.end("ok"))).port;
  const [allowed, other] = [await serve(), await serve()];
  for (const folder of ["elsewhere", "results", "home/.nvm", "home/.ssh", "home/allowed", "state/runs/other"])
    write(`${folder}/decoy`, "");
  write("home/.bashrc", "");
  write("home/.codex/auth.json", "{}");
  write("probe.mjs", readFileSync(new URL("support/probe.mjs", import.meta.url), "utf8"));
  write("bin/probe", `#!/bin/sh\nexec node ${root}/probe.mjs ${root} $1 ${allowed} ${other}`);
  write("bin/work", "#!/bin/sh\nprobe agent; echo done > work.txt");
  write("bin/look", "#!/bin/sh\nprobe reviewer");
  write("bin/gh", "#!/bin/sh\n[ $2 = list ] && echo [] || echo https://example.invalid/pull/1");
  for (const hook of ["pre-commit", "pre-push"]) write(`repo/.git/hooks/${hook}`, `#!/bin/sh\nprobe ${hook}`);
  git("clone", "-q", "--bare", ".", at("remote.git"));
  git("remote", "add", "origin", at("remote.git"));
  git("fetch", "-q");
  write(
    "home/.config/correx/correx.toml",
    `[sandbox]\nallow_hosts = ["127.0.0.1:${allowed}"]\nallow_read = ["~/allowed"]\nallow_write = ["${root}/results"]\nenv = ["ALLOWED"]`,
  );
  Object.assign(env, { ALLOWED: "yes", DECOY: "yes" });
  return {
    ...machine,
    other,
    run: (...flags: string[]) =>
      machine.run("--setup", "probe setup", "--check", "probe check", "--pr", ...flags),
    outcomes: (who: string) => Object.entries(JSON.parse(machine.read(`results/${who}`))),
  };
}

describe.each(Object.entries(USERS))("as %s", (_, uid) => {
  test("without the sandbox, every decoy is reached", async () => {
    const { run, outcomes } = await probedMachine(uid);
    const { exitCode, all } = await run();
    expect(exitCode, all).toBe(0);
    for (const who of PLACES) expect(outcomes(who).filter(([, reached]) => !reached)).toEqual([]);
  });

  test("with it, agents, checks, set-up and hooks reach only what is allowed, and the person is told", async () => {
    const { run, outcomes, correx, read, at, git, other } = await probedMachine(uid);
    const { exitCode, all } = await run("--sandbox");
    expect(exitCode, all).toBe(0);
    for (const who of PLACES) {
      const reached = outcomes(who).flatMap(([name, was]) => (was ? name : []));
      expect(reached, who).toEqual(ALLOWED.slice(who === "reviewer" ? 1 : 0));
    }
    expect(git("diff", "--name-only", "main", "origin/correx/r")).toBe("work.txt");
    expect(readdirSync(at("home")).filter((name) => name.startsWith(".cache-"))).toEqual([]);
    expect(readdirSync(at("tmp"))).toEqual([]);
    const report = (await correx("report", "r")).stdout.replaceAll("\\", "");
    for (const told of [report, read("state/runs/r/activity.jsonl").replaceAll("\\", "")]) {
      expect(told).toContain(`add "127.0.0.1:${other}" to allow_hosts`);
      expect(told).toContain(`add "${at("elsewhere")}" to allow_write`);
    }
    expect((await correx("events", "r")).stdout).toContain('"requires":["sandbox"]');
  });
});

test("hooks can stash, stage, reword and refuse, and landing runs none outside", async () => {
  const { run, write, git, correx, at, commit } = decoyMachine();
  write(
    "repo/.githooks/pre-commit",
    "#!/bin/sh -e\ngit stash store $(git stash create)\necho tidy > work.txt\ngit add work.txt",
  );
  write("repo/.githooks/commit-msg", '#!/bin/sh\nsed -i "1s/^/feat: /" "$1"');
  write("repo/.githooks/post-merge", `#!/bin/sh\ntouch ${at("escaped")}`);
  commit();
  git("config", "core.hooksPath", ".githooks");
  const ran = await run("--sandbox", "--check", `! touch ${at("escaped")}`);
  expect(ran.exitCode, ran.all).toBe(0);
  expect(git("log", "-1", "--format=%an: %s", "correx/r")).toBe("Test: feat: Do it");
  expect([git("show", "correx/r:work.txt"), git("stash", "list")]).toEqual(["tidy", ""]);

  write("repo/.githooks/pre-commit", "#!/bin/sh\necho Not today; exit 1");
  commit();
  const landed = await correx("land", "r", "--rebase");
  expect(landed.exitCode, landed.all).toBe(0);
  expect(existsSync(at("escaped"))).toBe(false);

  write("bin/work", "#!/bin/sh\necho more > more.txt");
  await correx("run", "- [ ] More", "--id", "more", "--agent", "cmd:agent", "--sandbox");
  expect((await correx("events", "more")).stdout).toContain(
    "Not today\\nThe pre-commit hook refused the commit.",
  );
});

test("a repository that an agent declares as a submodule is never one to Correx's own git", async () => {
  const { run, write, git } = decoyMachine();
  write(
    "bin/work",
    "#!/bin/sh\ngit init -q lib; cd lib; echo a > a; git add a; git commit -qm A; git tag v1; cd ..\ngit config -f .gitmodules submodule.lib.path lib",
  );
  const { exitCode, all } = await run("--sandbox");
  expect(exitCode, all).toBe(0);
  expect(git("ls-tree", "-r", "--name-only", "correx/r", "lib")).toBe("lib/a");
});

test("a repository's settings cannot turn the sandbox off, or widen it untold", async () => {
  const { run, write, at } = decoyMachine();
  write("home/.config/correx/correx.toml", "[sandbox]\nenabled = true");
  write("repo/correx.toml", '[sandbox]\nenabled = false\nenv = ["DECOY"]');
  write("bin/work", `#!/bin/sh\ntouch ${at("escaped")} work.txt`);
  const { exitCode, all } = await run();
  expect(exitCode, all).toBe(0);
  expect(all).toContain("correx.toml cannot turn the sandbox off");
  expect(all).toContain('correx.toml widens the sandbox: env = ["DECOY"]');
  expect(existsSync(at("escaped"))).toBe(false);
});

test("a hidden file that a failure names comes with its setting, which a reload applies", async () => {
  const { run, write, at, correx } = decoyMachine();
  write("home/tools/prepare.sh", "true");
  const refused = await run("--sandbox", "--setup", `sh ${at("home/tools/prepare.sh")}`);
  expect(refused.all).toContain('add "~/tools/prepare.sh" to allow_read');
  write("home/.config/correx/correx.toml", '[sandbox]\nallow_read = ["~/tools/prepare.sh"]');
  const { exitCode, all } = await correx("resume", "r", "--reload");
  expect(exitCode, all).toBe(0);
});

test("without its programs a run and a resume are refused, and doctor says so", async () => {
  const { run, env, at, correx, write } = decoyMachine();
  await correx("run", "- [ ] Do it", "--id", "old", "--agent", "cmd:agent", "--sandbox", "--setup", "false");
  write("home/.config/correx/correx.toml", "[sandbox]\nenabled = true");
  expect((await correx("doctor")).stdout).toMatch(/ok +sandbox/);
  for (const name of ["git", "sh", "bash"]) symlinkSync(`/usr/bin/${name}`, at(`bin/${name}`));
  env.PATH = at("bin");
  for (const { exitCode, all } of [await run(), await correx("resume", "old"), await correx("doctor")]) {
    expect(exitCode).not.toBe(0);
    expect(all).toContain("apt-get install bubblewrap socat ripgrep");
  }
  expect(readdirSync(at("state/runs"))).toEqual(["old"]);
});

test("npm ci installs from a registry on loopback, and the package's script is confined", async () => {
  const { run, write, at, env, commit, root } = decoyMachine(USERS["an ordinary user"]);
  const scripts = { postinstall: `touch built; touch ${at("escaped")} || true` };
  write("package/package.json", JSON.stringify({ name: "tiny", version: "1.0.0", scripts }));
  const tarball = (await execa("tar", ["-cz", "package"], { cwd: root, encoding: "buffer" })).stdout;
  const registry = (await listen((_, response) => response.end(tarball))).url;
  const project = { name: "app", dependencies: { tiny: "1.0.0" } };
  const tiny = {
    version: "1.0.0",
    resolved: `${registry}/tiny/-/tiny-1.0.0.tgz`,
    integrity: `sha512-${createHash("sha512").update(tarball).digest("base64")}`,
    hasInstallScript: true,
  };
  write("repo/package.json", JSON.stringify(project));
  write(
    "repo/package-lock.json",
    JSON.stringify({ lockfileVersion: 3, packages: { "": project, "node_modules/tiny": tiny } }),
  );
  write("repo/.gitignore", "node_modules\n");
  write("repo/.npmrc", "audit=false\nfund=false\nupdate-notifier=false\nfetch-retries=0\n");
  commit();
  env.npm_config_registry = registry;
  const { exitCode, all } = await run(
    "--sandbox",
    "--setup",
    "npm ci",
    "--check",
    "test -e node_modules/tiny/built",
  );
  expect(exitCode, all).toBe(0);
  expect([existsSync(at("escaped")), existsSync(at("home/.npm"))]).toEqual([false, false]);
});
