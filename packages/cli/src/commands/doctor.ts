import { chosenDirectory, examine, type Finding } from "@correx/control";
import { plural } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";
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
  const findings = await examine(chosenDirectory(flags.repo, io), io, call.runs);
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
