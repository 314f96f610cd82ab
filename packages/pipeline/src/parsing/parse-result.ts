import { plainText } from "@correx/workspace";
import type { z } from "zod";
import { fenceTags } from "../prompts/fence.js";
import { jsonObjects } from "./json-objects.js";
import type { ResultShape } from "./result-shapes.js";
import { storedText } from "./stored-text.js";
import { xmlPlans } from "./xml-plans.js";

const MAX_FAULTS = 5;
const MAX_ERROR_CHARS = 2_000;

/** A value found in an answer, which may or may not fit the role, or the place where one broke off. */
export type Candidate = {
  /** Where it ends in the answer. */
  readonly end: number;
  /** For a broken one, as much as was read. */
  readonly value: Readonly<Record<string, unknown>>;
  readonly syntaxError?: string;
};

/** A result, or what the agent must be told to give one. */
export type Parsed<Value> =
  { readonly value: Value; readonly error?: undefined } | { readonly error: string };

/** Finds the last value in an answer that fits `shape`, in time linear in the answer. An echo of `prompt` is passed over. */
export function parseResult<Value>(shape: ResultShape<Value>, answer: string, prompt: string): Parsed<Value> {
  const text = withoutEcho(plainText(answer), plainText(prompt));
  const attempts = [...jsonObjects(text), ...(shape.acceptsXml ? xmlPlans(text) : [])]
    .filter(({ value }) => shape.keys.some((key) => key in value))
    .sort((a, b) => b.end - a.end);
  for (const { value, syntaxError } of attempts) {
    const parsed = syntaxError === undefined ? shape.schema.safeParse(value) : undefined;
    if (parsed?.success) return { value: parsed.data };
  }
  if (attempts[0]) return { error: storedText(whyNot(shape, attempts[0]), MAX_ERROR_CHARS) };
  if (answer.trim() === "") return { error: "The answer was empty." };
  if (text.trim() === "") return { error: "The answer only repeated the prompt." };
  return {
    error: `The answer has no result: no JSON object with the key "${shape.keys[0]}", in double quotes.`,
  };
}

function whyNot<Value>({ schema }: ResultShape<Value>, { value, syntaxError }: Candidate): string {
  if (syntaxError !== undefined) return `The result is malformed: ${syntaxError}.`;
  const faults = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  return `The result is not valid: ${faults.slice(0, MAX_FAULTS).map(describe).join("; ")}.`;
}

function describe(fault: z.core.$ZodIssue): string {
  const path = fault.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const field = path === "" ? "it" : `"${path.slice(1)}"`;
  switch (fault.code) {
    case "invalid_type":
      return `${field} ${fault.input === undefined ? "is missing" : `must be of type ${fault.expected}`}`;
    case "invalid_value":
      return `${field} must be one of ${fault.values.map((word) => JSON.stringify(word)).join(", ")}`;
    case "invalid_union":
      return `${field} must be of type string`;
    case "unrecognized_keys":
      return `${field} must not have ${fault.keys.map((key) => JSON.stringify(key)).join(", ")}`;
    default:
      return `${field} ${fault.message}`;
  }
}

/** The line that shows a result's form. It is not JSON, and an agent must not be told to mend its syntax. */
const FORM = /^\{"\w+": (?:string,|"\w+" \|).*/m;

/**
 * An answer less what it repeats of the prompt. Only a prompt's fences can hold a valid result, and they are
 * known by their tags, so an echo is found even if it is indented, prefixed line by line, or cut short.
 */
function withoutEcho(answer: string, prompt: string): string {
  const form = FORM.exec(prompt)?.[0];
  const rest = answer.replaceAll(prompt.trim(), "\n");
  const text = form ? rest.replaceAll(form, "") : rest;
  const inPrompt = new Map(fenceTags(prompt).map((tag) => [`${tag.closes}${tag.name}`, tag]));
  const tags = fenceTags(text);
  const lastClosing = new Map(tags.filter(({ closes }) => closes).map(({ name, start }) => [name, start]));
  const kept: string[] = [];
  let from = 0;
  let inside: string | undefined;
  for (const { name, closes, start, end } of tags) {
    const original = inPrompt.get(`${closes}${name}`);
    if (original === undefined || start < from) continue;
    if (inside !== undefined) {
      if (closes && name === inside) [inside, from] = [undefined, end];
    } else if (closes) {
      let cut = start;
      while (cut > from && text[cut - 1] === prompt[original.start - (start - cut) - 1]) cut -= 1;
      kept.push(text.slice(from, cut));
      from = end;
    } else {
      kept.push(text.slice(from, start));
      from = end;
      if ((lastClosing.get(name) ?? -1) > start) inside = name;
      else from += sharedLength(text, end, prompt, original.end);
    }
  }
  return [...kept, text.slice(from)].join("\n");
}

/** How far two texts agree from the given places on. */
function sharedLength(one: string, oneFrom: number, other: string, otherFrom: number): number {
  let length = 0;
  while (oneFrom + length < one.length && one[oneFrom + length] === other[otherFrom + length]) length += 1;
  return length;
}
