import { fileURLToPath } from "node:url";

const AGENT = fileURLToPath(new URL("agent.js", import.meta.url));

/** The id of every run. */
export const RUN = "soak";

/** What a run is asked to do. `agent.ts` plays it. */
export interface Story {
  readonly name: "serial" | "parallel";
  readonly check: string;
  /** The command line that starts it. */
  readonly start: readonly string[];
}

function story(name: Story["name"], check: string, ...flags: string[]): Story {
  const agent = ["--agent", `cmd:"${process.execPath}" "${AGENT}" ${name}`];
  const commands = ["--setup", "echo installed > installed.txt", "--check", check];
  const start = ["run", "Add a feature and greet", "--id", RUN, "--base", "trunk"];
  return { name, check, start: [...start, ...agent, ...commands, ...flags] };
}

/** Both checks fail on a bug. One also fails on a manual without its index, and the other on a port that is taken twice. */
export const STORIES: readonly Story[] = [
  story("serial", "test ! -e bug.txt && { test ! -e manual.txt || test -e lib/index.txt; }"),
  story("parallel", 'test ! -e bug.txt && test -z "$(cat *.port 2>/dev/null | uniq -d)"', "--parallel", "3"),
];
