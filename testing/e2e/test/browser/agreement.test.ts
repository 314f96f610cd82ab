import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { openPage, serve, shows, visit } from "./browser.js";

test("status, list, the report and the page agree on a run's state, its counts and a review that holds a commit", async () => {
  const sandbox = createSandbox();
  const { output, json } = sandbox;
  const agent = sandbox.agent(
    { role: "develop", step: 1, hold: "first" },
    { role: "develop", step: 2, result: { status: "blocked", summary: "There is no Redis." } },
    { role: "fix", hold: "fixing" },
  );
  const task = "- [ ] Done\n- [ ] Parked\n- [ ] Skipped\n- [ ] Held";
  const run = sandbox.startRun("job", task, agent);
  const [server, page] = await Promise.all([serve(sandbox), openPage(), agent.holding("first")]);
  await output("skip", "3");
  // The review objects to nothing, and finds this note pending although it is due.
  const note = await json("steer", "Later, add a changelog", "--step", "4");
  agent.release("first");
  await Promise.all([agent.holding("fixing"), page.goto(server.link)]);

  async function expectAll(state: string, done: number, held: boolean, reviews: boolean[]) {
    const progress = `${done} of 4 done, 1 parked, 1 skipped`;
    const [status, list, report] = await Promise.all([output("status"), output("list"), output("report")]);
    expect(status).toMatch(new RegExp(`State +${state}[\\s\\S]*Plan \\(${progress}\\)`));
    expect(status.includes("holds the commit back")).toBe(held);
    expect(list).toMatch(new RegExp(`\njob +${state}, 1 parked +${done}/4 `));
    expect(report).toMatch(new RegExp(`Run job (is )?${state}.*${progress}`));
    expect((await json("report")).reviews.map((review: { held: boolean }) => review.held)).toEqual(reviews);

    await page.evaluate(() => location.assign("#/"));
    const row = page.locator(".run-row");
    await row.getByText(new RegExp(`^${state}`, "i")).waitFor();
    await row.getByText(`${done}/4`, { exact: true }).waitFor();
    await row.click();
    const header = page.locator(".run-header");
    await header
      .locator(".badge")
      .getByText(new RegExp(`^${state}`, "i"))
      .waitFor();
    await header.getByText(progress, { exact: true }).waitFor();
    const entries = page.locator(".entry", { has: page.getByText("Review", { exact: true }) });
    const drawn = async () =>
      (await entries.allInnerTexts()).map((text) => text.includes("held back")).reverse();
    await expect.poll(drawn, { timeout: 90_000 }).toEqual(reviews);
  }

  await expectAll("running", 1, true, [false, true]);
  await output("steer", "--withdraw", note.id);
  agent.release("fixing");
  expect(await run.done).toMatchObject({ exitCode: 3 });
  await expectAll(
    "completed",
    2,
    false,
    agent
      .roles()
      .filter((role) => role === "review")
      .map((_, index) => index === 1),
  );
});

test("once a stuck step is skipped, neither the page nor status asks its question", async () => {
  const sandbox = createSandbox();
  const agent = sandbox.agent({ role: "develop", result: { status: "blocked", summary: "Tabs or spaces?" } });
  const { page } = await visit(
    sandbox,
    {},
    sandbox.correx(["run", "One step", "--id", "stuck", "--agent", agent.spec]),
  );
  await page.locator(".run-row").click();
  await page.getByText("Step 1 needs your answer").waitFor();
  await page.getByRole("link", { name: /Step 1, stuck/ }).click();
  await page.getByRole("button", { name: "Skip step 1" }).click();
  await page.getByRole("button", { name: "Skip", exact: true }).click();
  await page.getByText("needs your answer").waitFor({ state: "detached" });
  await page.locator(".run-header").getByText("0 of 1 done, 1 skipped").waitFor();
  expect(await page.locator(".run-header").innerText()).not.toContain("Tabs or spaces?");
  expect(await sandbox.output("status")).not.toMatch(/Tabs or spaces|--answer/);
});

test("withdrawing the note that made a step stuck takes its question away, and an open report follows", async () => {
  const sandbox = createSandbox();
  const agent = sandbox.agent({ role: "develop", hold: "work" });
  const run = sandbox.startRun("held", "One step", agent);
  const { page } = await visit(sandbox, {}, agent.holding("work"));
  await page.locator(".run-row").click();
  await page.getByRole("link", { name: "Report" }).click();
  await shows(page, "Report", "Run held is running");
  await sandbox.output("steer", "Later, add a changelog", "--step", "1");
  await shows(page, "Report", "queued, not verified");
  await shows(page, "Notes", "queued, not verified");
  agent.release("work");
  await Promise.all([run.done, page.getByText("Step 1 needs your answer").waitFor()]);
  await page.getByRole("button", { name: "Withdraw" }).click();
  await page.getByText("It needs no answer any more").first().waitFor();
  expect(await page.getByLabel("Your answer").count()).toBe(0);
  expect(await sandbox.json("status")).toMatchObject({ question: null, pausedFor: null });
});
