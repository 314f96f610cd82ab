import { shorten } from "@correx/events/text";
import { z } from "zod";
import type {
  CommitMessage,
  NoteVerdict,
  PlannedStep,
  PlanResult,
  ReviewIssue,
  ReviewResult,
  WorkResult,
} from "../core/contract/results.js";
import { splitHeadline, storedText } from "./stored-text.js";

const MAX_STEPS = 100;
const MAX_ISSUES = 50;
const MAX_ENTRIES = 2_000;
const MAX_LONG_CHARS = 8_000;
const MAX_SHORT_CHARS = 2_000;
const MAX_PATH_CHARS = 500;
const MAX_LESSONS = 10;
const MAX_LESSON_CHARS = 500;

/** What an agent may write for one kind of result, and how it is tidied for the log. */
export interface ResultShape<Value> {
  /** A value with none of these keys is not an attempt at this result. */
  readonly keys: readonly string[];
  readonly schema: z.ZodType<Value>;
  readonly acceptsXml?: boolean;
}

const text = (maxChars = MAX_LONG_CHARS) => z.string().transform((value) => storedText(value, maxChars));
const filled = (maxChars?: number) => text(maxChars).refine((value) => value !== "", "must not be empty");
const oneOf = <const Word extends string>(...words: [Word, ...Word[]]) =>
  z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), z.enum(words));
/** Counts before it reads, so that a flood is refused quickly. */
const list = <Item extends z.ZodType>(item: Item, max: number) =>
  z
    .array(z.unknown())
    .max(max, `may have at most ${max} entries`)
    .pipe(z.array(item as z.ZodType<z.output<Item>, unknown>));
/** Lets a bare string stand for an object with only this key. */
const orString = <Schema extends z.ZodType>(key: string, schema: Schema) =>
  z.preprocess((value) => (typeof value === "string" ? { [key]: value } : value), schema);

/** Keeps `first` to one short line by moving the rest of it to the front of `second`. */
function headed(first: string, second: string | null | undefined): [string, string] {
  const { headline, rest } = splitHeadline(first);
  return [headline, shorten([rest, second].filter(Boolean).join("\n\n"), MAX_LONG_CHARS)];
}

/** Lessons are a bonus, so faulty ones are dropped and never cost a result. */
const learned = z
  .unknown()
  .optional()
  .transform((value) =>
    [value]
      .flat()
      .filter((lesson) => typeof lesson === "string")
      .slice(0, MAX_LESSONS)
      .map((lesson) => storedText(lesson, MAX_LESSON_CHARS))
      .filter(Boolean),
  );

function withLessons(lessons: string[]): { learned?: string[] } {
  return lessons.length > 0 ? { learned: lessons } : {};
}

/** Takes `2`, `"2"` and `"1, 2"` for a list of numbers. */
const stepNumbers = z.preprocess(
  (value) => (typeof value === "string" ? value.split(/[\s,]+/).filter(Boolean) : [value].flat()),
  list(z.coerce.number().int(), MAX_STEPS),
);

const step = z
  .object({ title: filled(), detail: text().nullish(), after: stepNumbers.nullish() })
  .transform((value): PlannedStep => {
    const [title, detail] = headed(value.title, value.detail);
    return { title, ...(detail && { detail }), ...(value.after && { after: [...new Set(value.after)] }) };
  });

const messageFields = {
  subject: filled(),
  body: z.preprocess((value) => (isLines(value) ? value.join("\n") : value), text().nullish()),
};

function isLines(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((line) => typeof line === "string");
}

function toMessage(value: { subject: string; body?: string | null }): CommitMessage {
  const [subject, body] = headed(value.subject, value.body);
  return { subject, ...(body && { body }) };
}

