import { expect, test } from "vitest";
import { runView } from "../../../control/test/run-view.js";
import { screen } from "../../test/desk.js";
import { Channel } from "./channel.js";
import { printNextSteps } from "./results.js";

test.each([
  ["rebase", true],
  ["finish/review", false],
])("a run that is stuck in %s offers a rebase by hand: %s", (stage, offered) => {
  const stream = screen();
  const stuck = { status: "PAUSED", runnerAlive: false, question: "Which side?", remote: null } as const;
  printNextSteps(new Channel(stream, {}), runView({ ...stuck, stage, baseName: "main", worktree: "/a b" }));
  expect(stream.text).toContain("correx resume night --answer");
  expect(stream.text.includes("git -C '/a b' rebase main")).toBe(offered);
});
