import type { Driver } from "../../call/call.js";
import { CallReport } from "../../call/call-report.js";
import { converse } from "../../call/converse.js";
import { commandOf } from "../../programs.js";
import { AcpDialogue } from "./acp-dialogue.js";
import { presetOf } from "./acp-presets.js";
import { geminiFiles } from "./gemini.js";

/** Drives any agent that speaks the Agent Client Protocol. */
export const callAcp: Driver = async (spec, request, context) => {
  const report = new CallReport(context);
  const preset = presetOf(spec, request);
  let dialogue: AcpDialogue | undefined;
  const files =
    spec.driver === "gemini" ? await geminiFiles(request, (text) => dialogue?.onLog(text)) : undefined;
  const failure = await converse(
    { command: [...commandOf(spec), ...preset.args, ...(spec.args ?? [])], env: files?.env ?? preset.env },
    request,
    context,
    (wire) => (dialogue = new AcpDialogue({ wire, request, context, report }, preset)),
  ).finally(files?.remove);
  return report.outcome(failure);
};
