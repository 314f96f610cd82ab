import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { chatModel } from "../support/servers.js";

test("a second process chats and steers, and the note is verified before the commit", async () => {
  const box = createSandbox();
  const server = await chatModel(["It is writing the file.", "Add a NOTES.md."]);
  box.write(
    "correx.toml",
    `[[models]]\nbase_url = "${server.url}"\nmodel = "scripted"\napi_key_env = "CHAT_KEY"\n`,
  );
  const agent = box.agent({ role: "develop", hold: "work" });
  const head = box.git("rev-parse", "HEAD");
  const run = box.startRun("night", "Write one file", agent, "--check", "test -f step-1.txt");
  await agent.holding("work");
  await run.prints('correx steer night "');

  const env = { CHAT_KEY: "open-sesame\n" };
  const asked = await box.correx(["chat", "ni", "What is happening?"], { env });
  expect(asked).toMatchObject({ exitCode: 0, stdout: "It is writing the file.", stderr: "" });
  const [request] = server.requests;
  expect(request.headers.authorization).toBe("Bearer open-sesame");
  expect(request.prompt).toMatch(
    /Task: Write one file[\s\S]*step-1\/develop[\s\S]*1\. +active +Write a file/,
  );
  expect((await box.correx(["chat", "--steer", "Create NOTES.md please"], { env })).stdout).toContain(
    "Add a NOTES.md.",
  );
  expect(server.requests[1].prompt).toContain("It is writing the file.");
  agent.release("work");

  const { exitCode, stdout, stderr } = await run.done;
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/^\d\d:\d\d:\d\d {2}Commit held back/m);
  expect(stdout).toMatch(/completed[\s\S]*correx land night/);
  expect(agent.roles()).toEqual(["plan", "develop", "review", "fix", "review"]);
  expect(agent.calls()[2].notes).toMatchObject([
    { text: "Create NOTES.md please", guidance: "Add a NOTES.md." },
  ]);
  expect(box.subjects("night")).toEqual(["Write a file"]);
  expect(box.git("show", "correx/night:NOTES.md")).toBe("As the note asks.");
  expect([box.git("rev-parse", "HEAD"), box.git("status", "--short")]).toEqual([head, "?? correx.toml"]);
  const log = await box.output("events");
  expect(log.indexOf('"verdict":"followed"')).toBeGreaterThan(log.indexOf('"verdict":"violated"'));
  expect(log.indexOf('"type":"CommitCreated"')).toBeGreaterThan(log.indexOf('"verdict":"followed"'));
  expect(log).not.toContain("open-sesame");
});

test("a note that comes during the review holds the commit until another review finds it followed", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "review", nth: 1, hold: "review" }, { role: "fix", hold: "fix" });
  const run = box.startRun("r1", "- [ ] Only step", agent);
  await agent.holding("review");
  await box.output("steer", "r1", "Create NOTES.md");
  agent.release("review");

  await agent.holding("fix");
  expect(box.subjects("r1")).toEqual([]);
  expect(await box.json("status", "r1")).toMatchObject({ runnerAlive: true, notes: [{ state: "violated" }] });
  agent.release("fix");

  expect((await run.done).exitCode).toBe(0);
  expect(agent.roles()).toEqual(["develop", "review", "review", "fix", "review"]);
  expect(box.subjects("r1")).toEqual(["Only step"]);
});

test("a note after the end is too late, and the command that is offered carries it into a continuation", async () => {
  const box = createSandbox();
  const agent = box.agent();
  await box.output("run", "- [ ] Only step", "--id", "over", "--agent", agent.spec);

  const late = await box.correx(["steer", "over", "Create LATE.md"]);
  expect(late).toMatchObject({ exitCode: 1, stdout: "" });
  const commands = [...late.stderr.matchAll(/^ {2}correx (.+)$/gm)].map(([, line]) =>
    (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", "")),
  );
  expect(commands.map(([name]) => name)).toEqual(["continue"]);
  await box.output(...commands[0]);

  expect(box.files("over")).toEqual(["README.md", "step-1.txt", "step-2.txt"]);
  expect(agent.calls().findLast(({ role }) => role === "develop")?.task).toBe("Create LATE.md");
});
