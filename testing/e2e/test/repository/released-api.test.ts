import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBreaks } from "../../../../tools/release/find-breaks.mjs";
import { publicPackages } from "../../../../tools/setup/packages.mjs";
import { temporaryFolder } from "../support/folders.js";
import { root } from "./scratch-copy.js";

/** Each row makes the last release promise what today's code does not give: the package, a text, its stand-in, the report. */
const BREAKS = {
  "a lost export": [
    "engine",
    "export function complete(",
    "export function finish(): void;\n\nexport function complete(",
    /engine: .*no exported member.*'finish'/,
  ],
  "a new required member": [
    "workspace",
    "    start(spec: ProcessSpec): RunningProcess;\n",
    "",
    /workspace: Property 'start' is missing in type 'ReleasedProcesses'/,
  ],
  "a new required field in a result": [
    "pipeline",
    /(?<=create\(request: RunRequest\).*\n.*\n).*warnings.*\n/,
    "",
    /pipeline: .*ReleasedPipeline[\s\S]*Property 'warnings' is missing/,
  ],
  "a callback that needs more": [
    "testing",
    "context?: (process: SimulatedProcess)",
    "context?: (process: { clock: Clock })",
    /testing: .*ReleasedWorld[\s\S]*Property 'crashPoint' is missing/,
  ],
  "a method that takes less": [
    "postgres",
    "enqueue(sessionId: SessionId",
    "enqueue(sessionId: string",
    /postgres: .*Members<ReleasedRunQueue>/,
  ],
  "a new member of a closed union": ["router", '"CHAT" | "STEERING"', '"CHAT"', /router: Type 'ChatMode'/],
  "a lost error code": ["events", '"store_busy"', '"store_tired"', /events: .*ReleasedEventStoreErrorCode/],
  "a lost option": [
    "pipeline",
    "readonly stat?: boolean;",
    "readonly stat?: boolean;\n        readonly colour?: boolean;",
    /Gone: colour in Pipeline/,
  ],
  "a lost flag": ["cli", "correx demo\n", "correx demo\n  --slow\n", /Gone: correx demo --slow/],
  "a new required argument": [
    "cli",
    "correx add [run] <title>",
    "correx add [run]",
    /Gone: correx add \[run\]$/m,
  ],
  "a changed exit code": ["cli", "3 needsPerson", "4 needsPerson", /Gone: 4 needsPerson/],
};

test("each kind of break of the last release's API is found", () => {
  const top = temporaryFolder();
  const [released, scratch] = [join(top, "released"), join(top, "scratch")];
  cpSync(join(root, "tools/release/released"), released, { recursive: true });
  mkdirSync(scratch);
  for (const [name, text, standIn] of Object.values(BREAKS)) {
    const file = join(released, `${name}.md`);
    writeFileSync(file, readFileSync(file, "utf8").replace(text, standIn));
  }

  const current = join(root, "tools/release/api");
  const report = findBreaks(publicPackages(), { released, current, scratch }).join("\n");

  for (const [kind, [, , , expected]] of Object.entries(BREAKS)) expect(report, kind).toMatch(expected);
});
