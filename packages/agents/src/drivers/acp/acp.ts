import type { Driver } from "../../call/call.js";
import { CallReport } from "../../call/call-report.js";
import { converse } from "../../call/converse.js";
import { commandOf } from "../../programs.js";
import { AcpDialogue } from "./acp-dialogue.js";
import { presetOf } from "./acp-presets.js";

/** Drives any agent that speaks the Agent Client Protocol. */
export const callAcp: Driver = async (spec, request, context) => {
  const report = new CallReport(context);
  const preset = presetOf(spec, request);
  const failure = await converse(
    { command: [...commandOf(spec), ...preset.args, ...(spec.args ?? [])], env: preset.env },
    request,
    context,
    (wire) => new AcpDialogue({ wire, request, context, report }, preset),
  );
  return report.outcome(failure);
};
