import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  detectProject,
  findCheckout,
  ignoredEnvFiles,
  SETTINGS_FILE,
  settingsTemplate,
} from "@correx/control";
import { CorrexError } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";
import { printHints } from "../terminal/results.js";

/** `correx init`: writes a commented settings file, and never over another. */
export async function execute({ out, flags, io }: Call<{ readonly repo: string }>): Outcome {
  const { top } = await findCheckout(flags.repo, io);
  const path = join(top, SETTINGS_FILE);
  const project = detectProject(top);
  const suggestedCopy = await ignoredEnvFiles(top, io.env);
  await writeFile(path, settingsTemplate(project, suggestedCopy), { flag: "wx" }).catch((cause) => {
    const problem =
      codeOf(cause) === "EEXIST"
        ? 'already exists, and was left as it is. Edit it, and check it with "correx doctor".'
        : `could not be written: ${messageOf(cause)}`;
    throw new CorrexError("failed", `${path} ${problem}`, { cause });
  });
  if (flags.json) return out.json({ path, ...project, suggestedCopy });
  out.line(`Wrote ${path}${project.kinds.length > 0 ? `, for ${project.kinds.join(" and ")}` : ""}.`);
  for (const command of project.setup) out.line(`  Set-up  ${command}`);
  for (const command of project.checks) out.line(`  Check   ${command}`);
  if (project.checks.length === 0) out.line("No checks were detected. Add yours under [[checks]].");
  if (suggestedCopy.length > 0) {
    out.line(
      `Git ignores ${suggestedCopy.join(", ")}. If the checks need that, and agents may read it, uncomment the "copy" line.`,
    );
  }
  out.line();
  printHints(out, "Next:", [
    ["correx doctor", "check the set-up"],
    ['correx run "YOUR TASK"', "start a run"],
  ]);
}
