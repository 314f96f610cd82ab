import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Transcript } from "./transcript.js";

test("a secret is hidden though it comes in pieces, in colour, or on a last line with no end", () => {
  const folder = mkdtempSync(join(tmpdir(), "correx-transcript-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const transcript = new Transcript(join(folder, "log"), (text) => text.replaceAll("hunter2", "***"));
  transcript.add("stdout", "one hun");
  transcript.add("stderr", "meanwhile\n");
  transcript.add("stdout", "ter\x1b[1m2\ntwo hunter2");
  transcript.close("exited");
  expect(readFileSync(join(folder, "log"), "utf8")).toBe(
    "--- stderr\nmeanwhile\n--- stdout\none ***\ntwo ***\n--- exited\n",
  );
});
