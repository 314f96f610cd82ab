import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../test/temporary-folder.js";
import { Transcript } from "./transcript.js";

test("a secret is hidden though it comes in pieces, in colour, or on a last line with no end", () => {
  const folder = temporaryFolder();
  const transcript = new Transcript(join(folder, "log"), (text) => text.replaceAll("hunter2", "***"));
  transcript.add("stdout", "one hun");
  transcript.add("stderr", "meanwhile\n");
  transcript.add("stdout", "ter\x1b[1m2\ntwo hunter2");
  transcript.close("exited");
  expect(readFileSync(join(folder, "log"), "utf8")).toBe(
    "--- stderr\nmeanwhile\n--- stdout\none ***\ntwo ***\n--- exited\n",
  );
});
