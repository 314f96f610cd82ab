import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox, type Sandbox } from "../support/sandbox.js";
import { button, go, person, SIZES, shows, visit, WAYS, watchNotifications } from "./browser.js";

/** Settings that name these agents, the first for every role. */
function configure(sandbox: Sandbox, agents: Record<string, { spec: string }>) {
  const tables = Object.entries(agents).map(([name, { spec }]) => {
    const command = ["node", ...spec.split('"').filter((part) => part.startsWith("/"))];
    return `[agents.${name}]\ndriver = "cmd"\ncommand = ${JSON.stringify(command)}`;
  });
  sandbox.commit("correx.toml", `${tables.join("\n")}\n[roles]\ndefault = ["${Object.keys(agents)[0]}"]\n`);
}

test.each(WAYS)(
  "on a %s, by %s, a run is started, planned, changed, commented on and landed",
  async (size, by) => {
    const sandbox = createSandbox();
    const first = sandbox.agent({ role: "develop", hold: "never" });
    const second = sandbox.agent(
      { role: "develop", nth: 1, result: { commit: { subject: "Write B", body: "Because of the tests." } } },
      { role: "develop", nth: 2, hold: "working" },
      { role: "develop", nth: 3, result: { status: "blocked", summary: "Which port?" } },
    );
    configure(sandbox, { first, second });
    const { page } = await visit(sandbox, SIZES[size]);
    const { use, press, follow, fill, closed } = person(page, by);
    const states = (text: string) =>
      page.locator(".run-header .badge").getByText(text, { exact: true }).waitFor();
    const titles = () => page.locator(".plan a > .grow").allInnerTexts();

    await press("New run");
    await fill({
      "What should be done": "Letters\n\n- [ ] A\n- [ ] B",
      "Let me approve the plan first": true,
    });
    await states("Plan to approve");
    await press("Move step 2 up");
    await expect.poll(async () => (await titles())[0], { timeout: 90_000 }).toMatch(/^B/);
    await press("Edit step 1");
    await fill({ Title: "A, reworded", Details: "Keep it short.", "Depends on": "2" });
    await shows(page, "Plan", "Keep it short.");
    await press("Add step");
    await fill({ "What to do, after the other steps": "   " });
    expect(await page.locator("dialog input:invalid").count()).toBe(1);
    await fill({ "What to do, after the other steps": "C" });
    await closed();
    await press("Approve the plan");
    await first.holding("never");
    const worked = page.locator(".run-header .facts div", { hasText: "Worked" });
    const before = await worked.innerText();
    await expect.poll(() => worked.innerText(), { timeout: 90_000 }).not.toBe(before);

    if (by === "touch") await press("More");
    await press("Agent and limits");
    await page.getByRole("dialog").getByLabel("Agent").selectOption("second");
    await fill({ "Working time": "8h" });
    await second.holding("working");
    await worked.getByText("of 8h").waitFor();
    await follow(/Step 2, committed/);
    await shows(page, "Step", "Because of the tests.");
    const comment = async (text: string) => {
      await (by === "touch" ? page.getByText("+B", { exact: true }).tap() : press("Comment on step-2.txt"));
      await fill({ "Your comment": text });
      await closed();
    };
    await comment("Create NOTES.md for this");
    await comment("Say why");
    await page.reload();
    await press("Send as requests");
    await page.getByText("Sent as 2 requests").waitFor();
    await press("Dismiss");
    second.release("working");
    await states("Completed, 1 parked");
    expect((await sandbox.json("status")).notes).toMatchObject([
      { text: 'In step-2.txt, line 1, "B": Create NOTES.md for this', once: true, state: "followed" },
      { text: 'In step-2.txt, line 1, "B": Say why' },
    ]);

    await follow("Overview");
    await follow(/Step 3, parked/);
    await shows(page, "Diff", "+C");
    await press("Retry step 3");
    await fill({ "Your answer, or how to go on": "Port 8080" });
    await states("Completed");
    expect(second.calls().findLast(({ role }) => role === "develop")?.prompt).toContain("Port 8080");

    await follow(/Step 2, committed/);
    await comment("One more line");
    await press("Continue with these");
    await page.getByRole("heading", { name: /^Address 1 comment/ }).waitFor();
    await states("Completed");
    expect(second.calls().at(-1)?.task).toContain('In step-2.txt, line 1, "B": One more line');
    await follow(/Step 4, committed/);
    await press("Undo step 4");
    await fill();
    await page.locator(".run-header").getByText("5 of 5 done").waitFor();
    await states("Completed");

    sandbox.commit("moved.txt", "The base has moved.\n");
    await press("Land");
    await fill();
    await page.getByText("Landing with “Rebase first”").waitFor();
    await fill({ "Rebase first if the base has moved": true });
    await states("Completed, landed");
    expect(sandbox.git("ls-files").match(/step-\d|NOTES/g)).toEqual(["NOTES", "step-1", "step-2", "step-3"]);
    if (by === "touch") await press("More");
    await press("Archive");
    await use(page.getByRole("region", { name: "Archived" }).getByRole("button"));
    await follow(/landed/);
    if (by === "touch") await press("More");
    await press("Unarchive");
    await button(page, "Archive").waitFor();
  },
);

