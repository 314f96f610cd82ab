import { expect, test } from "vitest";
import { folderWith } from "../../test/desk.js";
import { answer, wordsFiles } from "./scripted-agent.js";

async function reviewAfter(...roles: string[]) {
  const folder = await folderWith({ steered: "", merging: "", ...wordsFiles("words") });
  const call = (role: string) => answer({ role, step: { number: 2 }, notes: [{ id: "n" }] }, folder, folder);
  for (const role of roles) await call(role);
  return call("review");
}

test("the reviewer's verdict follows from the files, not from the order of the calls", async () => {
  expect(await reviewAfter("fix")).toMatchObject({ notes: [{ id: "n", verdict: "followed" }] });
  expect(await reviewAfter("fix", "develop")).toMatchObject({
    notes: [{ verdict: "violated", evidence: 'slugify("Señor") gives "se-or".' }],
  });
});
