import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { chatModel } from "../support/servers.js";
import { until } from "../support/until.js";
import { expectNoMarkup, MARKUP, openPage, person, SIZES, serve, shows, visit, WAYS } from "./browser.js";

test.each(WAYS)(
  "on a %s, by %s, it follows a live run, chats, steers, sees the note followed, and outlasts a restart of the server",
  async (size, by) => {
    const sandbox = createSandbox();
    let finishAnswer = () => {};
    const stall = new Promise<void>((resolve) => (finishAnswer = resolve));
    const model = await chatModel([{ text: `It is on step 1. ${MARKUP}`, stall }, "Add the notes file."]);
    sandbox.write("correx.toml", model.settings);
    const agent = sandbox.agent(
      { role: "plan", result: { steps: [{ title: `Write ${MARKUP}` }, { title: "Second file" }] } },
      { role: "develop", step: 1, hold: "first", print: `Reading the code ${MARKUP}` },
      { role: "develop", step: 2, hold: "second" },
    );
    const { server, page } = await visit(sandbox, SIZES[size]);
    const { use, press, send, choose, turnTo } = person(page, by);
    await page.getByText("No runs yet").waitFor();
    expect(page.url()).not.toContain(server.token);

    const run = sandbox.startRun("live", "Write two files", agent, "--check", "node --version");
    await use(page.getByRole("link", { name: /Write two files/ }));
    await shows(page, "Activity", "Reading the code");
    await turnTo("Chat");
    await send("Where are we?");
    await page.locator("[aria-busy=true]").getByText("It is on step 1.").waitFor();
    finishAnswer();

    await choose(page.getByLabel("Steer", { exact: true }));
    await send(`Create NOTES.md ${MARKUP}`);
    await shows(page, "Notes", `Create NOTES.md ${MARKUP}`);
    await shows(page, "Notes", "Add the notes file.");
    await page.getByText("Note added.").waitFor();
    agent.release("first");
    await shows(page, "Notes", /^followed$/);
    await shows(page, "Notes", "It is there.");
    await turnTo("Overview");
    await shows(page, "Timeline", "A note is not followed: It is missing.");
    await agent.holding("second");

    server.kill("SIGKILL");
    await page.getByText("The server cannot be reached").waitFor();
    await press("Pause");
    await page.getByText("Check that it is running").waitFor();
    agent.release("second");
    expect(await run.done).toMatchObject({ exitCode: 0 });
    await serve(sandbox, server.port);
    await shows(page, "Timeline", /^Completed$/);
    await shows(page, "Timeline", `${agent.calls().length} calls`);
    expect(await page.getByText("cannot be reached").count()).toBe(0);
    await turnTo("Chat");
    expect(await page.getByText("Where are we?").count()).toBe(1);

    await send("One more thing");
    await page.getByText("The note is too late").waitFor();
    expect(await page.getByLabel("Message", { exact: true }).inputValue()).toBe("One more thing");

    await turnTo("Overview");
    await use(page.getByRole("region", { name: "Plan" }).getByRole("link").first());
    await use(page.getByText("Transcript"));
    await shows(page, "What happened", `Reading the code ${MARKUP}`);
    await shows(page, "Diff", `+Write ${MARKUP}`);
    await expectNoMarkup(page);
    await use(page.getByRole("region", { name: "Step", exact: true }).getByRole("link"));
    await shows(page, "Checks and review", "passed");
    await shows(page, "Checks and review", "Looked at the files.");
    await expectNoMarkup(page);
  },
);

