// "The checks passed" is true of the commit, as a fresh clone would have it.

import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { completed, wholeRun } from "../whole-run.js";

const task = "- [ ] One";
const checks = (...commands: string[]) => commands.map((run) => ({ run }));

/** An agent whose code needs a file that `lib/` in `.gitignore` hides. With `fixes`, it then changes the rule. */
function hiddenFile(fixes: boolean) {
  return wholeRun(
    ({ role, write }) => {
      if (role === "fix" && fixes) write(".gitignore", "/lib/\n.env\n");
      if (role !== "develop") return undefined;
      write("src/lib/util.js", "");
      write("main.js", 'require("./src/lib/util.js");');
      return completed;
    },
    { ".gitignore": "lib/\n.env\n", "main.js": "", "check.js": 'require("./main.js");' },
  );
}

test("a pass that rests on an ignored file goes to the fixer, who is told of the file", async () => {
  const { create, repo, calls, outside, pipeline } = hiddenFile(true);
  repo.write({ ".env": "A=1" });
  await create({
    task,
    copy: [".env"],
    setup: ["touch installed"],
    checks: checks("test -e .env && test -e installed && node check.js"),
  });
  // The rebase runs set-up again, which must not claim the file as its own.
  repo.commit({ "moved.txt": "" });
  const view = await pipeline.drive("run");

  expect(view).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect(calls.find(({ role }) => role === "fix")?.prompt).toMatch(/clean checkout[\s\S]*\nsrc\/lib\/\n/);
  outside.sh("git clone -q -b correx/run repo clone; node clone/main.js");
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(2);
  expect(await pipeline.replay("run")).toMatchObject({ difference: null });
});

test("the run does not complete while it does, unless the clean check is off", async () => {
  const { run } = hiddenFile(false);
  const request = { task, checks: checks("node check.js") };
  expect(await run(request)).toMatchObject({
    status: "PAUSED",
    reason: expect.stringContaining("fails on a clean checkout, which lacks src/lib/"),
  });
  expect((await run({ ...request, id: "off", cleanCheck: false })).status).toBe("COMPLETED");
});

test("a check's edit is kept, checked and reviewed, and its other leavings are not", async () => {
  const { run, repo, calls } = wholeRun();
  const format = "touch report.xml; test ! -e step-1.txt || echo formatted > step-1.txt";
  const view = await run({ task, checks: checks(format, "cat step-1.txt > ../seen || true") });

  expect(view).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect(repo.filesOf("correx/run")).toEqual(["README.md", "step-1.txt"]);
  expect(repo.git("show", "correx/run:step-1.txt")).toBe("formatted");
  expect(repo.read("../home/runs/run/seen")).toBe("formatted\n");
  expect(calls.at(-1)?.prompt).toContain("+formatted");
});

test("a check that edits a file each time it runs has one edit kept, and none from before any work", async () => {
  const { run, repo } = wholeRun();
  expect((await run({ task, checks: checks("echo stamp >> README.md") })).status).toBe("COMPLETED");
  expect(repo.git("show", "correx/run:README.md")).toBe("A sample.\nstamp");
});

test("landing checks a rebased tree first, and leaves the base alone if that fails", async () => {
  const { run, repo, pipeline } = wholeRun(
    ({ role, runId, write, cwd }) => {
      if (role !== "develop") return undefined;
      if (runId === "renames") repo.git("-C", cwd, "mv", "old.js", "new.js");
      else write(`${runId}.js`, runId === "uses" ? 'require("./old.js");' : "");
      return completed;
    },
    { "old.js": "" },
  );
  for (const id of ["renames", "uses", "harmless"])
    await run({ id, task, checks: checks("test ! -e uses.js || node uses.js") });
  expect(await pipeline.land("renames")).not.toHaveProperty("checked");
  expect(await pipeline.land("harmless", { rebase: true })).toMatchObject({ checked: true });
  const main = repo.git("rev-parse", "main");

  await expect(pipeline.land("uses", { rebase: true })).rejects.toThrow(
    /main has not moved[\s\S]*old\.js[\s\S]*correx land uses --rebase --no-check/,
  );

  expect(repo.git("rev-parse", "main")).toBe(main);
  expect(await pipeline.land("uses", { rebase: true, check: false })).toMatchObject({
    from: main,
    checked: false,
  });
});

