import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Call, type Reply, wholeRun } from "../whole-run.js";

/**
 * One folder for each stored format: `correx.db.gz`, `logs/<run>.jsonl`, `objects.bundle`, `runs.json`, and for a
 * release `postgres.sql.gz`. The first release wrote `1.1`.
 */
export const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

/** Where runs were stopped. Each is the id of a run, with a hyphen for the slash. */
export const STAGES = [
  ...["prepare", "plan", "step-1/develop", "step-1/check", "step-1/review", "step-1/fix", "step-1/commit"],
  ...["rebase", "finish/check", "finish/review", "publish"],
];

export const CHECK = "test ! -e bug.txt";

const GH = `case "$2" in
  list) echo '[]' ;;
  create) cat > /dev/null; test -z "$GH_IS_DOWN" && echo https://example.invalid/pull/1 ;;
esac`;

/** The work on the sample task: one step with a bug to fix, in a file that the base also changes. */
export function sampleWork({ role, cwd, write }: Call): Reply {
  if (role === "fix") rmSync(join(cwd, "bug.txt"), { force: true });
  if (role === "resolve") write("greeting.txt", "Hello from both.\n");
  if (role !== "develop") return undefined;
  write("greeting.txt", "Hello from the run.\n");
  write("bug.txt", "The check fails on this.\n");
  return { status: "completed", summary: "Greeted.", commit: { subject: "Greet" } };
}

/** A repository with a remote and a scripted `gh`. */
export function sampleMachine(script: Parameters<typeof wholeRun>[0] = sampleWork) {
  const machine = wholeRun(script, { "greeting.txt": "Hello.\n" });
  machine.outside.script("bin/gh", GH);
  machine.addRemote();
  return machine;
}
