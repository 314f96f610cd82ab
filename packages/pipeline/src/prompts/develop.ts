import type { Brief } from "../core/contract/effects.js";
import type { RolePrompt } from "./compose.js";
import { fence } from "./fence.js";
import {
  HONEST_TESTS,
  LEARNED_FIELD,
  outlineSection,
  quoteChecks,
  STATUS_FIELDS,
  section,
  UNCOMMITTED,
  WORK_FORMAT,
} from "./sections.js";

const APPLIED = {
  saved: "The work that was saved from an earlier attempt is in the worktree, uncommitted. Go on from it.",
  revert: "The commit that this step undoes has been reverted in the worktree, uncommitted.",
};

/** Asks for one step's work. */
export function developPrompt({
  outline,
  checks,
  missing = [],
  applied,
  parkedFor,
}: Extract<Brief, { role: "develop" }>): RolePrompt {
  return {
    job: "Carry out one step of the task below, in this git worktree. A reviewer will read your changes.",
    sections: [
      outlineSection(outline),
      section(
        "Where this step stands",
        parkedFor && `It was set aside before, for this reason:\n${fence("reason", parkedFor)}`,
        applied && APPLIED[applied.change],
        Boolean(applied?.conflicts.length) &&
          `That conflicts with later commits in these files. Resolve each conflict so that those commits keep working, and leave no markers.\n${fence("conflicts", applied?.conflicts.join("\n") ?? "")}`,
      ),
      missing.length > 0 &&
        section(
          "Missing work",
          "These steps come before this one, but their work is not here. Do not do them. If this step cannot be done without them, report blocked.",
          fence("missing", missing.map(({ number, title, why }) => `${number}. ${title}: ${why}`).join("\n")),
        ),
      section(
        "Checks",
        ...quoteChecks(checks, ({ failedBefore }) =>
          failedBefore
            ? "This failed before any work. It must pass by the end of the task; mend it now if it belongs to this step:"
            : "Correx will run this, and it must pass:",
        ),
      ),
    ],
    done: [
      "This step is complete, in the repository's own style, with tests for what it changes. Other steps are left alone.",
      "You have run what shows that it works.",
      HONEST_TESTS,
      UNCOMMITTED,
    ],
    format: WORK_FORMAT,
    fields: [
      ...STATUS_FIELDS,
      "commit: with completed, the message for the whole step, in the style of the repository's log.",
      LEARNED_FIELD,
    ],
  };
}
