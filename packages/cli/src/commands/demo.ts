import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shellWord } from "@correx/control";
import { CorrexError } from "@correx/events";
import type { Call, Outcome } from "../call.js";
import { playDemo } from "../demo/play-demo.js";
import { createSampleProject, sampleEnvironment } from "../demo/sample-project.js";
import { ExitCode } from "../exit-code.js";
import { openOwnRuns } from "../open-runs.js";
import { aliasHints, printHints } from "../terminal/results.js";

/** `correx demo`: a whole run on a sample repository, in a temporary folder that is kept only if it completes. */
export async function execute(call: Call): Outcome {
  const { out, io } = call;
  const signal = io.interruption();
  out.line({ bold: "Correx demo" }, ": one run of two steps at once, on a sample repository.");
  out.line("The pipeline, the event log, git and the tests are real.");
  out.line("The agents and the chat model are scripted, so it needs no key and no network.");
  const folder = await realpath(await mkdtemp(join(io.env.TMPDIR || tmpdir(), "correx-demo-")));
  try {
    await runIn(folder, call);
  } catch (error) {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    if (!signal.aborted) throw error;
    out.line("\nThe demo was stopped, and its files are removed.");
    return ExitCode.interrupted;
  }
  sayGoodbye(call, folder);
  return ExitCode.done;
}

async function runIn(folder: string, call: Call): Promise<void> {
  const repository = join(folder, "sample");
  const env = sampleEnvironment(call.io.env, join(folder, "home"));
  await createSampleProject(repository, env);
  const runs = await openOwnRuns({ env, cwd: folder });
  const { status, reason } = await playDemo(call, runs, folder, repository).finally(() => runs.store.close());
  if (status !== "COMPLETED")
    throw new CorrexError("failed", `The demo's run did not complete. ${reason ?? ""}`);
}

function sayGoodbye({ out, io }: Call, folder: string): void {
  out.line();
  out.line("Step 2 passed its tests twice and was still not committed. First it broke your");
  out.line("note, and the review held it back. Then it broke with step 1's rename, and the");
  out.line("merge queue sent it back. Only what was verified is on the branch correx/demo.\n");
  const alias = aliasHints(io.env);
  if (alias.length > 0) {
    printHints(out, "To type correx in this shell:", alias);
    out.line();
  }
  const inDemo = `CORREX_HOME=${shellWord(join(folder, "home"))} correx`;
  printHints(out, "Look around (also: status, diff, logs, events):", [
    [`${inDemo} report demo`, ""],
    [`git -C ${shellWord(join(folder, "sample"))} show correx/demo`, ""],
  ]);
  out.line();
  printHints(out, "Run the real thing in your repository, with Claude Code, Codex or another agent:", [
    ["correx doctor", ""],
    ['correx run "Make the failing test pass" --check "npm test"', ""],
  ]);
}
