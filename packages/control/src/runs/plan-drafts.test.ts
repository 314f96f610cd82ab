import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { person } from "../../test/person.js";
import { applyPlanFile, editInEditor } from "./plan-drafts.js";

test("an edited plan is applied, and the text of an editor that fails is kept", async () => {
  const { runs, perform } = await person();
  await perform("start", { task: "Sand, Paint", id: "chair", approve: true });
  const run = { ...runs, id: "chair" };
  const text = (await runs.pipeline.plan("chair")).replaceAll("Paint", "Varnish");
  await applyPlanFile(run, "-", Readable.from([text]));
  expect((await runs.pipeline.view("chair")).steps).toMatchObject([{ title: "Sand" }, { title: "Varnish" }]);

  const failing = { ...run, env: { ...run.env, EDITOR: 'echo Mine > "$1"; false' } };
  const message = await editInEditor(failing, false).then(String, (error) => error.message);
  expect(readFileSync(/--file (\S+)$/.exec(message)?.[1] ?? "", "utf8")).toBe("Mine\n");
});
