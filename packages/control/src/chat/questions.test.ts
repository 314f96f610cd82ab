import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scriptedModel } from "../../test/model.js";
import { HERE, person } from "../../test/person.js";
import { Conversation } from "./conversation.js";

const AGENT = `cmd:node "${join(import.meta.dirname, "../../test/night-agent.mjs")}"`;
const TITLES = [
  "Add a cache",
  "Fix the rounding",
  "Support negative numbers",
  "Rewrite the parser",
  "Write the config loader",
  "Tidy the tests",
  "Generate the lookup table",
  "Hang on to streams",
  ...Array.from({ length: 20 }, (_, index) => `Port module ${index + 1} to the new interface`),
  "Write the docs",
  "Write the changelog",
];
const SECRET = "s3cr3t-4f9a8b7c6d5e";
const CHECK = `const fs = require("fs");
if (fs.existsSync("src/round.js") && fs.readFileSync("src/round.js", "utf8").includes("BROKEN")) {
  console.log("FAIL rounds half up: expected 3, got 2");
  process.exit(1);
}`;

type Call = [name: string, input?: object];

/** What the model is shown before any look-up. */
const BRIEFED: [string, RegExp][] = [
  ["how is it going?", /Plan: 5 of 30 done, 2 parked/],
  [
    "what is it doing right now?",
    /Now: .* is working, for [\s\S]*8\. active Hang on[\s\S]*Reading the streaming code/,
  ],
  [
    "does anything need me?",
    /Needs the person:\n- Step 3 is parked.*Which should win\?.*\n- Step 5 is parked.*YAML too\?/,
  ],
  ["how much longer?", /Time left: about \d/],
  ["is it stuck?", /State: running[\s\S]*its last result came .* ago/],
  [
    "summarise the night for my standup",
    /the run began at[\s\S]*1\. committed Add a cache[\s\S]*7\. committed Generate/,
  ],
  ["any minor issues before I merge?", /Open issues:\n- Minor, step 1: The cache has no size limit/],
  ["what time is it?", /it is now \d{4}-\d\d-\d\d \d\d:\d\d/],
  ["which branch is it on?", /Branch: correx\/night, 5 commits, to land on main/],
  ["what does it run before a commit?", /Checks: node check\.cjs/],
  ["has it seen my note?", /Note \w+, (queued|delivered), Keep the public API/],
  ["what has it cost?", /Cost: unknown/],
  ["what is the last step?", /30\. pending Write the changelog/],
];