test("landing also checks commits that were added to the branch by hand", async () => {
  const { run, repo, pipeline } = wholeRun();
  await run({ task, checks: checks("test ! -e bug") });
  repo.sh("git checkout -q correx/run; touch bug; git add bug; git commit -qm Bug; git checkout -q main");
  await expect(pipeline.land("run")).rejects.toThrow("`test ! -e bug` fails on what would land");
});

test("a check that fails once before any work gets a second try, and then holds steps back", async () => {
  const { run, roles, root } = wholeRun(({ role, write }) => {
    if (role === "fix") write("step-1.txt", "");
    return undefined;
  });
  const flaky = `test -e ${root}/tried || { touch ${root}/tried; exit 1; }; test ! -s step-1.txt`;
  expect(await run({ task, checks: checks(flaky) })).toMatchObject({
    status: "COMPLETED",
    warnings: [],
    commitCount: 1,
  });
  expect(roles()).toEqual(["develop", "fix", "review"]);
});

test("a check that watches unless CI is set ends, and one that times out before any work stops the run", async () => {
  const { run, calls, pipeline, root, outside } = wholeRun();
  const hangs = [{ run: `test -e ${root}/mended || sleep 60`, timeoutMs: 1_500 }];
  expect(await run({ id: "hangs", task, checks: hangs })).toMatchObject({
    status: "FAILED",
    reason: expect.stringContaining("timed out before any work"),
  });
  expect(calls).toEqual([]);
  outside.write({ mended: "" });
  expect(await pipeline.drive("hangs")).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect((await run({ task, checks: checks('test "$CI" = true || sleep 600') })).status).toBe("COMPLETED");
});

test("paths into the checkout lead into the worktree, or are left out", async () => {
  const { run, repo, env, root, outside } = wholeRun(undefined, {
    "src/a.py": "",
    ".gitignore": ".venv/\nkey\n",
  });
  repo.script(".venv/bin/their-tests", "true");
  repo.write({ key: "" });
  Object.assign(env, {
    PATH: `${repo.path}/.venv/bin:${env.PATH}`,
    VIRTUAL_ENV: `${repo.path}/.venv`,
    PYTHONPATH: `${repo.path}/src:/elsewhere`,
    KEY_FILE: `${repo.path}/key`,
  });
  const record = `echo "$VIRTUAL_ENV|$PYTHONPATH|$KEY_FILE" >> ${root}/seen`;
  await run({ task, setup: [record], checks: checks(record) });

  const seen = (top: string) => `|${root}/home/runs/run/${top}/src:/elsewhere|${repo.path}/key`;
  expect([...new Set(outside.read("seen").trim().split("\n"))]).toEqual([
    seen("worktree"),
    seen("clean/checkout"),
  ]);
  expect((await run({ id: "theirs", task, checks: checks("their-tests") })).reason).toContain("cannot start");
});

test("an editable install in an environment elsewhere, and a check that names the checkout, are warned of", async () => {
  const { create, repo, env, root, outside } = wholeRun();
  outside.write({ "venv/lib/python3.12/site-packages/__editable__.app.pth": `${repo.path}/src\n` });
  Object.assign(env, { VIRTUAL_ENV: `${root}/venv` });
  expect(
    (await create({ checks: checks(`cd ${repo.path} && pytest`, `ls ${repo.path}-other`) })).warnings,
  ).toEqual([
    expect.stringContaining("names your checkout"),
    expect.stringContaining("has an editable install of your checkout"),
  ]);
});

