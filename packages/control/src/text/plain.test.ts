import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { formatInstant } from "../wording/format.js";
import { oneLine, shellWord, wrap } from "./plain.js";

test("an instant has its date unless it is today", () => {
  const morning = new Date(2030, 0, 2, 7, 5);
  expect(formatInstant(morning.toISOString(), morning.getTime())).toBe("07:05");
  expect(formatInstant(morning.toISOString(), 0)).toBe("2030-01-02 07:05");
});

test("text is shortened between characters, and wrapped between words", () => {
  expect(oneLine(" a\n b😀c", 5)).toBe("a b…");
  expect(wrap("one two three unbreakable", 7)).toEqual(["one two", "three", "unbreakable"]);
});

test("a shell reads a quoted word back as it was", () => {
  const text = `it's "$HOME" \`x\` ; *`;
  expect(execFileSync("sh", ["-c", `printf %s ${shellWord(text)}`], { encoding: "utf8" })).toBe(text);
});