test.each(WAYS)(
  "on a %s, by %s, it answers, skips, pauses and forks, and a run that it resumed outlives the server",
  async (size, by) => {
    const sandbox = createSandbox();
    const agent = sandbox.agent(
      { role: "plan", result: { steps: [{ title: "First" }, { title: "Second" }] } },
      { role: "develop", nth: 1, result: { status: "blocked", summary: "Tabs or spaces?" } },
      { role: "develop", nth: 2, hold: "answered" },
      { role: "develop", nth: 3, hold: "resumed" },
    );
    const [server, page] = await Promise.all([
      serve(sandbox),
      openPage(SIZES[size]),
      sandbox.correx(["run", "Two steps", "--id", "stuck", "--agent", agent.spec]),
    ]);
    const { use, press, write } = person(page, by);
    await page.goto(`http://127.0.0.1:${server.port}/#token=${"wrong".repeat(8)}`);
    await page.getByText("The server refused this token").waitFor();
    await write(page.getByLabel("Link or token"), server.link);
    await page.keyboard.press("Enter");
    await use(page.getByRole("link", { name: /Two steps/ }));

    await page.getByText("Asks a question").waitFor();
    await press("Edit plan");
    await press("Skip step 2");
    await press("Skip");
    await shows(page, "Plan", "skipped");
    await write(page.getByLabel("Your answer"), "Spaces, please");
    await press("Resume");
    await agent.holding("answered");
    expect(agent.calls().at(-1)?.prompt).toContain("Spaces, please");
    await press("Pause");
    await page.getByText("You paused it").waitFor();

    await use(page.getByRole("button", { name: /^Fork at event \d+, Plan$/ }));
    await write(page.getByLabel("Id of the new run"), "copy");
    await page.keyboard.press("Enter");
    await page.getByText("correx/copy").waitFor();
    expect(await sandbox.json("status", "copy")).toMatchObject({
      status: "PAUSED",
      stepCount: 2,
      stepsDone: 0,
    });

    await page.goBack();
    await page.getByText("correx/stuck").waitFor();
    await use(page.locator("button[aria-busy=false]", { hasText: /^Resume$/ }));
    await agent.holding("resumed");
    server.kill("SIGINT");
    expect(await server.done).toMatchObject({ exitCode: 0 });
    agent.release("resumed");
    await until(
      async () => (await sandbox.json("status", "stuck")).status === "COMPLETED",
      "the run completes",
    );
    expect(sandbox.subjects("stuck")).toEqual(["First"]);
  },
);

test.each(WAYS)(
  "on a %s, by %s, chat survives a reload, reads its models afresh, draws Markdown, and has proposals confirmed",
  async (size, by) => {
    const sandbox = createSandbox();
    const answer = `**Bold** and \`code\`\n\n- ![a cat](https://pictures.invalid/cat.png) [bad](javascript:ran=1)\n\n${MARKUP}`;
    const toolCalls = [
      { name: "step", input: { step: 1 } },
      { name: "undo", input: { step: 1 } },
    ];
    const models = await Promise.all([
      chatModel([
        { text: "Never ends", stall: new Promise(() => {}) },
        { text: answer, finishReason: "length" },
      ]),
      chatModel([{ toolCalls }, "Shall I?"]),
    ]);
    const choose = (at: number) =>
      sandbox.write("correx.toml", `[[models]]\nbase_url = "${models[at].url}"\nmodel = "m"`);
    const { page } = await visit(
      sandbox,
      SIZES[size],
      sandbox.output("run", "- [ ] One", "--id", "job", "--agent", sandbox.agent().spec),
    );
    const { use, press, send, turnTo } = person(page, by);
    await use(page.locator(".run-row"));
    await turnTo("Chat");
    await send("Anyone there?");
    await page.getByText("no model answered").waitFor();
    choose(0);
    await send("How was it?");
    await page.getByText("Never ends").waitFor();
    for (const _ of ["in mid-answer", "after it"]) {
      await page.reload();
      await page
        .locator(".exchange[aria-busy=false], .exchange:not([aria-busy])")
        .getByText("was cut short")
        .waitFor();
      await page.getByText("no model answered").waitFor();
      expect(await page.locator(".asked").allInnerTexts()).toEqual(["Anyone there?", "How was it?"]);
    }
    expect(await page.locator(".exchange :is(strong, code, a)").allInnerTexts()).toEqual([
      "Bold",
      "code",
      "a cat",
    ]);
    await page.getByText(MARKUP).waitFor();
    await expectNoMarkup(page);

    choose(1);
    await send("Take it back");
    await page.getByText("Looked up: step, step 1").waitFor();
    await shows(page, "Proposal", "Undo step 1, One?");
    await press("Yes");
    await page.locator(".run-header").getByText("2 of 2 done").waitFor();
    await page.locator(".run-header").getByText("Completed").waitFor();

    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByText("Live").waitFor();
    await press("Sign out");
    await other.getByLabel("Link or token").waitFor();
    expect(await other.evaluate(() => localStorage.getItem("correx.token"))).toBeNull();
  },
);