test("the reviewer and the report are told of deleted tests and an edited check", async () => {
  const scripts = (unit: string) => JSON.stringify({ scripts: { test: "npm run unit", unit } });
  const { run, repo, calls, pipeline } = wholeRun(
    ({ role, write, cwd }) => {
      if (role !== "develop") return undefined;
      repo.git("-C", cwd, "rm", "test/a.test.js");
      write("package.json", scripts("exit 0"));
      for (const file of ["run.sh", ".github/workflows/ci.yml", "correx.toml"]) write(file, "# Changed\n");
      return completed;
    },
    { "package.json": scripts("sh run.sh"), "run.sh": "true\n", "test/a.test.js": "test('a', () => {});\n" },
  );
  await run({ task, checks: checks("true || npm test") });
  const edits = [
    "deletes the tests in test/a.test.js",
    'changes the script "unit" in package.json',
    "edits what a check runs: run.sh",
    "edits the settings of CI or Correx: .github/workflows/ci.yml, correx.toml",
  ];
  expect(calls.at(-1)?.prompt).toContain(edits.join("\n"));
  expect((await pipeline.report("run")).warnings).toEqual(edits.map((edit) => `Step 1 ${edit}.`));
});

test.each([
  [
    "skips a test",
    { "a.test.js": "it.skip('a', f);\nit('b', f);\n" },
    ["Step 1 removes or skips 1 test in a.test.js."],
  ],
  ["moves a test", { "a.test.js": "it('b', f);\n", "b.test.js": "it('a', f);\n" }, []],
  ["adds to the test that is the check", { "test.js": "assert(a);\nassert(b);\n" }, []],
  [
    "ends that test early",
    { "test.js": "process.exit(0);\nassert(a);\n" },
    ["Step 1 edits what a check runs: test.js."],
  ],
  [
    "adds a dependency",
    { "package.json": '{"scripts":{"test":"node test.js","dev":"x"},"dependencies":{}}' },
    [],
  ],
])("a step that %s", async (_, files, warnings) => {
  const { run } = wholeRun(
    ({ role, write }) =>
      void (role === "develop" && Object.entries(files).forEach(([path, text]) => void write(path, text))),
    {
      "a.test.js": "it('a', f);\nit('b', f);\n",
      "test.js": "assert(a);\n",
      "package.json": '{"scripts":{"test":"node test.js"}}',
    },
  );
  expect((await run({ task, checks: checks("true || npm test"), cleanCheck: false })).warnings).toEqual(
    warnings,
  );
});

test("a link that leaves the repository is in no commit, and is named", async () => {
  const { run, repo } = wholeRun(
    ({ role, cwd }) => {
      if (role !== "develop") return undefined;
      symlinkSync(`${repo.path}/node_modules`, `${cwd}/node_modules`);
      symlinkSync("README.md", `${cwd}/inside`);
      return completed;
    },
    { ".gitignore": "node_modules/\n" },
  );
  expect((await run({ task })).warnings).toEqual([
    expect.stringContaining("node_modules is a link that leaves"),
  ]);
  expect(repo.filesOf("correx/run")).toEqual([".gitignore", "README.md", "inside"]);
});

test.each([
  ["a step", 1],
  ["the last review", undefined],
])("a commit that is dropped from the base during %s is not pushed", async (_, during) => {
  const { run, repo, outside, addRemote } = wholeRun(({ role, step }) => {
    if (role === "review" && step?.number === during && repo.has("secret"))
      repo.git("reset", "-q", "--hard", "HEAD~");
    return undefined;
  });
  outside.script("bin/gh", 'test "$2" = list && echo "[]" || echo https://example.invalid/1');
  const remote = addRemote();
  repo.commit({ secret: "" }, "Oops");
  const view = await run({ task, pullRequest: true, review: during ? "each" : "end" });
  expect(view).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect(remote.git("log", "--format=%s", "correx/run")).toBe("One\nBegin");
});

test("where the disk has no executable bit, the one that an agent sets through git is committed", async () => {
  const { run, repo, work } = wholeRun(({ role }) => {
    if (role === "develop") work.sh("echo true > run.sh; git add --chmod=+x run.sh");
    return undefined;
  });
  repo.git("config", "core.fileMode", "false");
  await run({ task });
  expect(repo.git("ls-tree", "correx/run", "run.sh")).toMatch(/^100755/);
});
