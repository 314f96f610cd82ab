import { distance } from "fastest-levenshtein";
import { usageError } from "../errors.js";

/** A value cannot be read. The message goes on from the name of the flag or key, and never repeats free text. */
export class ValueError extends Error {}

/** Reads a flag's value, if it was given. */
export function readFlag<Value>(
  flag: string,
  text: string | undefined,
  parse: (text: string) => Value,
): Value | undefined {
  try {
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    throw error instanceof ValueError ? usageError(`${flag} ${error.message}`) : error;
  }
}

const MAX_VALUE_CHARS = 100;

/** A short value without what keyboards and word processors add: quotes, odd spaces, wide digits and capitals. */
export function tidy(text: string): string {
  if (text.length > MAX_VALUE_CHARS) return "";
  return text
    .normalize("NFKC")
    .replace(/["'“”„‘’\u200b\ufeff]/g, "")
    .trim()
    .toLowerCase();
}

/** Also reads `none`, for no limit. */
export function orNone<Value>(parse: (text: string) => Value): (text: string) => Value | null {
  return (text) => (tidy(text) === "none" ? null : parse(text));
}

/** Reads a step's or an event's number, also as `#12`, which is how `logs` prints it. */
export function parseWholeNumber(text: string, least: number = 1, most: number = Infinity): number {
  const digits = /^#?(\d{1,15})$/.exec(tidy(text))?.[1];
  if (digits === undefined || Number(digits) < least || Number(digits) > most)
    throw new ValueError(
      `must be a whole number${most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`}.`,
    );
  return Number(digits);
}

/** Reads `5`, `$5`, `5.00` or `5 USD` as US dollars. */
export function parseMoney(text: string): number {
  if (text === "") throw new ValueError("is empty. A shell takes $5 for a variable: write 5.");
  const amount = tidy(text).replace(/^(?:us\$|\$|usd) *| *(?:\$|usd|dollars?)$/g, "");
  if (/^\d+(,\d+)+$/.test(amount)) {
    throw new ValueError(
      `is ambiguous: the comma in ${amount} could mark cents or thousands. Write 5.50 or 1000.`,
    );
  }
  if (!/^(\d+(\.\d*)?|\.\d+|\d{1,3}(,\d{3})+\.\d+)$/.test(amount)) {
    throw new ValueError("must be an amount in US dollars, such as 5 or 12.50.");
  }
  const usd = Number(amount.replaceAll(",", ""));
  if (usd === 0) throw new ValueError("must be more than zero. For no limit, write none.");
  return usd;
}

const DAY_MS = 86_400_000;
/** A timer cannot be set further ahead. */
const MAX_DAYS = 24;
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|msecs?|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, DAY_MS],
];
/** A comma before three digits could be a decimal or a thousands mark, so it does not match. */
const TERM = /(\d+(?:\.\d+|,\d\d?)?|\.\d+) *([a-z]+)(?:,? +(?:and +)?)?/gy;

/** Reads `90m`, `1.5h`, `1h30m` or `2 hours` as milliseconds. */
export function parseDuration(text: string): number {
  const value = tidy(text);
  if (/^\d+(\.\d+)?$/.test(value)) {
    throw new ValueError(`is ambiguous: ${value} has no unit. Write ${value}s, ${value}m or ${value}h.`);
  }
  const terms = [...value.matchAll(TERM)];
  let ms = terms.map(([whole]) => whole).join("") === value && value !== "" ? 0 : Number.NaN;
  for (const [, amount = "", unit = ""] of terms) {
    ms += Number(amount.replace(",", ".")) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
  }
  if (Number.isNaN(ms))
    throw new ValueError("must be a duration with a unit for each number, such as 90m, 1.5h or 1h30m.");
  if (ms < 1 || ms > MAX_DAYS * DAY_MS)
    throw new ValueError(`must be more than zero and at most ${MAX_DAYS} days.`);
  return Math.round(ms);
}

const TIME_OF_DAY = /^(\d\d?)(?:[:.](\d\d)(?::(\d\d))?)? *(?:([ap])\.?m\.?)?$/;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?)$/;
const EXPECTED = "must be a time such as 07:00 or 7am, or a date and time such as 2030-01-31T07:00.";

/** Reads a local time of day as its next occurrence, or a date and time as itself. Gives ISO 8601. */
export function parseDeadline(text: string, now: number = Date.now()): string {
  const value = tidy(text);
  const [, day, time] = DATE_AND_TIME.exec(value) ?? [];
  const deadline = day === undefined ? nextOccurrence(value, now) : new Date(`${day}T${time}`.toUpperCase());
  // Date rolls 30 February over into March.
  const isRealDay = day === undefined || new Date(day).toJSON()?.startsWith(day);
  if (Number.isNaN(deadline.getTime()) || !isRealDay) throw new ValueError(EXPECTED);
  if (deadline.getTime() <= now) throw new ValueError("is in the past. Give a later time.");
  return deadline.toISOString();
}

function nextOccurrence(value: string, now: number): Date {
  const [, hourText, minuteText, seconds = "0", half] = TIME_OF_DAY.exec(value) ?? [];
  const [hour, minute, second] = [Number(hourText), Number(minuteText ?? 0), Number(seconds)];
  const isTime = (half ? hour >= 1 && hour <= 12 : hour <= 23) && minute <= 59 && second <= 59;
  if (!isTime || (minuteText === undefined && half === undefined)) throw new ValueError(EXPECTED);
  const hours = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  const today = new Date(now);
  const inDays = (days: number): Date =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() + days, hours, minute, second);
  return inDays(0).getTime() > now ? inDays(0) : inDays(1);
}

/** Makes a reader of one of a few words, in any case. */
export function parseChoice<Word extends string>(words: readonly Word[]): (text: string) => Word {
  return (text) => {
    const word = words.find((each) => each === tidy(text));
    if (word === undefined)
      throw new ValueError(`must be one of ${words.join(", ")}.${suggestion(text, words)}`);
    return word;
  };
}

const MAX_COMPARED_CHARS = 100;

const bare = (word: string): string => word.slice(0, MAX_COMPARED_CHARS).toLowerCase().replace(/[-_ ]/g, "");

/** How unlike two words are. One that holds the other, or has the same letters in another order, is close. */
function difference(typed: string, candidate: string): number {
  const [one, other] = [bare(typed), bare(candidate)];
  const contained = Math.min(one.length, other.length) >= 3 && (one.includes(other) || other.includes(one));
  const shuffled = [...one].sort().join("") === [...other].sort().join("");
  return Math.min(
    distance(one, other),
    contained ? 1.5 : Number.POSITIVE_INFINITY,
    shuffled ? 0.5 : Number.POSITIVE_INFINITY,
  );
}

/** The candidate that is most like what was typed, however far. */
export function nearest(typed: string, candidates: readonly string[]): string | undefined {
  return candidates.toSorted((one, other) => difference(typed, one) - difference(typed, other))[0];
}

/** ` Did you mean "x"?` if a candidate is close enough to be a slip; else nothing. */
export function suggestion(typed: string, candidates: readonly string[]): string {
  const best = nearest(typed, candidates);
  const isSlip = best !== undefined && difference(typed, best) <= Math.max(2, Math.floor(typed.length / 3));
  return isSlip ? ` Did you mean "${best}"?` : "";
}
