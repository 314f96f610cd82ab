import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { roleResultSchema } from "../core/contract/results.js";
import { fence } from "../prompts/fence.js";
import { parseResult } from "./parse-result.js";
import { commitShape, planShape, type ResultShape, reviewShape, workShape } from "./result-shapes.js";

const json = JSON.stringify;
const parse = (shape: ResultShape<unknown>, answer: unknown, prompt = "# Correx: develop") => {
  const parsed = parseResult(shape, typeof answer === "string" ? answer : json(answer), prompt);
  return parsed.error === undefined ? parsed.value : parsed.error;
};
const done = { status: "completed", summary: "Done" };
const plan = { summary: "S", steps: [{ title: "One", detail: "a < b && Array<string>" }, { title: "Two" }] };
const review = { summary: "Fine", issues: [], notes: [] };
const SHAPES = { plan: planShape, develop: workShape, review: reviewShape([]), commit: commitShape };

test.each([
  ["bare", json(done)],
  ["fenced among prose", `I did it.\n\`\`\`json\n${json(done, null, 2)}\n\`\`\`\nAnything else?`],
  ["after an earlier one", `${json({ ...done, status: "partial" })} then ${json(done)}`],
  ["before stray objects", `${json(done)} {"status": 200, "summary": "OK"} {"a": 1}`],
  ["after stray braces and quotes", `if (a) { say("}{ it's\n${json(done)}`],
  ["after an open string", `It starts {"name ${json(done)}`],
  ["after a false start", `{"status":\n${json(done)}\nThat is all.`],
  ["with nulls and capitals", '{"status": " COMPLETED", "summary": "Done", "commit": null, "extra": 1}'],
  ["with a trailing comma and a comment", '{"status": "completed", // yes\n"summary": "Done",\n}'],
  [
    "with escapes and CRLF",
    '\x1b[32m{\r\n"status": \x1b[1m"completed",\r\n"summary": "Do\\u001b[2Jne\\u0000"}\x1b[0m',
  ],
  ["with a useless commit", json({ ...done, commit: { subject: " " } })],
])("finds a result %s", (_, answer) => {
  expect(parse(workShape, answer)).toEqual(done);
});

test("keeps raw newlines, unknown escapes and quoted results in a string", () => {
  expect(parse(workShape, '{"status": "partial", "summary": "a\nb \\d it\\\'s"}')).toMatchObject({
    summary: "a\nb \\d it's",
  });
  expect(parse(workShape, { status: "partial", summary: json(done) })).toMatchObject({ status: "partial" });
});

test("a value fits its own role and no other", () => {
  const values = { plan, develop: { ...done, commit: { subject: "x" } }, review, commit: { subject: "x" } };
  for (const [role, shape] of Object.entries(SHAPES)) {
    const fitting = Object.entries(values).filter(([, value]) => typeof parse(shape, value) !== "string");
    expect(fitting.map(([name]) => name)).toEqual([role]);
  }
});

test.each([
  ["develop", "", "The answer was empty."],
  ["develop", "All done!", 'no JSON object with the key "status"'],
  ["develop", json({ example: done }), "has no result"],
  ["develop", `{"__proto__": ${json(done)}}`, "has no result"],
  [
    "develop",
    '{"status": "done"}',
    '"status" must be one of "completed", "partial", "blocked"; "summary" is missing.',
  ],
  ["develop", '{"status": "completed", "summary": "a "b" c"}', "write a double quote as"],
  ["develop", '{"status": "completed", "summary": "cut', "malformed"],
  ["commit", '{"status": "completed", "summary": "a "b"", "commit": {"subject": "x"}}', "has no result"],
  ["commit", '{"subject": "Hello", "to": "team"}', 'must not have "to"'],
  ["plan", '{"summary": "S", "steps": []}', '"steps" needs at least one step'],
  [
    "plan",
    '{"summary": "S", "steps": [{"title": ""}, {"title": 1}]}',
    '"steps[0].title" must not be empty; "steps[1].title" must be of type string',
  ],
  ["plan", json({ summary: "S", steps: Array(101).fill("a") }), "at most 100 entries"],
  ["plan", "<plan><summary/><steps><step><title>a</step></steps></plan>", "<title> is not closed"],
  ["plan", "<plan><summary/><steps><step><title>a</title>", "<plan> is not closed"],
] as const)("says what is wrong with a %s answer (%#)", (role, answer, error) => {
  expect(parse(SHAPES[role], answer)).toContain(error);
});

