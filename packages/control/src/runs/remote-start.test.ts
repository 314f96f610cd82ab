import { expect, test } from "vitest";
import { person } from "../../test/person.js";
import { remoteStart, servedRepositories } from "./remote-start.js";

test("a request starts a run once however often it is sent, only in a served repository, and names no command", async () => {
  const { runs, perform, repo, root } = await person();
  expect(await servedRepositories({ ...runs, cwd: root })).toEqual([]);
  await expect(remoteStart(runs, [])({ task: "One" })).rejects.toThrow("starts no runs");

  const start = remoteStart(runs, await servedRepositories(runs, [repo, "."]));
  await expect(start({ task: "One", repo: root })).rejects.toThrow(`repositories: ${repo}`);
  await expect(start({ task: "One", check: ["true"] })).rejects.toThrow(/not valid.*check/);
  const request = { task: "One", id: "job" };
  expect(await Promise.all([start(request), start(request)])).toMatchObject([{ id: "job" }, { id: "job" }]);
  await expect(start({ task: "Two", id: "job" })).rejects.toThrow("with another task");
  await perform("wait");
  expect(await runs.pipeline.list()).toMatchObject([{ id: "job", status: "COMPLETED", counts: { done: 1 } }]);
});
