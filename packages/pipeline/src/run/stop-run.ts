import type { StopOptions } from "@correx/engine";
import { messageOf } from "@correx/events/text";
import { isFinished } from "../core/state/lifecycle.js";
import type { RunView } from "../core/view-types.js";
import { engineOf } from "./engine.js";
import { gitOptionsOf, loadRun, type Parts, viewRun } from "./parts.js";

/** `Pipeline.pause`. */
export async function pauseRun(
  parts: Parts,
  name: string,
  options?: StopOptions & { readonly afterStep?: boolean },
): Promise<RunView> {
  if (options?.afterStep)
    return (await import("./change-plan.js")).schedulePause(parts, name, options.reason);
  const { id } = await loadRun(parts, name);
  await engineOf(parts).pause(id, options);
  return viewRun(parts, id);
}

/** `Pipeline.cancel`. */
export async function cancelRun(parts: Parts, name: string, options?: StopOptions): Promise<RunView> {
  const { id, state } = await loadRun(parts, name);
  if (!isFinished(state.lifecycle)) await engineOf(parts).cancel(id, options);
  const view = await viewRun(parts, id);
  if (!view.cancelled || view.continuedBy) return view;
  const { createRunGit } = await import("../git/create-run-git.js");
  const git = createRunGit(gitOptionsOf(parts, id, state.spec));
  try {
    await git.release();
    if (!(await loadRun(parts, name)).state.parallel.hasSlots) return view;
    const kept = await (await import("./slots.js")).removeSlots(parts, id, state.spec);
    const said = kept.map(({ what, where }) => `A slot had ${what}, which is kept at ${where}`);
    return { ...view, warnings: [...view.warnings, ...said] };
  } catch (error) {
    const warning = `The run's worktree may still hold ${view.branch} (${messageOf(error)}). \`correx clean\` removes it.`;
    return { ...view, warnings: [...view.warnings, warning] };
  }
}