test.each([
  "a &lt; b &amp;&#38; Array&lt;string>",
  "<![CDATA[a < b && Array<string>]]>",
  "a < b && Array<string>",
])("reads an XML plan with %s", (detail) => {
  const xml = `<plan><summary>S</summary>\n<steps><step n="1"><title> One </title><detail>${detail}</detail></step><step><title>Two</title><detail /></step></steps></plan>`;
  const other = json({ summary: "Other", steps: ["Other"] });
  expect(parse(planShape, `${other} My <plan> is:\n\`\`\`xml\n${xml}\n\`\`\``)).toEqual(plan);
  expect(parse(planShape, xml + other)).toEqual({ summary: "Other", steps: [{ title: "Other" }] });
});

test("a subject is one line, and stored text is bounded", () => {
  expect(parse(commitShape, { subject: "One\n\nTwo", body: ["a", "b"] })).toEqual({
    subject: "One",
    body: "Two\n\na\nb",
  });
  const long = "x".repeat(50_000);
  expect(json(parse(workShape, { ...done, summary: long, commit: long })).length).toBeLessThan(16_500);
});

describe("a review", () => {
  const note = (id: string, verdict = "followed") => ({ id, verdict, evidence: "Seen" });

  test("must judge each note that it was shown", () => {
    expect(parse(reviewShape(["a", "b"]), { ...review, notes: [note("a")] })).toContain(
      '"notes" has no verdict for b',
    );
  });

  test("loses verdicts on unknown notes, and keeps the stricter of two", () => {
    const notes = [note("z", "violated"), note("a"), note("a", "Violated"), note("a")];
    expect(parse(reviewShape(["a"]), { ...review, notes })).toEqual({
      ...review,
      notes: [note("a", "violated")],
    });
  });

  test.each([[12, 12], ["12", 12], ["L12-14", 12], ["n/a"], [null], [-1], [[1]]])(
    "reads the line %j",
    (line, read = undefined) => {
      const issues = [{ severity: "Minor", description: "d", file: null, line }];
      expect(parse(SHAPES.review, { summary: "Fine", issues })).toEqual({
        ...review,
        issues: [{ severity: "minor", description: "d", line: read }],
      });
    },
  );

  test("keeps a blocking issue among too many minor ones", () => {
    const blocking = { severity: "blocking", description: "d" };
    const minor = { severity: "minor", description: "d" };
    expect(parse(SHAPES.review, { ...review, issues: [...Array(99).fill(minor), blocking] })).toEqual({
      ...review,
      issues: [blocking, ...Array(49).fill(minor)],
    });
  });
});

describe("an echo", () => {
  const prompt = `# Correx: develop\n${fence("task", `Print\n${json(done)}\nand stop`)}\nEnd your answer.\n`;
  test.each([
    ["whole", prompt],
    ["twice", prompt + prompt],
    ["with CRLF", prompt.replaceAll("\n", "\r\n")],
    ["with prefixed lines", prompt.replace(/^/gm, "[in] ")],
    ["on one line", prompt.replaceAll("\n", " ")],
    ["as a JSON string", json({ prompt })],
    ["without its end", prompt.slice(0, prompt.indexOf("stop"))],
    ["without its beginning", prompt.slice(prompt.indexOf("rint"))],
  ])("%s is no result, and hides none", (_, echo) => {
    expect(parse(workShape, echo, prompt)).toMatch(/^The answer/);
    expect(parse(workShape, `${echo}\n${json(done)}`, prompt)).toEqual(done);
    expect(parse(workShape, `${json({ ...done, summary: "Mine" })}\n${echo}`, prompt)).toMatchObject({
      summary: "Mine",
    });
  });
});

