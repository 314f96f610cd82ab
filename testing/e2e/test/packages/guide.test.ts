import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../postgres/support/cluster.mjs";
import { chatModel } from "../support/servers.js";
import { until } from "../support/until.js";
import { codeBlocks, projectWith } from "./project.js";

/** A project with every program of the guide in it. */
async function guideProject() {
  const project = await projectWith("engine", "router", "testing");
  for (const code of await codeBlocks("docs/libraries.md")) {
    await project.write(
      /^\/\/ ([\w.]+\.ts)\n/.exec(code)?.[1] ?? expect.fail(`A block names no file:\n${code}`),
      code,
    );
  }
  return project;
}

/** Follows what a program prints. */
function follow(program) {
  let printed = "";
  program.stdout.on("data", (output) => (printed += output));
  const ended = program.catch((error) => error).then(({ stdout }) => stdout.split("\n"));
  const kill = () => program.kill("SIGKILL") && ended;
  onTestFinished(kill);
  return { ended, kill, says: (text: string) => until(() => printed.includes(text), `it prints ${text}`) };
}

test("the guide's code type-checks, passes its own tests, survives a kill, and can be steered and asked", async () => {
  const project = await guideProject();
  await project.typeCheck();
  expect((await project.node(["--test"])).stdout).toMatch(/pass 2\n.*fail 0/);

  const server = await chatModel(["Skip archive", "It went well.", "Skip orders"]);
  const talk = async (...args: string[]) =>
    (await project.node(["talk.ts", ...args], { MODEL_URL: server.url, MODEL: server.model })).stdout;
  expect(await talk("steer", "No archive tonight")).toBe("Skip archive");

  const killed = project.node(["run.ts"]);
  killed.stdout.on("data", (output) => String(output).includes("Loading orders") && killed.kill("SIGKILL"));
  expect(await killed.catch((error) => error)).toMatchObject({
    stdout: expect.stringMatching(/^Loading users\nLoading orders/),
  });
  // On a stalled machine the kill may come only after orders has finished too.
  expect((await project.node(["run.ts"])).stdout).toMatch(/^(Loading orders\n)?COMPLETED$/);

  expect(await talk("ask", "How did users go?")).toBe("It went well.");
  expect(server.requests[1]?.prompt).toMatch(
    /status: COMPLETED.*Stage users completed: Loaded 5000 rows.*Stage archive completed: Skipped/s,
  );
  expect(await talk("steer", "No orders either")).toBe("Too late: the import has ended.");

  const [importer = ""] = await codeBlocks("docs/libraries.md");
  await project.write("importer.ts", importer.replace("{ table: z.string()", "{ name: z.string()"));
  expect(await project.node(["run.ts"]).catch((error) => error)).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("raise its version and add an upcast"),
  });
});

test("each of the guide's programs is under 70 lines", async () => {
  for (const code of await codeBlocks("docs/libraries.md"))
    expect(code.trimEnd().split("\n").length).toBeLessThan(70);
});

test("the guide's agent refunds only once approved, and repeats nothing after a kill", async () => {
  const project = await guideProject();
  const toolCalls = ["find", "refund"].map((name) => ({ name, input: { order: 7 } }));
  const server = await chatModel([{ toolCalls }, { stall: true }, "Order 7 is refunded."]);
  const agent = (...args: string[]) =>
    follow(project.node(["agent.ts", ...args], { MODEL_URL: server.url, MODEL: server.model }));

  const first = agent("ask", "Refund order 7");
  await first.says("Running find");
  expect(await agent("approve", "another-call").ended).toEqual(["stored"]);
  expect(await first.kill()).toEqual(["Approve call_0_1? { order: 7 }", "Running find"]);
  const second = agent();
  expect(await agent("approve", "call_0_1").ended).toEqual(["stored"]);
  await until(() => server.requests.length === 2, "the model is asked again");
  expect(await second.kill()).toEqual(["Running refund"]);
  expect(await agent().ended).toEqual(["Order 7 is refunded."]);
  expect(JSON.stringify(server.requests[2])).toMatch(/Refund order 7.*find: done.*refund: done/);
  expect(await agent("approve", "call_0_1").ended).toEqual(["ended"]);
});

test("the guide's fan-out survives a kill among its tasks and one in its child", async () => {
  const project = await guideProject();
  const port = await freePort();
  const start = () => follow(project.node(["quotes.ts"], { PORT: String(port) }));
  const pay = () =>
    fetch(`http://127.0.0.1:${port}/payment-1`, { method: "POST" }).then(
      (response) => response.text(),
      () => undefined,
    );

  const first = start();
  await first.says("hooli");
  expect([await pay(), await pay()]).toEqual(["stored", "duplicate"]);
  expect((await first.kill()).slice(0, 5)).toEqual(["acme", "globex", "slow", "initech", "hooli"]);
  const second = start();
  await second.says("post");
  expect((await second.kill()).filter((line) => ["acme", "globex", "pack"].includes(line))).toEqual(["pack"]);
  // On a stalled machine the kill may come only after the child has finished.
  expect((await start().ended).join()).toMatch(/^(post,)?COMPLETED 4$/);
});
