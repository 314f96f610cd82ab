import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, it } from "vitest";
import { parseCommandLine } from "../../../../packages/cli/src/parse-command-line.js";
import { Channel } from "../../../../packages/cli/src/terminal/channel.js";
import { parseSettings } from "../../../../packages/control/src/settings/parse-settings.js";
import { blocksOf, brokenLinks, manual, type Page, spansOf } from "./markdown.js";
import { root, scratchCopy } from "./scratch-copy.js";

const fenced = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

/** Each check reads this page with the manual, and must find its mistakes and no others. */
const MISTAKES: Page = {
  path: "docs/mistakes.md",
  text: [
    fenced("ts", 'import { createEngine } from "@correx/engine";\ncreateEngine({ store: "a.db" });'),
    fenced("toml", '[limits]\nmax_costs = "$5"'),
    fenced("sh", 'cd shop && correx run "A # task" \\\n  --checks "npm test" # A comment\nnpx correx begin'),
    "Type `correx land --force`, or `npm run nothing`.",
    '[A](nowhere.md) [B](engine.md#nowhere) [C](#nowhere) ![D](images/no.png) <img src="no.svg">',
  ].join("\n"),
};
const pages = [...manual(), MISTAKES];

/** What `read` throws for each of the pages' examples. */
function refusals(examplesOf: (page: Page) => string[], read: (example: string) => unknown): string[] {
  return pages.flatMap((page) =>
    examplesOf(page).flatMap((example) => {
      try {
        read(example);
        return [];
      } catch (error) {
        return [`${page.path}: ${(error as Error).message}`];
      }
    }),
  );
}

/** A page's shell commands and code spans that begin in this way, less comments and redirections. */
function commandsOf(page: Page, beginning: RegExp): string[] {
  const scripts = blocksOf(page, "sh").map(({ code }) => code.replaceAll("\\\n", " "));
  return [...scripts, ...spansOf(page).map((span) => span.replaceAll("\n", " "))]
    .flatMap((script) => script.match(/(?:"[^"]*"|'[^']*'|[^\n&|;])+/g) ?? [])
    .map((command) => command.trim().replace(/^(?:\w+=\S* |npx )+/, ""))
    .filter((command) => beginning.test(command));
}

function wordsOf(command: string): string[] {
  const words: string[] = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const end = words.findIndex((word) => /^(?:#|2?>|<$)/.test(word));
  return words.slice(0, end === -1 ? undefined : end).map((word) => word.replace(/^(["'])(.*)\1$/s, "$2"));
}

it("reads the whole manual", () => {
  expect(pages.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["README.md", "CONTRIBUTING.md", "docs/engine.md", "packages/cli/README.md"]),
  );
});

it("type-checks every TypeScript example against the built packages", async () => {
  const project = scratchCopy();
  mkdirSync(project.path("manual"));
  symlinkSync(join(root, "testing/e2e/node_modules"), project.path("manual/node_modules"));
  for (const page of pages) {
    for (const { code, line } of blocksOf(page, "ts")) {
      // A block that names its file can be imported by others. The padding makes an error's line the page's.
      const file = /^\/\/ ([\w.]+\.ts)\n/.exec(code)?.[1] ?? `${line}.ts`;
      project.write(`manual/${page.path}/${file}`, "\n".repeat(line) + code);
    }
  }
  const compilerOptions = {
    rootDir: ".",
    noEmit: true,
    isolatedDeclarations: false,
    allowImportingTsExtensions: true,
  };
  project.write(
    "manual/tsconfig.json",
    JSON.stringify({ extends: "../tsconfig.base.json", compilerOptions, include: ["."] }),
  );
  const { all } = await project.run("manual", "tsc", "--pretty", "false");
  expect(all.split("\n")).toEqual([expect.stringMatching(/^docs\/mistakes\.md\/1\.ts\(3,.*'EventStore'/)]);
});

it("loads every settings example", () => {
  const refused = refusals(
    (page) => blocksOf(page, "toml").map(({ code }) => code),
    (code) => parseSettings(code, "correx.toml"),
  );
  expect(refused).toEqual([expect.stringMatching(/^docs\/mistakes\.md: .*max_costs/)]);
});

it("parses every correx command", () => {
  const help = new Channel(new PassThrough().resume(), {});
  const refused = refusals(
    (page) => commandsOf(page, /^correx [a-z-]/),
    (command) => parseCommandLine(wordsOf(command).slice(1), help),
  );
  expect(refused).toEqual([
    expect.stringMatching(/^docs\/mistakes\.md: .*--checks/),
    expect.stringMatching(/^docs\/mistakes\.md: .*"begin"/),
    expect.stringMatching(/^docs\/mistakes\.md: .*--force/),
  ]);
});

it("names only npm scripts that exist", () => {
  const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const unknown = pages.flatMap((page) =>
    commandsOf(page, /^npm run \w/)
      .filter((command) => !Object.hasOwn(scripts, wordsOf(command)[2] ?? ""))
      .map((command) => `${page.path}: ${command}`),
  );
  expect(unknown).toEqual(["docs/mistakes.md: npm run nothing"]);
});

it("resolves every relative link, anchor and image", () => {
  expect(pages.flatMap((page) => brokenLinks(page).map((target) => `${page.path}: ${target}`))).toEqual(
    ["nowhere.md", "engine.md#nowhere", "#nowhere", "images/no.png", "no.svg"].map(
      (target) => `docs/mistakes.md: ${target}`,
    ),
  );
});
