import { expect, test } from "vitest";
import { codeOf, formatDuration, formatMoney, messageOf, plural, shorten, tail } from "./text.js";

test("durations, money and counts are short", () => {
  expect([-5, 45e3, 725e3, 3_600e3, 12_000e3, 180_000e3].map(formatDuration).join()).toBe(
    "0s,45s,12m 5s,1h,3h 20m,2d 2h",
  );
  expect([0, 0.001, 12.5].map(formatMoney)).toEqual(["$0.00", "<$0.01", "$12.50"]);
  expect([plural(1, "step"), plural(1200, "step"), plural(2, "try", "tries")].join()).toBe(
    "1 step,1,200 steps,2 tries",
  );
});

test("text is shortened between characters", () => {
  expect([shorten("a b😀c", 6), shorten("a b😀c", 5)]).toEqual(["a b😀c", "a b…"]);
  expect([tail("a😀c", 9), tail("a😀c", 3), tail("a😀c", 2)]).toEqual(["a😀c", "😀c", "c"]);
});

test("anything that is thrown has a message, and only text is a code", () => {
  expect([new Error("Broke"), { message: "Plain" }, "Text", null].map(messageOf).join()).toBe(
    "Broke,Plain,Text,null",
  );
  expect([{ code: "ENOENT" }, { code: 7 }, null].map(codeOf)).toEqual(["ENOENT", undefined, undefined]);
});
