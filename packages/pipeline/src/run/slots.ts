import { join } from "node:path";
import type { Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { listIfThere, remove } from "../git/disk.js";
import { type KeptWork, removeWorktree } from "../git/remove-worktree.js";
import { notify } from "../git/rescue.js";
import type { RunPaths } from "../handlers/pipeline-context.js";
import { type Parts, pathsOf, processesOf, runFolder } from "./parts.js";
import { placeWorktree, worktreeIn } from "./worktree-place.js";

function slotFolder(parts: Parts, id: string, slot: number): string {
  return join(runFolder(parts, id), "slots", String(slot));
}

function pathsOfSlot(parts: Parts, id: string, spec: RunSpec, slot: number): RunPaths {
  const root = slotFolder(parts, id, slot);
  const worktree = worktreeIn(root);
  const { transcripts } = pathsOf(parts, id, spec);
  return {
    root,
    worktree,
    cwd: join(worktree, spec.subdirectory),
    transcripts,
    inputs: join(root, "inputs"),
    slot,
  };
}

/** The paths of one of the worktrees in which a run's children work. Its place is fixed from now on. */
export function placeSlot(parts: Parts, id: string, spec: RunSpec, slot: number): RunPaths {
  placeWorktree(slotFolder(parts, id, slot), `${id}-${slot}`, parts.env);
  return pathsOfSlot(parts, id, spec, slot);
}

/** Removes a run's slots. What one alone had is kept first, in its folder; the run hears of it with its next effect. */
export async function removeSlots(
  parts: Parts,
  id: string,
  run: RunSpec,
  processes: Processes = processesOf(parts),
): Promise<KeptWork[]> {
  const slots = (await listIfThere(join(runFolder(parts, id), "slots")))
    .map(Number)
    .filter((slot) => slot > 0);
  const all: KeptWork[] = [];
  // One at a time, as the run goes on beside this.
  for (const slot of slots) {
    const paths = pathsOfSlot(parts, id, run, slot);
    const kept = await removeWorktree({ runId: id, run, paths, processes });
    await remove((await listIfThere(paths.root)).includes("kept") ? paths.inputs : paths.root);
    for (const { what, where } of kept) {
      // Ignored files are mostly a build's own.
      const level = where?.startsWith("refs/") ? "warning" : "info";
      await notify(
        pathsOf(parts, id, run),
        level,
        `Slot ${slot} was removed with ${what}, which is kept at ${where}`,
      );
    }
    all.push(...kept);
  }
  return all;
}
