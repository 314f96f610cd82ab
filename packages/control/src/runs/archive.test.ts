import { expect, test } from "vitest";
import { person } from "../../test/person.js";
import { listWithArchive, setArchived } from "./archive.js";

test("a stopped run is archived until it is brought back or goes on", async () => {
  const { runs, perform } = await person();
  const run = { ...runs, id: "job" };
  const archived = async () => (await listWithArchive(runs))[0]?.archived;
  await perform("start", { task: "Ask", id: "job" }, { drive: async () => {} });
  await expect(setArchived(run, true)).rejects.toThrow("job is under way");

  await perform("resume");
  await setArchived(run, true);
  expect(await archived()).toBe(true);
  await setArchived(run, false);
  expect(await archived()).toBeUndefined();
  await setArchived(run, true);
  await perform("resume", { answer: "Turquoise" });
  expect(await archived()).toBeUndefined();
});
