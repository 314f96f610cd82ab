import type { Decision } from "@correx/engine";
import { RULES_REVISION } from "../core/contract/run-spec.js";
import { pipelineWorkflow } from "../core/orchestrator.js";
import { clip } from "../core/text.js";
import { engineOf } from "./engine.js";
import { loadRun, type Parts } from "./parts.js";

/** `Pipeline.replay`. */
export async function replayRun(
  parts: Parts,
  name: string,
): Promise<{ decisions: number; difference: string | null }> {
  const { id, state } = await loadRun(parts, name);
  const result = await engineOf(parts).replay(id, pipelineWorkflow);
  if (result.matches) return { decisions: result.checked, difference: null };
  const show = (decision: Decision): string => clip(JSON.stringify(decision), 2000);
  const cause =
    state.spec.revision === RULES_REVISION
      ? ""
      : " Another version of Correx wrote this run, and its rules differ, so this is expected.";
  const difference = `At event ${result.sequence} the log has ${show(result.recorded)}, and this version decides ${show(result.decided)}.${cause}`;
  return { decisions: result.checked, difference };
}
