import { chosenDirectory } from "@correx/control";
import { plural } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";
import {
  examineAgents,
  examineGit,
  examineModels,
  examineSandbox,
  examineSettings,
  examineStore,
  type Finding,
} from "../doctor/examine.js";
import { ExitCode } from "../exit-code.js";
import type { Part } from "../terminal/channel.js";

const MARKS: Readonly<Record<Finding["level"], Part>> = {
  ok: { green: "ok     " },
  warning: { yellow: "warning" },
  fault: { red: "fault  " },
};
const INDENT = `\n${" ".repeat(19)}`;

/** `correx doctor`: reports on git, the settings, the agents, the models, the store and the sandbox, with a fix for each fault. */
export async function execute(call: Call<{ readonly repo: string }>): Outcome {
  const { out, flags, io } = call;
  const git = await examineGit(chosenDirectory(flags.repo, io), io.env);
  const { settings, findings: ofSettings } = await examineSettings(git.top, io.env);
  const [agents, models, store, sandbox] = await Promise.all([
    examineAgents(settings, io),
    examineModels(settings, io.env),
    examineStore(call),
    examineSandbox(settings, io.env),
  ]);
  const findings = [...git.findings, ...ofSettings, ...agents, ...models, ...store, ...sandbox];
  const faults = findings.filter(({ level }) => level === "fault").length;
  if (flags.json) out.json({ ok: faults === 0, findings });
  else {
    for (const { level, subject, text, fix } of findings) {
      const lines = [...text.split("\n"), ...(fix === null ? [] : [fix])];
      out.line(MARKS[level], `  ${subject.padEnd(10)}${lines.join(INDENT)}`);
    }
    out.line(faults === 0 ? "\nNo faults found." : `\n${plural(faults, "fault")} to fix.`);
  }
  return faults === 0 ? ExitCode.done : ExitCode.failed;
}