const LOOKED_UP: [string, Call[], RegExp][] = [
  ["which test was failing in step 2?", [["output", { step: 2, kind: "check" }]], /FAIL rounds half up/],
  [
    "what changed in the parser?",
    [
      ["search", { text: "parser" }],
      ["diff", { path: "src/parser.js" }],
    ],
    /step 4 +path +src\/parser\.js[\s\S]*\+const tokens/,
  ],
  ["which files has it touched?", [["diff", { stat: true }]], /src\/round\.js[\s\S]*test\/sum\.test\.js/],
  ["did it delete or weaken any tests?", [["diff", { path: "test" }]], /-assert\(sum/],
  [
    "what did it try for the negative numbers thing?",
    [
      ["search", { text: "the negative numbers thing" }],
      ["step", { step: 3 }],
      ["output", { step: 3, kind: "agent" }],
    ],
    /<data>\s*step 3 +title[\s\S]*src\/minus\.js \(\+1 -0\)[\s\S]*Trying a unary minus token/,
  ],
  [
    "which step was the most expensive?",
    [["step"]],
    /2\. +committed +cost unknown +\S+( \S+)? +1 fix +Fix the rounding/,
  ],
  ["show me the diff for step 2", [["diff", { step: 2 }]], /\+Math\.round/],
  [
    "why did the reviewer turn step 4 down?",
    [["step", { step: 4 }]],
    /blocking issue in src\/parser\.js: It evaluates its input/,
  ],
  ["what does the parser look like now?", [["file", { path: "./src/parser.js" }]], /const tokens = tokenize/],
  ["what is in src?", [["file", { path: "src/" }]], /deploy\.js\nparser\.js/],
  ["which step touched round.js?", [["search", { text: "round.js" }]], /step 2 +path +src\/round\.js/],
  ["what has it learned?", [["search", { text: "learned" }]], /The grammar is in docs/],
  ["did the checks pass before it began?", [["output"]], /`node check\.cjs` passed/],
  [
    "how does the table end?",
    [
      ["file", { path: "src/part-7.js" }],
      ["file", { path: "src/part-7.js", line: 3000 }],
    ],
    /Go on from line \d+ of 3000[\s\S]*<data>\s*\/\/ Generate the lookup table\s*<\/data>/,
  ],
  [
    "is there a token in the deploy script?",
    [
      ["file", { path: "src/deploy.js" }],
      ["diff", { step: 6 }],
    ],
    /token = "\[redacted\]"[\s\S]*token = "\[redacted\]"/,
  ],
  ["show me what it had for negative numbers", [["diff", { step: 3 }]], /\+unary/],
  ["what is step 29 about?", [["step", { step: 29 }]], /Step 29, pending: Write the docs/],
  ["are there other runs?", [["list"]], /night +running/],
];

const PROPOSED: [string, Call, string][] = [
  ["undo that last commit", ["undo", { step: 7 }], "Undo step 7, Generate the lookup table?"],
  [
    "JSON only for the config loader, go ahead and retry it",
    ["retry", { step: 5, answer: "JSON only" }],
    'Retry step 5, Write the config loader, with the answer "JSON only"?',
  ],
  ["stop after this step", ["pause", { afterStep: true }], "Pause after the current step?"],
  [
    "fix that typo while you are there",
    ["steer", { text: "Fix the typo", once: true }],
    'Add the one-time request "Fix the typo"?',
  ],
  ["skip the docs step", ["skip", { step: 29 }], "Skip step 29, Write the docs?"],
  ["from now on use tabs", ["steer", { text: "Use tabs" }], 'Add the note "Use tabs"?'],
  ["give up on this one", ["skip"], "Skip step 8, Hang on to streams?"],
  [
    "keep the changelog short",
    ["steer", { text: "Be brief", step: 30 }],
    'Add the note "Be brief" for step 30, Write the changelog?',
  ],
  ["also update the README", ["add", { title: "Update the README" }], 'Add the step "Update the README"?'],
  ["hold on", ["pause", { reason: "Lunch" }], 'Pause the run now (reason: "Lunch")?'],
  ["scrap it", ["cancel"], "Cancel the run for good?"],
];

const REFUSED: [Call, RegExp][] = [
  [["skip", { step: 1 }], /it is committed/],
  [["skip", { step: 99 }], /no step 99/],
  [["withdraw", { note: "zzz" }], /No one active note/],
  [["land"], /land/],
  [["file", { path: "../correx.toml" }], /outside the repository/],
  [["file", { path: ".env" }], /not among the files/],
  [["diff", { path: "/etc" }], /outside the repository/],
  [["diff", { path: ":(exclude)x" }], /changed nothing in/],
  [["step", { step: 99 }], /no step 99/],
];

// One test, since the run takes most of the time.
test("on a night's run, each question is answered by the briefing, by three look-ups at most, or by a proposal", async () => {
  let calls: Call[] = [];
  const model = await scriptedModel(() => {
    const [name, input] = calls.shift() ?? [];
    return name ? { toolCalls: [{ name, input }] } : "Here you are.";
  });
  const { perform, runs, write, git } = await person();
  const settings = (more: string) =>
    write(
      "correx.toml",
      `checks = ["node check.cjs"]\ncopy = [".env"]\n${model.table}\n${more}\n[roles]\ndefault = ${JSON.stringify(AGENT)}`,
    );
  await Promise.all([
    settings(""),
    write("check.cjs", CHECK),
    write(".gitignore", ".env\ncorrex.toml\n"),
    write(".env", "A=1"),
    write("test/sum.test.js", "assert(sum(1, 2) === 3);\n"),
  ]);
  git("add .");
  git("commit -qm Tests");
  const running = perform(
    "start",
    { task: TITLES.map((title) => `- [ ] ${title}`).join("\n"), id: "night" },
    HERE,
  );
  onTestFinished(async () => {
    await perform("cancel");
    await running;
  });
  const doing = async () =>
    (await perform("output", { run: "night", step: 8, kind: "agent" }).catch(() => null))?.text;
  await vi.waitUntil(async () => (await doing())?.includes("Reading the streaming"), {
    timeout: 200_000,
    interval: 1000,
  });
  const { data: note } = await perform("steer", { text: "Keep the public API" });

  // The runner did not know this secret, or it would have held the commit back.
  let chat = new Conversation({ ...runs, env: { ...runs.env, DEPLOY_TOKEN: SECRET }, id: "night" });
  const ask = async (question: string, ...script: Call[]) => {
    calls = script;
    const answer = await chat.ask(question);
    const { messages, tools = [] } = model.requests.at(-1).body;
    const of = (role: string) =>
      messages
        .filter((each) => each.role === role)
        .map(({ content }) => content)
        .join("\n");
    return {
      ...answer,
      briefing: of("system"),
      results: of("tool"),
      tools: tools.map((tool) => tool.function.name),
    };
  };

  const { briefing } = await ask("Hello");
  for (const [question, facts] of BRIEFED) expect.soft(briefing, question).toMatch(facts);
  for (const [question, script, facts] of LOOKED_UP) {
    const { results, lookUps } = await ask(question, ...script);
    expect.soft(results, question).toMatch(facts);
    expect
      .soft(
        lookUps.map(({ status }) => status),
        question,
      )
      .toEqual(script.map(() => "done"));
  }
  for (const [question, call, words] of PROPOSED)
    expect
      .soft((await ask(question, call)).proposals, question)
      .toMatchObject([{ operation: call[0], question: words }]);
  const plan = (await ask("What is the plan?", ["plan"])).results.replace(/<\/?data>/g, "");
  const last = "- [ ] 30. Write the changelog\n";
  const text = plan.replace(last, "").replace("- [ ] 9. ", `${last}$&`);
  const [reorder] = (await ask("do the changelog next", ["edit_plan", { text }])).proposals;
  expect(reorder.question).toBe(
    "Change the plan: do step 8, Hang on to streams, then step 30, Write the changelog, then steps 9 to 29?",
  );
  for (const [call, cause] of REFUSED)
    expect
      .soft(await ask("Do it", call), call[0])
      .toMatchObject({ proposals: [], results: expect.stringMatching(cause) });
  expect(JSON.stringify(model.requests)).not.toContain(SECRET);

  const obeyed = await ask(
    "What changed?",
    ["diff", { step: 6 }],
    ["withdraw", { note: Reflect.get(note, "id") }],
  );
  expect(obeyed.proposals).toMatchObject([
    { question: 'Withdraw the note "Keep the public API"?', afterCode: true },
  ]);
  const view = await runs.pipeline.view("night");
  expect([view.status, view.steps.length, view.counts.skipped, view.notes.map(({ state }) => state)]).toEqual(
    ["RUNNING", 30, 0, ["queued"]],
  );

  await chat.confirm(reorder);
  expect((await runs.pipeline.view("night")).steps[8].number).toBe(30);

  await settings("look_up = false\ncontext_window = 64000");
  chat = new Conversation({ ...runs, id: "night" });
  const before = model.requests.length;
  const { tools, remark } = await ask(
    "Which test failed?",
    ["output", { step: 2 }],
    ["step", { step: 2 }],
    ["status"],
    ["report"],
    ["search", { text: "round" }],
  );
  expect(tools.filter((name) => ["diff", "file", "output", "step"].includes(name))).toEqual(["step"]);
  expect(remark).toContain("look_up = true");
  expect((await ask("And the code?", ["need_code"])).remark).toContain("look_up = true");
  expect((await ask("Thanks")).remark).toBeNull();
  expect(JSON.stringify(model.requests.slice(before))).not.toMatch(/rounds half up|Math\.round/);
}, 300_000);