test.each(WAYS)(
  "on a %s, by %s, lanes and the merge queue show, and a run that needs its person says so",
  async (size, by) => {
    const sandbox = createSandbox();
    const agent = sandbox.agent(
      { role: "develop", step: 1, hold: "one", print: "Reading one" },
      { role: "develop", step: 2, hold: "two", print: "Reading two" },
      { role: "develop", step: 3, hold: "three" },
    );
    configure(sandbox, { agent });
    // A commit waits for as long as this hook is there, so that the next step has to queue.
    const hook = join(sandbox.git("rev-parse", "--absolute-git-dir"), "hooks", "pre-commit");
    const waiting = "setInterval(() => fs.existsSync(process.argv[1]) || process.exit(), 25)";
    writeFileSync(hook, `#!/bin/sh\nexec node -e '${waiting}' "${hook}"\n`, { mode: 0o755 });
    const { page } = await visit(sandbox, { ...SIZES[size], permissions: ["notifications"] });
    const { press, fill } = person(page, by);
    await press("Notify me when a run needs me");
    await page.locator("[aria-pressed=true]").waitFor();
    await press("New run");
    await fill({
      "What should be done": "Sides\n\n- [ ] T001 [P] One\n- [ ] T002 [P] Two\n- [ ] T003 Three",
      "Steps at once": "2",
    });
    await expect
      .poll(() => page.locator(".slot").allTextContents(), { timeout: 90_000 })
      .toEqual(["Step 1Reading one", "Step 2Reading two"]);
    await shows(page, "Plan", "After 1, 2");
    await shows(page, "Activity", "Merge queue: empty");
    await shows(page, "Timeline", "Parallel 2");
    agent.release("one");
    await shows(page, "Timeline", "Taken from the merge queue");
    agent.release("two");
    await shows(page, "Activity", "Merge queue: 2");
    rmSync(hook);
    await agent.holding("three");

    await go(page, "");
    const { runner } = await sandbox.json("status");
    const shown = await watchNotifications(page);
    process.kill(runner.pid, "SIGKILL");
    expect(await shown()).toEqual(["Runner died: Sides"]);
  },
);

test.each(WAYS)("on a %s, by %s, a finished run's pull request is opened", async (size, by) => {
  const sandbox = createSandbox();
  sandbox.addRemote();
  sandbox.installGh();
  const { page } = await visit(
    sandbox,
    SIZES[size],
    sandbox.output("run", "- [ ] One", "--id", "job", "--agent", sandbox.agent().spec),
  );
  const { press, follow, fill } = person(page, by);
  await follow(/One/);
  await press("Open a pull request");
  await fill();
  await page.getByRole("link", { name: "pull/1" }).waitFor();
  expect(sandbox.git("ls-remote", "origin", "correx/job")).toContain(sandbox.git("rev-parse", "correx/job"));
});
