import { expect, test } from "vitest";
import { connectToGitHub } from "../../../control/test/github/connect.js";
import { AGENT, desk, refusal } from "../../test/desk.js";

test("an issue becomes a draft pull request, which watch follows until Ctrl-C", async () => {
  const place = await desk();
  const { correx, start } = place;
  const { github } = await connectToGitHub(place, (...args) => place.git(args.join(" ")));
  github.issue("Greet");
  expect(await correx("run", "Other", "--issue", "1")).toEqual(refusal(2, /the issue is the task/));
  expect(await correx("run", "--issue", "1", "--draft", "--agent", AGENT)).toMatchObject({ code: 0 });
  expect(github.pulls).toMatchObject([
    { isDraft: true, body: expect.stringContaining("Closes acme/shop#1") },
  ]);

  expect(await correx("watch")).toEqual(refusal(2, /--no-sandbox/));
  github.pulls[0].review("lee", "README.md", "Rename it.");
  const watcher = start(["watch", "--no-sandbox", "--max-rounds", "0"]);
  await watcher.shows("its limit of 0 rounds");
  watcher.interrupt();
  expect(await watcher.done).toMatchObject({ code: 0, out: "" });
});
