import { existsSync } from "node:fs";
import { expect } from "vitest";
import { connectToGitHub } from "../../../../packages/control/test/github/connect.js";
import { createSandbox } from "../support/sandbox.js";
import type { Rule } from "../support/scripted-agent.js";

/** A failed job's log as GitHub Actions keeps it: long, stamped, coloured, and with clean-up after the failure. */
export const JOB_LOG = [
  ...Array.from({ length: 2000 }, (_, index) => `installing package ${index}`),
  "\x1b[31mFAIL\x1b[0m greeting.test.js: expected Hello",
  "##[error]Process completed with exit code 1.",
  "Post job cleanup.",
]
  .map((line) => `2026-01-05T10:00:00.1234567Z ${line}\n`)
  .join("");

/** A checkout of acme/shop, with the real `gh` and a scripted agent. */
export async function project(...rules: Rule[]) {
  const gh = process.env.GH_BIN ?? "";
  if (!existsSync(gh)) throw new Error("Set GH_BIN to the path of gh. .ci/install-tools installs it.");
  const box = createSandbox();
  const connection = await connectToGitHub(box, box.git, `"${gh}"`);
  const agent = box.agent(...rules);
  const watch = ["watch", "--label", "correx", "--no-sandbox", "--agent", agent.spec];
  const runs = async (): Promise<string[]> =>
    (await box.json("list")).map(({ id }: { id: string }) => id).reverse();
  return {
    ...{ ...connection, box, agent, runs },
    startWatcher: (...flags: string[]) => box.start([...watch, "--interval", "1s", ...flags]),
    /** Takes one look, and gives what was said. */
    async look(...flags: string[]) {
      const { exitCode, stderr } = await box.correx([...watch, "--once", ...flags]);
      expect(exitCode, stderr).toBe(0);
      return stderr;
    },
    developed: () =>
      agent
        .calls()
        .filter(({ role }) => role === "develop")
        .map(({ prompt }) => prompt),
  };
}
