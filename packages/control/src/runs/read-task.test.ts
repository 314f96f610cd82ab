import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { person } from "../../test/person.js";
import { readTask, runAndTask } from "./read-task.js";

test("a task comes from a text, a file or standard input, and a file's name is not taken for one", async () => {
  const { runs, repo, write } = await person();
  await write("TODO.md", "- [ ] One");
  const io = { ...runs, stdin: Readable.from(["Piped"]) };
  expect(await readTask("Typed", undefined, io)).toEqual({ task: "Typed" });
  expect(await readTask(undefined, "TODO.md", io)).toEqual({
    task: "- [ ] One",
    taskFile: `${repo}/TODO.md`,
  });
  expect(await readTask(undefined, "-", io)).toEqual({ task: "Piped" });
  await expect(readTask("TODO.md", undefined, io)).rejects.toThrow("correx run --file TODO.md");

  expect(await runAndTask(runs, ["Add more tests"], false)).toEqual([undefined, "Add more tests"]);
  await expect(runAndTask(runs, ["nihgtly"], false)).rejects.toThrow('There is no run "nihgtly"');
});
