import type { StoredEvent } from "@correx/events";
import { formatDuration, plural } from "@correx/events/text";
import type { InvocationFailedEvent } from "../contract/agent-events.js";
import type { CallAgent, PipelineEffect } from "../contract/effects.js";
import type { ReviewResult, RoleResult } from "../contract/results.js";
import type { CheckFinishedEvent } from "../contract/worktree-events.js";
import { isSerial, NO_ROOM } from "../parallel/active.js";
import { payloadOf } from "../state/run-event.js";
import { clip, lastLines, shortHash } from "../text.js";
import type { RunView } from "../view-types.js";

const MAX_QUOTE = 200;

const FAILURES: Readonly<Record<InvocationFailedEvent["kind"], string>> = {
  missing: "cannot be started",
  auth: "was refused a login",
  usage_limit: "has reached its usage limit",
  server: "met a server error",
  context_overflow: "ran out of context",
  denied: "was denied its edits",
  budget: "reached the cost budget",
  idle: "went silent",
  timeout: "ran out of time",
  crash: "crashed",
  invalid_result: "gave no valid result",
};

/** One plain sentence for an event that a person wants to see as a run goes. `view` is the run just after it. */
export function progressLine(event: StoredEvent, view: RunView): string | undefined {
  const payload = payloadOf(event);
  switch (payload.type) {
    case "EffectStarted":
      return starting(payload.effect, view);
    case "InvocationSucceeded":
      return answered(payload.result, view);
    case "InvocationFailed":
      return `${clip(payload.agent, 40)} ${FAILURES[payload.kind]}: ${clip(payload.message, 300)}`;
    case "CheckFinished":
      return checked(payload, view);
    case "correx.CheckProbed":
      return payload.passed ? "It still passes there." : "It fails there too.";
    case "WorktreeOpened":
      return payload.warnings.length > 0 ? `Warning: ${clip(payload.warnings.join(" "), 600)}` : undefined;
    case "correx.CleanCheckFinished":
      return payload.failure
        ? `\`${clip(payload.failure.command, MAX_QUOTE)}\` failed on a clean checkout: ${lastLines(payload.failure.output)}`
        : "The checks passed on a clean checkout.";
    case "correx.NoticeGiven":
      // A pause is reported with its reason.
      return payload.level === "pause"
        ? undefined
        : `${payload.level === "warning" ? "Warning: " : ""}${clip(payload.text, 600)}`;
    case "correx.SettingsReloaded":
      return `Read the settings again. Changed: ${payload.changed.join(", ") || "nothing"}.`;
    case "SetupCompleted":
      return payload.services && "Set-up left processes running. They are ended when the run stops.";
    case "correx.SetupFilesLost":
      return `Copied or set-up files were removed: ${clip(payload.paths.join(", "), MAX_QUOTE)}`;
    case "SetupFailed":
      return `Set-up failed: ${lastLines(payload.output)}`;
    case "SteeringNoteAdded":
      return `Note queued: "${clip(payload.original ?? payload.content, MAX_QUOTE)}"`;
    case "NoteDelivered":
      return `The agent took the note ${quoteNote(view, payload.noteId)} in mid-call.`;
    case "SteeringNoteWithdrawn":
      return `Note withdrawn: ${quoteNote(view, payload.noteId)}`;
    case "CommitCreated":
      if (view.head !== payload.commit) return "A git hook changed the files, so they are verified again.";
      return `Committed ${shortHash(payload.commit)} ${clip(payload.subject, MAX_QUOTE)}`;
    case "CommitRejected":
      return `A git hook refused the commit: ${lastLines(payload.output)}`;
    case "StepUnchanged":
      return `Step ${payload.step} needed no change, so there is no commit.`;
    case "StepParked": {
      const kept = payload.ref ? ` Its work is at ${payload.ref}.` : "";
      return payload.cause === "stuck"
        ? `Parked step ${payload.step}. ${clip(payload.reason, 400)}${kept}`
        : `Skipped step ${payload.step}.${kept}`;
    }
    case "StepAdded":
      return `Step ${view.stepCount} added: ${clip(payload.title, MAX_QUOTE)}`;
    case "correx.PlanApproved":
      return "The plan is approved.";
    case "correx.PlanEdited": {
      const undo = payload.steps.find(({ undoes }) => undoes !== undefined);
      return undo ? `Step ${undo.number} added, to undo step ${undo.undoes}.` : "The plan was edited.";
    }
    case "correx.StepRetried":
      return `Step ${payload.step} is back in the plan${payload.answer === undefined ? "" : ", with an answer"}.`;
    case "correx.PauseScheduled":
      return "The run will pause when the current step is settled.";
    case "correx.ChangeApplied": {
      const { conflicts } = payload;
      const trouble =
        conflicts.length > 0 ? `, with conflicts in ${clip(conflicts.join(", "), MAX_QUOTE)}` : "";
      const merged = mergingStep(view);
      if (merged) return trouble === "" ? undefined : `Applied step ${merged} to the branch${trouble}.`;
      const undoes = view.steps.find(({ number, ref }) => number === view.step && ref === null)?.undoes;
      return `${undoes ? `Reverted step ${undoes}` : `Took up the saved work of step ${view.step}`}${trouble}.`;
    }
    case "correx.MarkersFound":
      return payload.files.length > 0
        ? `Conflicts remain in ${clip(payload.files.join(", "), MAX_QUOTE)}.`
        : undefined;
    case "correx.RunLanded":
      return `Landed on ${payload.baseName}.`;
    case "BaseFetched":
      if (payload.warning) return `Warning: ${clip(payload.warning, 600)}`;
      return payload.commits.length > 0
        ? `${view.baseName} has moved; rebasing ${plural(payload.commits.length, "commit")}.`
        : undefined;
    case "CommitsReplayed":
      return payload.conflict
        ? `Conflict in ${clip(payload.conflict.files.join(", "), MAX_QUOTE)}.`
        : undefined;
    case "ConflictUnresolved":
      return `Conflicts remain in ${clip(payload.files.join(", "), MAX_QUOTE)}.`;
    case "correx.StepProgressed":
      return payload.summary && `[${payload.step}] ${payload.summary}`;
    case "correx.QueueMoved":
      if (payload.back)
        return `Step ${payload.step} cannot be committed as merged. It goes back, and the queue goes on.`;
      return `Taking step ${payload.step} from the merge queue.`;
    case "WaitStarted":
      if (payload.reason === undefined) return undefined;
      return `${clip(payload.reason, MAX_QUOTE)}; waiting ${formatDuration(Date.parse(payload.until) - Date.parse(event.metadata.timestamp))}.`;
    case "correx.WaitLifted":
      return "Trying again now, as asked.";
    case "correx.MachineSlept":
      return `The machine slept for ${formatDuration(payload.ms)}, which does not count as work.`;
    case "EffectInterrupted":
      return payload.cause === "crash" ? "The last runner died in mid-work; going on from there." : undefined;
    case "BranchPushed":
      return `Pushed ${view.branch}.`;
    case "PullRequestOpened":
      return `Opened ${clip(payload.url, 500)}`;
    case "PublishFailed":
      return clip(payload.message, 1000);
    default:
      return undefined;
  }
}

