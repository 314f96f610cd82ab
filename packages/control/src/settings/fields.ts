import { z } from "zod";
import {
  nearest,
  orNone,
  parseDuration,
  parseMoney,
  suggestion,
  tidy,
  ValueError,
} from "../values/values.js";

// Each message goes on from the key's name. None repeats a value, since any value could be a secret.

const TOP_LEVEL_KEYS = ["setup", "copy", "notify", "checks", "clean_check", "tick", "review", "parallel"];

const expected = (what: string): { error(issue: { readonly input?: unknown }): string } => ({
  error: ({ input }) => (input === undefined ? `is missing. It must be ${what}.` : `must be ${what}.`),
});

/** Text that is not empty. */
export const text: z.ZodType<string> = z
  .string(expected("text in quotes"))
  .trim()
  .min(1, "must not be empty.");

/** A whole number from `least` to `most`. */
export function count(least: number, most: number): z.ZodType<number> {
  const message = expected(`a whole number from ${least} to ${most}`);
  const unquote = (value: unknown): unknown =>
    typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  return z.preprocess(unquote, z.int(message).min(least, message).max(most, message));
}

/** True or false, also in quotes. */
export const toggle: z.ZodType<boolean> = z.preprocess(
  (value) =>
    typeof value === "string" && /^(true|false)$/.test(tidy(value)) ? tidy(value) === "true" : value,
  z.boolean(expected("true or false")),
);

function parsedBy<Value>(parse: (text: string) => Value, what: string): z.ZodType<Value> {
  return z.union([z.string(), z.number()], expected(what)).transform((value, context) => {
    try {
      return parse(String(value));
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      context.addIssue(error.message);
      return z.NEVER;
    }
  });
}

/** Milliseconds. */
export const duration: z.ZodType<number> = parsedBy(parseDuration, 'a duration such as "90m"');
/** Milliseconds, or null for `"none"`. */
export const timeLimit: z.ZodType<number | null> = parsedBy(orNone(parseDuration), 'a duration such as "8h"');
/** US dollars, or null for `"none"`. */
export const costLimit: z.ZodType<number | null> = parsedBy(orNone(parseMoney), "an amount such as 5");

/** One of a few words, in any case. `advice` follows the error for a word that is like none of them. */
export function oneOf<const Word extends string>(
  words: readonly Word[],
  advice: string = "",
): z.ZodType<Word> {
  const choices = words.map((word) => `"${word}"`).join(", ");
  const error = ({ input }: { readonly input?: unknown }): string =>
    expected(`one of ${choices}`).error({ input }) +
    (typeof input === "string" ? suggestion(input, words) || advice : "");
  return z.preprocess((value) => (typeof value === "string" ? tidy(value) : value), z.enum(words, { error }));
}

/** A list. A single item stands for a list of one. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

/** A table with keys of the person's own. */
export function named<Item>(item: z.ZodType<Item>): z.ZodType<Record<string, Item>> {
  return z.record(z.string(), item, expected("a table"));
}

/**
 * A table with these keys and no others. The error for an unknown key holds a line of advice for each.
 * `inner` has the keys of tables below it, by their headings, since people leave a heading out.
 */
export function table<Shape extends z.ZodRawShape>(
  shape: Shape,
  inner: Readonly<Record<string, readonly string[]>> = {},
): z.ZodObject<Shape, z.core.$strict> {
  const advice = (key: string): string => {
    if (TOP_LEVEL_KEYS.includes(key))
      return "is not a setting there. Move it above the first [table] of the file.";
    const best = nearest(key, [...Object.keys(shape), ...Object.values(inner).flat()]) ?? "";
    const heading = Object.keys(inner).find((name) => inner[name]?.includes(best));
    if (heading === undefined) return `is not a setting. The nearest is "${best}".`;
    return `is not a setting there. The nearest is "${best}", under ${heading}.`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? issue.keys.map(advice).join("\n") : "must be a table.",
  });
}
