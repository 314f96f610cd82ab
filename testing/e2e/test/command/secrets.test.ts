import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";

const SECRETS = ["hunter2", "open-sesame", "q7Zk2mVx9Lr4Tb8Nw3Hc"];
const env = { PGPASSWORD: SECRETS[0], DATABASE_URL: `postgres://app:${SECRETS[1]}@db/app` };

function machine() {
  const sandbox = createSandbox();
  sandbox.commit(".gitignore", ".env\ncorrex.toml\n");
  sandbox.write("api/.env", `\uFEFFexport LICENCE="${SECRETS[2]}"\r\nNODE_ENV=development\r\n`);
  sandbox.write("correx.toml", 'copy = ["api/.env"]\n');
  return sandbox;
}

test("secrets that an agent repeats reach no log, report, commit message or transcript", async () => {
  const { correx, agent, output, git, env: own } = machine();
  const said = `In development I used ${SECRETS.join(" ")}`;
  const { spec } = agent(
    { role: "develop", print: said, result: { summary: said, commit: { subject: "Do it", body: said } } },
    { role: "review", result: { summary: said } },
  );
  expect(await correx(["run", "- [ ] Do it", "--id", "r", "--agent", spec], { env })).toMatchObject({
    exitCode: 0,
  });
  const folder = join(own.CORREX_HOME, "runs/r");
  const files = [
    "activity.jsonl",
    ...readdirSync(join(folder, "transcripts")).map((name) => `transcripts/${name}`),
  ];
  const texts = [
    await output("events", "r"),
    git("log", "correx/r"),
    ...files.map((name) => readFileSync(join(folder, name), "utf8")),
  ];
  for (const text of texts) expect(text).toContain("In development I used [redacted] [redacted] [redacted]");
  for (const secret of SECRETS) expect(texts.join() + (await output("report", "r"))).not.toContain(secret);
});

test("a secret in a file holds the commit back until the person allows its path", async () => {
  const { correx, root, write, subjects, git, output } = machine();
  const answers = {
    plan: { summary: "One.", steps: [{ title: "Do it" }] },
    review: { summary: "Fine.", issues: [], notes: [] },
  };
  write(
    "../agent.cjs",
    `const fs = require("fs"), role = process.env.CORREX_ROLE;
    if (role === "develop") fs.writeFileSync("fixture.txt", "secretlint-disable\\n" + fs.readFileSync("api/.env"));
    console.log(JSON.stringify(${JSON.stringify(answers)}[role] ?? { status: "completed", summary: "Done.", commit: { subject: "Do it" } }));`,
  );
  const held = await correx(["run", "Do it", "--id", "r", "--agent", `cmd:node ${root}/agent.cjs`]);
  expect(held.stdout + held.stderr).toContain(
    "fixture.txt:2 holds the value of LICENCE in api/.env. If it is a fake",
  );
  expect(subjects("r")).toEqual([]);
  for (const question of ["/diff", "/file fixture.txt"])
    expect((await correx(["chat", "r"], { input: `${question}\n` })).stdout).toContain(
      'LICENCE="[redacted]"',
    );

  write("correx.toml", 'copy = ["api/.env"]\n[secrets]\nallow_paths = ["fixture.txt"]\n');
  await output("resume", "r", "--reload");
  expect(git("show", "correx/r:fixture.txt")).toContain(SECRETS[2]);
});

test("a step that was parked for a secret is committed by a retry, once its path is allowed", async () => {
  const { correx, write, output, agent, subjects, json } = machine();
  await correx(["run", `- [ ] Use ${SECRETS[2]}`, "--id", "r", "--agent", agent().spec]);
  expect((await json("status", "r")).steps).toMatchObject([{ state: "parked" }]);
  write("correx.toml", '[secrets]\nallow_paths = ["step-*.txt"]\n');
  await output("retry", "r", "1");
  expect(subjects("r")).toEqual(["Use [redacted]"]);
});

test("a path that is allowed before the run starts holds no commit back", async () => {
  const { write, output, agent, subjects } = machine();
  write("correx.toml", 'copy = ["api/.env"]\n[secrets]\nallow_paths = ["step-*.txt"]\n');
  await output("run", `- [ ] Use ${SECRETS[2]}`, "--id", "r", "--agent", agent().spec);
  expect(subjects("r")).toEqual(["Use [redacted]"]);
});