function starting(effect: PipelineEffect, view: RunView): string | undefined {
  switch (effect.type) {
    case "CallAgent":
      return calling(effect, view);
    case "ProbeCheck":
      return `Running \`${clip(view.checks[effect.index] ?? "", MAX_QUOTE)}\` on ${shortHash(effect.checkpoint.head)}, where it passed, to see if the cause is outside the code.`;
    case "RunSetup":
      return effect.copy ? "Copying files and setting up again." : "Running the set-up commands.";
    case "CheckCleanly":
      return "Running the checks on a clean checkout.";
    case "RunCheck":
      return `Running \`${clip(view.checks[effect.index] ?? "", MAX_QUOTE)}\`${view.stage === "prepare" ? " before any work" : asMerged(view)}.`;
    default:
      return undefined;
  }
}

function calling({ agent, brief, step, previousAttempt, earlierSummary }: CallAgent, view: RunView): string {
  const who = clip(agent, 40);
  const again = previousAttempt || earlierSummary ? " again" : "";
  switch (brief.role) {
    case "plan":
      return `${who} is planning${again}.`;
    case "develop":
      return `${who} is working${again} on step ${step?.number} of ${view.stepCount}: ${clip(step?.title ?? "", MAX_QUOTE)}`;
    case "review":
      return `${who} is reviewing ${step ? `step ${step.number}` : "the whole branch"}${again}.`;
    case "fix":
      return `${who} is fixing ${plural(brief.problems.length, "problem")}${again}.`;
    case "commit":
      return `${who} is writing the commit message${again}.`;
    case "resolve":
      return `${who} is resolving the conflict${again}.`;
  }
}

