import { rm } from "node:fs/promises";
import type { Driver } from "../../call/call.js";
import { CallReport } from "../../call/call-report.js";
import { converse } from "../../call/converse.js";
import { commandOf } from "../../programs.js";
import { AcpDialogue } from "./acp-dialogue.js";
import { presetOf } from "./acp-presets.js";
import { writeTrustFile } from "./gemini-trust.js";

/** Drives any agent that speaks the Agent Client Protocol. */
export const callAcp: Driver = async (spec, request, context) => {
  const report = new CallReport(context);
  const preset = presetOf(spec, request);
  const trustFile = spec.driver === "gemini" ? await writeTrustFile(request) : undefined;
  const env = trustFile ? { ...preset.env, GEMINI_CLI_TRUSTED_FOLDERS_PATH: trustFile } : preset.env;
  const failure = await converse(
    { command: [...commandOf(spec), ...preset.args, ...(spec.args ?? [])], env },
    request,
    context,
    (wire) => new AcpDialogue({ wire, request, context, report }, preset),
  ).finally(() => trustFile && rm(trustFile, { force: true }).catch(() => {}));
  return report.outcome(failure);
};
