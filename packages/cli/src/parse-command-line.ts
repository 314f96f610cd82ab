import { createRequire } from "node:module";
import { suggestion, usageError } from "@correx/control";
import { Command, CommanderError, Option } from "commander";
import { CATALOG, type CommandSpec } from "./catalog/catalog.js";
import type { Channel } from "./terminal/channel.js";

/** A command with what was typed for it. */
export interface ParsedCommandLine {
  readonly command: CommandSpec;
  readonly args: readonly string[];
  readonly flags: Readonly<Record<string, unknown>>;
}

/** No argument can hold NUL, so it marks one that only looks like a flag, such as "- [ ] An item". */
const NOT_A_FLAG = "\0";

const OVERVIEW = `
For example, in the evening and then in the morning:
  correx run "Make the failing test pass" --check "npm test"
  correx chat "What is happening?"
  correx steer "Do not add dependencies"
  correx report
  correx land

[run] is an id or a unique prefix. Left out, it is your latest run in this
repository. "correx COMMAND --help" gives a command's flags and examples.`;

/** Reads the arguments. If they ask for help or the version, prints that and returns nothing. */
export function parseCommandLine(argv: readonly string[], out: Channel): ParsedCommandLine | undefined {
  const named = argv[0] === "help" ? argv[1] : argv[0];
  if (named !== undefined && !named.startsWith("-")) assertKnown(named);
  let parsed: ParsedCommandLine | undefined;
  const program = createProgram(out, named, (result) => {
    parsed = result;
  });
  const words = argv.map((word) => (/^-+\s/.test(word) ? NOT_A_FLAG + word : word));
  try {
    program.parse(words.length === 0 ? ["--help"] : words, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(explain(error, named));
  }
  return parsed;
}

function assertKnown(name: string): void {
  const names = Object.values(CATALOG).flatMap((specs) => specs.map((spec) => spec.name));
  if (names.includes(name)) return;
  const hint = /\s/.test(name) ? ' To start a run, put "run" before the task.' : suggestion(name, names);
  throw usageError(`There is no command "${name.slice(0, 60)}".${hint} See: correx --help`);
}

/** With a command `named`, the others are left out, since setting them up costs every start a few milliseconds. */
function createProgram(
  out: Channel,
  named: string | undefined,
  onParsed: (parsed: ParsedCommandLine) => void,
): Command {
  const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
  const program = new Command("correx")
    .description("Run coding agents on a git repository for hours. Chat with the run, and steer it.")
    .version(version, "-V, --version", "Print the version")
    .helpOption("-h, --help", "Print this help")
    .configureOutput({ writeOut: (text) => out.write(text), writeErr() {}, getOutHelpWidth: () => out.width })
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace("[flags]", "")}`,
    })
    .addHelpText("after", OVERVIEW)
    .enablePositionalOptions()
    .exitOverride();
  for (const [group, specs] of Object.entries(CATALOG)) {
    program.commandsGroup(`${group}:`);
    for (const spec of specs)
      if (named === undefined || named.startsWith("-") || named === spec.name)
        addCommand(program, spec, onParsed);
  }
  return program.commandsGroup("Help:").helpCommand("help [command]", "Print a command's help");
}

function addCommand(
  program: Command,
  spec: CommandSpec,
  onParsed: (parsed: ParsedCommandLine) => void,
): void {
  const command = program
    .command(spec.name)
    .usage([...spec.args, "[flags]"].join(" "))
    .summary(spec.summary)
    .description(`${spec.summary}. ${spec.detail ?? ""}`.trim())
    .addHelpText("after", `\nExamples:\n${spec.examples.map((example) => `  ${example}`).join("\n")}`)
    .action(() => onParsed({ command: spec, args: command.args.map(unmark), flags: command.opts() }));
  // A leading run may be left out, so only the command can tell which word is missing.
  for (const argument of spec.args) command.argument(`[${argument.slice(1, -1)}]`);
  for (const [flag, description] of Object.entries(spec.flags ?? {})) {
    const option = new Option(flag.replace("...", ""), description);
    if (flag.endsWith("...")) option.argParser((value, all: string[] = []) => [...all, unmark(value)]);
    else if (option.required) option.argParser(unmark);
    command.addOption(option);
  }
}

function unmark(word: string): string {
  return word.replace(NOT_A_FLAG, "");
}

function explain({ code, message }: CommanderError, command: string | undefined): string {
  const help = `See: correx ${command?.startsWith("-") === false ? `${command} ` : ""}--help`;
  if (code === "commander.excessArguments")
    return `Too many words. Put quotes around a text with spaces. ${help}`;
  if (code === "commander.help") return `Name a command. ${help}`;
  const [cause = "", hint] = message.replace(/^error: /, "").split("\n");
  const sentence = `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/=.*'/, "'")}.`;
  return [sentence, hint?.slice(1, -1), help].filter(Boolean).join(" ");
}
