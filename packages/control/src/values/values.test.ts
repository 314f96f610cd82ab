import { expect, test } from "vitest";
import { parseDeadline, parseDuration, parseMoney } from "./values.js";

test.each(["5", "$5", "5.00", "$ 5", "5$", "5 USD", "US$5", "‘5’"])("%j is five dollars", (text) => {
  expect(parseMoney(text)).toBe(5);
});

test("a comma is a thousands mark only where a point follows", () => {
  expect(parseMoney("$1,000.50")).toBe(1000.5);
  for (const text of ["1,000", "5,50"]) expect(() => parseMoney(text)).toThrow(/ambiguous/);
});

test.each([
  ["", /shell takes \$5 for a variable/],
  ["€5", /US dollars/],
  ["-5", /US dollars/],
  ["1e3", /US dollars/],
  ["0", /more than zero/],
])("%j is refused", (text, message) => expect(() => parseMoney(text)).toThrow(message));

test.each([
  "90m",
  "1.5h",
  "1h30m",
  "1h 30m",
  "1,5h",
  " 90 MIN ",
  "1 hour and 30 minutes",
  "“90m”",
  "90\u00a0m",
  "９０m",
  "5400s",
])("%j is ninety minutes", (text) => expect(parseDuration(text)).toBe(5_400_000));

test.each([
  ["90", /ambiguous.*90s, 90m or 90h/],
  ["1h30", /a unit for each number/],
  ["1:30", /must be a duration/],
  ["1,500s", /must be a duration/],
  ["-5m", /must be a duration/],
  ["3 months", /must be a duration/],
  ["", /must be a duration/],
  ["0s", /more than zero/],
  ["25d", /at most 24 days/],
])("%j is refused", (text, message) => expect(() => parseDuration(text)).toThrow(message));

const local = (day: number, hour: number, minute = 0) => new Date(2030, 0, day, hour, minute);
const evening = local(31, 22).getTime();

test.each([
  ["07:00", local(32, 7)],
  ["7am", local(32, 7)],
  ["12 a.m.", local(32, 0)],
  ["11:30 PM", local(31, 23, 30)],
  ["22:00", local(32, 22)],
  ["2030-02-03 07:00", local(34, 7)],
  ["2030-02-03T07:00:00Z", new Date("2030-02-03T07:00:00Z")],
])("%j is its next occurrence", (text, expected) => {
  expect(parseDeadline(text, evening)).toBe(expected.toISOString());
});

test.each(["7", "24:00", "7:60", "13pm", "soon", "2030-02-30T07:00", "2030-13-01T07:00"])(
  "%j is refused",
  (text) => {
    expect(() => parseDeadline(text, evening)).toThrow(/must be a time/);
  },
);

test("a date in the past is refused", () => {
  expect(() => parseDeadline("2029-01-01T07:00", evening)).toThrow(/in the past/);
});