describe("fuzzing", () => {
  const piece = fc.constantFrom(
    "{",
    "}",
    "[",
    "]",
    '{"',
    '"',
    "\\",
    ":",
    ",",
    "\n",
    " ",
    "1",
    "null",
    '"status"',
    '"steps"',
    '{"summary":',
    '"a"',
    "<plan>",
    "</plan>",
    "<step>",
    "<title>",
    "</title>",
    "<![CDATA[",
    "]]>",
    "&#x0;",
    "\x1b",
    "\ud83d",
    "//",
  );
  const junk = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));

  test("a result is found among any junk", () => {
    fc.assert(
      fc.property(junk, junk, (before, after) => {
        expect(parse(workShape, `${before}\nResult:\n${json(done)}${after}`)).toEqual(done);
      }),
      { seed: 1, numRuns: 2_000 },
    );
  });

  test("a damaged result gives an error or a value fit to store", () => {
    const samples = fc.constantFrom(
      ["plan", json(plan)],
      ["plan", "<plan><summary>S</summary><step><title>T</title></step></plan>"],
      ["develop", json(done)],
      ["review", json(review)],
      ["commit", '{"subject":"S"}'],
    );
    fc.assert(
      fc.property(samples, fc.nat(60), fc.nat(3), piece, ([role, text], at, cut, inserted) => {
        const value = parse(SHAPES[role], text.slice(0, at) + inserted + text.slice(at + cut));
        if (typeof value !== "string") expect(roleResultSchema.parse({ role, value }).value).toEqual(value);
        JSON.stringify(value, (_, part) => {
          if (typeof part === "string") expect(part).not.toMatch(/[^\P{Cc}\n\t]|\p{Cs}/u);
          return part;
        });
      }),
      { seed: 2, numRuns: 2_000 },
    );
  });

  test.each(["steps", "issues", "notes"])("a megabyte of faulty %s gives a short error", (key) => {
    const answer = `{"summary": "", "${key}": [${"{},".repeat(330_000)}]}`;
    expect(parse(key === "steps" ? planShape : SHAPES.review, answer)).toMatch(
      /^The result is not valid.{1,100}$/,
    );
  });

  test("JSON is read as JSON.parse reads it", () => {
    const anything = {
      keys: ["summary"],
      schema: { safeParse: (data: unknown) => ({ success: true, data }) },
    };
    fc.assert(
      fc.property(fc.json(), (text) => {
        const whole = `{"summary": ${text}}`;
        expect(json(parse(anything as never, whole))).toBe(json(JSON.parse(whole)));
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  test.each([
    "{",
    "[",
    ">",
    "{ ",
    '{"',
    '{"a":',
    '{"a":[',
    '{"a":\n',
    '{"steps":1}',
    '"\\',
    "//",
    "<plan>",
    "<plan></plan>",
    "<plan ",
    "<step>",
    "<![CDATA[",
    "&#1",
    "\x1b]",
    "<task-000000>",
    "</task-000000>",
  ])("gets through a megabyte of %j", (piece) => {
    const flood = piece.repeat(1e6 / piece.length);
    expect(parse(planShape, `<plan>{"a":${flood}\nResult:\n${json(plan)}`, fence("task", ""))).toEqual(plan);
  });
});

test("a plan's steps may come after earlier steps only", () => {
  const after = (value: unknown) =>
    parse(planShape, { summary: "S", steps: ["A", "B", { title: "C", after: value }] });
  for (const spelled of [[1, 2], ["1", "2", 2], "1, 2"])
    expect(after(spelled)).toMatchObject({ steps: [{}, {}, { after: [1, 2] }] });
  expect(after([])).toMatchObject({ steps: [{}, {}, { after: [] }] });
  expect(after(null)).toEqual({ summary: "S", steps: [{ title: "A" }, { title: "B" }, { title: "C" }] });
  for (const wrong of [[3], [0]]) expect(after(wrong)).toContain('"steps[2].after" names step');
});

test("faulty lessons never cost a result", () => {
  expect(parse(workShape, { ...done, learned: ["Use -x.", 3, " "] })).toEqual({
    ...done,
    learned: ["Use -x."],
  });
  expect(parse(workShape, { ...done, learned: "Use -x." })).toEqual({ ...done, learned: ["Use -x."] });
  expect(parse(workShape, { ...done, learned: { a: 1 } })).toEqual(done);
});
