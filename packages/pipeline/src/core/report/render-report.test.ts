import { expect, it } from "vitest";
import { check, givenPlanned, givenRun, MINUTE, START } from "../../../test/story.js";
import { renderReport } from "./render-report.js";

function night() {
  const story = givenRun({
    task: "# Tidy up\n- [ ] One\n- [ ] Two",
    checks: [check("npm test")],
    checklist: [{ title: "One" }, { title: "Two" }],
  });
  story
    .checked("passed")
    .note("n")
    .failed("usage_limit", { resetsAt: new Date(START + 90 * MINUTE).toISOString() })
    .waited();
  story
    .begin()
    .later(3 * MINUTE)
    .worked("develop", "a", { costUsd: 1.5 })
    .checked("failed")
    .checked("passed");
  story
    .reviewed({ issues: [{ severity: "minor", description: "A long name.", file: "a.ts", line: 3 }] })
    .committed();
  story.worked("develop", "b", { status: "blocked", summary: "Which port?" }).parked().baseUnmoved();
  expect(story.next.kind).toBe("complete");
  return story.log({ type: "WorkflowCompleted" });
}

it("tells of commits, parked work, notes, issues, flaky checks, cost and time", () => {
  expect(renderReport(night().report)).toMatchInlineSnapshot(`
    "# Tidy up

    Run run-1 completed: 1 commit on \`correx/run-1\`. Steps: 1 of 2 done, 1 parked. Worked 3m, and waited 1h 30m for usage limits. Cost: $1.50, without \`agent\` (not reported).

    ## Needs you

    - Parked step 2: Two
      - Which port?
      - Its work is at \`parked/2\`.
      - To take it up: \`correx retry run-1 2 --answer "…"\`

    ## Commits

    - commit- **Make a** (step 1)
      - Checks: \`npm test\` passed on a second run.
      - Approved by \`agent\`: Read it.

    ## Notes

    - **followed**: Heed n
      - Evidence: Saw n.

    ## Open minor issues

    - Step 1, \`a.ts:3\`: A long name.

    ## Flaky checks

    - \`npm test\` failed, then passed on the same files, 1 time.

    ## Cost and time

    | Stage | Agent calls | Cost | Time |
    |---|--:|--:|--:|
    | prepare | 0 |  | 0s |
    | develop | 3 | $1.50 | 3m |
    | check | 0 |  | 0s |
    | review | 1 | not reported | 0s |
    | commit | 0 |  | 0s |
    | rebase | 0 |  | 0s |

    | Agent | Agent calls | Cost | Time |
    |---|--:|--:|--:|
    | agent | 4 | $1.50 | 3m |
    "
  `);
});

it("has a short form", () => {
  expect(renderReport(night().report, { short: true })).toMatchInlineSnapshot(`
    "Run run-1 completed: 1 commit on correx/run-1.
      commit- Make a
    Parked step 2: Two (its work is at parked/2)
    Note followed: Heed n
    Flaky check: npm test
    1 minor issue left open.
    Worked 3m, and waited 1h 30m for usage limits. Cost: $1.50, without agent (not reported).
    "
  `);
});

it("matches what the person was shown as the run went", () => {
  expect(night().lines).toMatchInlineSnapshot(`
    [
      "Running \`npm test\` before any work.",
      "\`npm test\` passed.",
      "Note queued: "Heed n"",
      "agent is working on step 1 of 2: One",
      "agent has reached its usage limit: agent: usage_limit",
      "Usage limit reached by agent; waiting 1h 30m.",
      "agent is working again on step 1 of 2: One",
      "Done: Made a.",
      "Running \`npm test\`.",
      "\`npm test\` failed.",
      "Running \`npm test\`.",
      "\`npm test\` passed.",
      "agent is reviewing step 1.",
      "Approved, with 1 note followed: Read it.",
      "Committed commit- Make a",
      "agent is working on step 2 of 2: Two",
      "Blocked: Which port?",
      "Running \`npm test\` on commit-, where it passed, to see if the cause is outside the code.",
      "It still passes there.",
      "Parked step 2. Which port? Its work is at parked/2.",
    ]
  `);
});

it("says that a run changed nothing", () => {
  const story = givenPlanned().log({ type: "WorkflowCompleted" });
  expect(renderReport(story.report, { short: true })).toContain("Run run-1 completed and changed nothing.");
});

it("keeps an agent's text from becoming markup, a mention or a terminal's command", () => {
  const subject = "<img src=x> [a](b) @team fixes #1 `kept` \u001b[2J\n# Big ``<b>`";
  const story = givenPlanned().worked("develop", "a", { commit: { subject } }).reviewed().committed();
  expect(renderReport(story.report)).toContain(
    "\\<img src=x\\> \\[a\\](b) `@team` fixes `#1` `kept` \\[2J # Big \\``<b>`",
  );
});
