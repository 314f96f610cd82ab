import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox, exited } from "../support/sandbox.js";

const TASK = "- [ ] One";

/** A `cmd:` agent that develops by running a shell script, and approves everything. */
function shellAgent(root: string, develop: string) {
  const approval = `{"summary":"Fine.","issues":[],"notes":[]}`;
  const done = `{"status":"completed","summary":"Done.","commit":{"subject":"Work"}}`;
  const script = `if [ "$CORREX_ROLE" = review ]; then echo '${approval}'; else (${develop}) >&2 && echo '${done}'; fi`;
  writeFileSync(join(root, "agent.sh"), script);
  return { spec: `cmd:sh ${join(root, "agent.sh")}` };
}

test.each([
  ["a set-up", ["--setup", "npm install"]],
  ["no set-up", []],
])("an npm project with %s, whose agent installs and builds, gives no warning", async (_, setup) => {
  const box = createSandbox();
  const scripts = {
    build: "mkdir -p dist && cp index.js dist/",
    test: "npm run build && node dist/index.js",
  };
  box.commit("package.json", JSON.stringify({ name: "app", scripts }));
  box.commit(".npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n");
  box.commit(".gitignore", "node_modules/\ndist/\n");
  box.commit("pad/package.json", '{"name":"pad","version":"1.0.0"}');
  box.commit("pad/index.js", "");
  box.commit("index.js", "");
  const agent = shellAgent(
    box.root,
    `npm install ./pad && echo 'require("pad")' > index.js && npm run build`,
  );
  const env = { PATH: [box.env.PATH, process.env.PATH].join(delimiter) };

  const { exitCode, stdout, stderr } = await box.correx(
    ["run", TASK, "--agent", agent.spec, "--check", "npm test", ...setup],
    { env },
  );

  expect(stderr).toContain("The checks passed on a clean checkout.");
  expect([exitCode, (stdout + stderr).match(/.*warning.*/gi)]).toEqual([0, null]);
});

test("land refuses a red rebase, and clean says what it keeps and forgets", async () => {
  const box = createSandbox();
  const agent = shellAgent(box.root, "echo x > a.txt");
  box.write("correx.toml", "clean_check = false\n");
  const ran = await box.startRun("a", TASK, agent, "--check", "test ! -e a.txt || test ! -e b.txt").done;
  expect([ran.exitCode, ran.stderr.includes("clean checkout")]).toEqual([0, false]);
  box.commit("b.txt", "");
  const main = box.git("rev-parse", "main");
  writeFileSync(join(box.env.CORREX_HOME, "runs/a/worktree/mine.txt"), "mine");

  expect(await box.correx(["land", "a", "--rebase"])).toMatchObject(
    exited(1, "correx land a --rebase --no-check"),
  );
  expect(box.git("rev-parse", "main")).toBe(main);
  expect(await box.correx(["land", "a", "--rebase", "--no-check"])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/checks have not passed[\s\S]*did not land: changes to mine\.txt/),
  });

  expect(await box.output("clean", "a", "--dry-run")).toContain("a: would keep changes to mine.txt.");
  const ref = /refs\S+/.exec(await box.output("clean"))?.[0];
  expect(box.git("show", `${ref}:mine.txt`)).toBe("mine");
  expect(await box.output("clean", "a", "--forget")).toContain(`a: dropped ${ref}`);
  expect(box.git("for-each-ref", "refs/correx")).toBe("");
});

test("notify hears of a red start once, and not of a flake", async () => {
  const box = createSandbox();
  const heard = join(box.root, "heard");
  box.write("correx.toml", `notify = 'echo "$CORREX_EVENT $CORREX_MESSAGE" >> ${heard}'\n`);
  const flaky = `test -e ${box.root}/tried || { : > ${box.root}/tried; exit 1; }`;
  const checks = ["--check", flaky, "--check", "test -e a.txt"];
  const agent = shellAgent(box.root, "echo x > a.txt");
  await box.output("run", TASK, "--id", "a", "--agent", agent.spec, ...checks);
  expect(readFileSync(heard, "utf8").match(/^red_start.*/gm)).toEqual([
    "red_start Run a goes on, but `test -e a.txt` failed before any work.",
  ]);
});
