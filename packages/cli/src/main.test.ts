import { expect, test } from "vitest";
import { desk, refusal } from "../test/desk.js";
import { CATALOG } from "./catalog/catalog.js";
import { parseCommandLine } from "./parse-command-line.js";

const commands = Object.values(CATALOG).flat();

test("the help lists every command, and each has its own with examples that parse", async () => {
  const { correx } = await desk();
  const overview = await correx();
  expect(overview).toMatchObject({ code: 0, err: "" });

  for (const { name, examples } of commands) {
    expect(overview.out).toContain(`\n  ${name} `);
    expect((await correx(name, "--help")).out).toMatch(
      new RegExp(`^Usage: correx ${name}[\\s\\S]*Examples:\n.*correx ${name}`),
    );
    for (const example of examples) {
      const words = /correx ([^|>#]*)/.exec(example)?.[1].match(/"[^"]*"|\S+/g) ?? [];
      expect(parseCommandLine(words, undefined as never)?.command.name).toBe(name);
    }
  }
  expect((await correx("help", "steer")).out).toContain("--withdraw");
  expect((await correx("--version")).out).toMatch(/^\d+\.\d+\.\d+/);
});

test("the help begins with the five commands of a first night", async () => {
  const { correx } = await desk();
  const first = (await correx("--help")).out.split("\n\n").find((group) => /^ {2}[a-z]/m.test(group));

  expect(first?.match(/^\S.*|(?<=^ {2})\w+/gm)).toEqual([
    "A first night:",
    "run",
    "chat",
    "steer",
    "report",
    "land",
  ]);
});

test("wrong usage exits 2 with the next step", async () => {
  const { correx } = await desk();
  expect(await correx("stauts")).toEqual(refusal(2, /no command "stauts". Did you mean "status"\?/));
  expect(await correx("help", "lnad")).toEqual(refusal(2, /Did you mean "land"\?/));
  expect(await correx("Fix the test")).toEqual(refusal(2, /put "run" before the task/));
  expect(await correx("run", "--chekc=secret")).toEqual(
    refusal(2, /Unknown option '--chekc'\..*correx run --help/),
  );
  expect(await correx("run", "fix", "it")).toEqual(refusal(2, /Put quotes around/));
  expect(await correx("run", "x", "--id")).toEqual(refusal(2, /--id <name>' argument missing/));
  expect(await correx("--")).toEqual(refusal(2, /Name a command/));
});
