import { expect, test } from "vitest";
import { runView } from "../../test/run-view.js";
import { allows, inPageWords } from "./controls.js";

test("an operation is offered on a step only if the run allows it and the step's state suits it", () => {
  const view = runView({ allowed: ["skip", "undo"] });
  const [done, open] = [view.steps[0], view.steps[20]];
  const offered = (step) => ["skip", "undo", "retry", "land"].filter((name) => allows(view, name, step));
  expect([offered(done), offered(open), offered(undefined)]).toEqual([["undo"], ["skip"], ["skip", "undo"]]);
});

test.each([
  ["It is used up. Resume with a higher --max-cost.", "It is used up. Raise it under “Agent and limits”."],
  ["Then resume with --reload.", "Then use “Read the settings again” under “Agent and limits”."],
  ["The time given with --until has come.", "The time to stop has come."],
  ['--max-time must be a duration, not "x".', 'The time limit must be a duration, not "x".'],
  [
    "a has none, so --max-cost is blind. --max-time is not.",
    "a has none, so the cost limit is blind. The time limit is not.",
  ],
  ["`correx land a-1 --rebase` puts them on top.", "Landing with “Rebase first” puts them on top."],
  ['To take it up: `correx retry a.b 3 --answer "…"`', "To take it up: “Retry”"],
  ["Unlock it, then run `correx resume night`.", "Unlock it, then run “Resume”."],
  ["To go on:\n  correx continue night 'One more'", "To go on:\n  “Continue”"],
  ["Run `correx resume night --repo DIR`.", "Run `correx resume night --repo DIR`."],
  ["`correx clean night` keeps it.", "`correx clean night` keeps it."],
])("a page words %j with its own controls, if it has them", (said, shown) => {
  expect(inPageWords(said)).toBe(shown);
});
