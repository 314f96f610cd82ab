import type { EffectResult } from "@correx/engine";
import type { CheckCleanly } from "../core/contract/effects.js";
import { CleanCheckFinishedEvent } from "../core/contract/worktree-events.js";
import { type CommandContext, runCommand } from "./check.js";
import type { PipelineContext } from "./pipeline-context.js";

const MAX_LEFT_OUT = 50;

type CleanContext = CommandContext & Pick<PipelineContext, "run" | "git">;

/** The first command that failed on a clean checkout. */
export type CleanFailure = Omit<NonNullable<CleanCheckFinishedEvent["failure"]>, "leftOut">;

/** Reports how the checks do on a clean checkout and, if one fails, what the worktree has that it lacks. */
export async function checkCleanly(
  { commit, tree }: CheckCleanly,
  ctx: PipelineContext,
): Promise<EffectResult> {
  const failed = await checkCommit(commit, ctx);
  const failure = failed && { ...failed, leftOut: (await ctx.git.leftOut()).slice(0, MAX_LEFT_OUT) };
  return { events: [CleanCheckFinishedEvent.create({ tree, failure })] };
}

/** Runs set-up and every check on a clean checkout of a commit, as far as the first that fails. */
export function checkCommit(commit: string, ctx: CleanContext): Promise<CleanFailure | null> {
  const { subdirectory, setup, checks, policy } = ctx.run;
  const timeoutMs = policy.setupTimeoutMs;
  return ctx.git.inCleanCheckout(
    commit,
    async ({ top, installs }) => {
      const cwd = subdirectory ? `${top}/${subdirectory}` : top;
      const commands = [
        ...[...installs, ...setup.map((command) => ({ command, cwd }))].map((each) => ({
          ...each,
          timeoutMs,
          kind: "setup" as const,
        })),
        ...checks.map((check) => ({
          command: check.run,
          cwd,
          timeoutMs: check.timeoutMs,
          kind: "check" as const,
        })),
      ];
      // The worktree's services may hold a port that these need.
      await ctx.processes.endServices?.();
      try {
        for (const each of commands) {
          const { outcome, output, transcript } = await runCommand(
            { ...each, top, label: `clean-${each.kind}` },
            ctx,
          );
          if (outcome !== "passed") return { command: each.command, output, transcript };
        }
        return null;
      } finally {
        await ctx.processes.endServices?.();
      }
    },
    ctx.signal,
  );
}