function answered(result: RoleResult, view: RunView): string | undefined {
  switch (result.role) {
    case "commit":
      return undefined;
    case "plan":
      return `Planned ${plural(result.value.steps.length, "step")}: ${clip(result.value.summary, MAX_QUOTE)}${isSerial(view.parallel, result.value.steps) ? ` ${NO_ROOM}` : ""}`;
    case "review":
      return reviewed(result.value, view);
    default: {
      const label = { completed: "Done", partial: "Partly done", blocked: "Blocked" }[result.value.status];
      return `${label}: ${clip(result.value.summary, MAX_QUOTE)}`;
    }
  }
}

function reviewed({ summary, issues, notes }: ReviewResult, view: RunView): string {
  const step = view.active?.find(({ slot }) => slot === 0)?.step ?? view.step;
  const live = notes.flatMap((found) => {
    const note = view.notes.find(({ id, state }) => id === found.id && state !== "withdrawn");
    return note ? [{ ...found, due: step === null || note.step === step }] : [];
  });
  const unmet = live.filter(({ verdict, due }) => verdict === "violated" || (verdict === "pending" && due));
  const objections = [
    ...unmet.map(
      ({ id, evidence }) => `The note ${quoteNote(view, id)} is not followed: ${clip(evidence, MAX_QUOTE)}`,
    ),
    ...issues
      .filter(({ severity }) => severity === "blocking")
      .map(({ description }) => clip(description, MAX_QUOTE)),
  ];
  if (objections.length > 0)
    return `Commit held back. ${objections[0]}${objections.length > 1 ? ` (and ${objections.length - 1} more)` : ""}`;
  const followed = live.filter(({ verdict }) => verdict === "followed").length;
  return `Approved${followed > 0 ? `, with ${plural(followed, "note")} followed` : ""}: ${clip(summary, MAX_QUOTE)}`;
}

function checked({ index, outcome, output }: CheckFinishedEvent, view: RunView): string {
  const command = `\`${clip(view.checks[index] ?? "", MAX_QUOTE)}\``;
  if (outcome === "passed") return `${command} passed${asMerged(view)}.`;
  if (outcome === "unstartable") return `${command} cannot start: ${lastLines(output)}`;
  const verb = outcome === "timeout" ? "timed out" : "failed";
  return view.stage === "prepare" && view.redChecks?.includes(view.checks[index] ?? "")
    ? `${command} ${verb} before any work. It must pass before the run completes.`
    : `${command} ${verb}${asMerged(view)}.`;
}

/** The step that the merge queue has taken. */
function mergingStep({ parallel = 1, savedMs, active }: RunView): number | undefined {
  return parallel > 1 || savedMs ? active?.find(({ slot }) => slot === 0)?.step : undefined;
}

function asMerged(view: RunView): string {
  const step = mergingStep(view);
  return step === undefined ? "" : ` with step ${step} merged`;
}

function quoteNote({ notes }: RunView, id: string): string {
  return `"${clip(notes.find((note) => note.id === id)?.text ?? id, 60)}"`;
}
