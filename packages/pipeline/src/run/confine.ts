import { createProcesses, type Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { Confine, RunPaths } from "../handlers/pipeline-context.js";
import type { Parts } from "./parts.js";

/** The sandbox for the worktree at `paths`, if the run has one. Each refusal goes to `show`, and becomes a warning. */
export async function sandboxOf(
  { env, home }: Parts,
  { sandbox: settings, repository }: RunSpec,
  paths: RunPaths,
  bare: Processes,
  show: (refusal: string) => void,
): Promise<Confine | undefined> {
  if (!settings) return undefined;
  const [{ openSandbox }, { repositoryAt }, { notify }] = await Promise.all([
    import("../sandbox/sandbox.js"),
    import("../git/repository.js"),
    import("../git/rescue.js"),
  ]);
  // If the repository is gone, the run fails before it starts a command.
  const gitDir = (await repositoryAt(repository, bare))?.commonDir ?? `${repository}/.git`;
  return openSandbox(bare, { settings, paths, repository, gitDir, home, env }, (refusal) => {
    show(refusal);
    return notify(paths, "warning", refusal);
  });
}

/** Runs a command in a sandbox. Throws, with what to install, if that cannot be done on this machine. */
export async function trySandbox(env: NodeJS.ProcessEnv = process.env): Promise<void> {
  await (await import("../sandbox/sandbox.js")).runTrial(createProcesses({ env }), env);
}