const issue = z
  .object({
    severity: oneOf("blocking", "minor"),
    description: filled(MAX_SHORT_CHARS),
    file: text(MAX_PATH_CHARS).nullish(),
    line: z.union([z.number(), z.string()]).nullish().catch(null),
  })
  .transform(({ severity, description, file, line }): ReviewIssue => {
    const number = Number(/^\s*(?:L|lines? )?(\d{1,9})\b/i.exec(String(line))?.[1]);
    return {
      severity,
      description,
      ...(file && { file: file.replace(/[\n\t]/g, " ") }),
      ...(number > 0 && { line: number }),
    };
  });

const verdict = z.object({
  id: z.union([z.string().trim(), z.number().transform(String)]),
  verdict: oneOf("followed", "violated", "pending"),
  evidence: text(MAX_SHORT_CHARS),
});

/** The result of a `plan` call. */
export const planShape: ResultShape<PlanResult> = {
  keys: ["steps", "summary"],
  acceptsXml: true,
  schema: z
    .object({
      summary: text(),
      steps: list(orString("title", step), MAX_STEPS)
        .refine((steps) => steps.length > 0, "needs at least one step")
        .superRefine((steps, parsing) => {
          for (const [index, { after = [] }] of steps.entries()) {
            const wrong = after.find((number) => number < 1 || number > index);
            const message = `names step ${wrong}, but may name only earlier steps, counted from 1`;
            if (wrong !== undefined) parsing.addIssue({ code: "custom", path: [index, "after"], message });
          }
        }),
      learned,
    })
    .transform(({ summary, steps, learned }) => ({ summary, steps, ...withLessons(learned) })),
};

/** The result of a `develop`, `fix` or `resolve` call. A faulty message is dropped, since one can be had later. */
export const workShape: ResultShape<WorkResult> = {
  keys: ["status", "summary"],
  schema: z
    .object({
      status: oneOf("completed", "partial", "blocked"),
      summary: text(),
      commit: orString("subject", z.object(messageFields).transform(toMessage)).nullish().catch(null),
      learned,
    })
    .transform(({ status, summary, commit, learned }) => ({
      status,
      summary,
      ...(commit && { commit }),
      ...withLessons(learned),
    })),
};

/** The result of a `commit` call. Other keys are refused, because many a stray object has a `subject`. */
export const commitShape: ResultShape<CommitMessage> = {
  keys: ["subject", "body", "commit"],
  schema: z.strictObject(messageFields).transform(toMessage),
};

/** The result of a `review` call that was shown these notes. */
export function reviewShape(noteIds: readonly string[]): ResultShape<ReviewResult> {
  const fields = z.object({
    summary: text(),
    issues: list(issue, MAX_ENTRIES).nullable(),
    notes: list(verdict, MAX_ENTRIES).nullish(),
    learned,
  });
  return {
    keys: ["issues", "notes", "summary"],
    schema: fields.transform(({ summary, issues, notes, learned }, parsing) => {
      const verdicts = noteIds.map((id) => strictest(notes?.filter((note) => note.id === id) ?? []));
      const omitted = noteIds.filter((_, index) => verdicts[index] === undefined);
      if (omitted.length > 0) {
        parsing.addIssue({
          code: "custom",
          path: ["notes"],
          message: `has no verdict for ${omitted.join(", ")}`,
        });
      }
      return {
        summary,
        issues: mostSerious(issues ?? []),
        notes: verdicts.filter((note) => note !== undefined),
        ...withLessons(learned),
      };
    }),
  };
}

function strictest(verdicts: readonly NoteVerdict[]): NoteVerdict | undefined {
  const first = (wanted: string) => verdicts.find((note) => note.verdict === wanted);
  return first("violated") ?? first("pending") ?? first("followed");
}

/** The bound never costs a review its blocking issues. */
function mostSerious(issues: readonly ReviewIssue[]): readonly ReviewIssue[] {
  if (issues.length <= MAX_ISSUES) return issues;
  const rank = ({ severity }: ReviewIssue) => (severity === "blocking" ? 0 : 1);
  return issues.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_ISSUES);
}
