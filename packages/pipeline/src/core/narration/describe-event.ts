import type { StoredEvent } from "@correx/events";
import { plural } from "@correx/events/text";
import { payloadOf } from "../state/run-event.js";
import { clip } from "../text.js";

/** A router's `describe` for runs: one-line memories of what stage summaries leave out. Never a tool's output. */
export function describeEvent(event: StoredEvent): string | undefined {
  const payload = payloadOf(event);
  switch (payload.type) {
    case "RunCreated":
    case "correx.RunOpened":
      return `The run's task, on the branch ${payload.spec.branch}: ${clip(payload.spec.task, 400)}`;
    case "InvocationSucceeded": {
      if (payload.result.role !== "plan") return undefined;
      const { steps } = payload.result.value;
      return `The plan has ${plural(steps.length, "step")}: ${clip(steps.map(({ title }, index) => `${index + 1}. ${title}`).join(" "), 400)}`;
    }
    case "InvocationFailed": {
      const reset = payload.resetsAt ? ` It resets at ${payload.resetsAt}.` : "";
      return `A ${payload.role} call to ${clip(payload.agent, 60)} failed: ${payload.kind.replace("_", " ")}.${reset}`;
    }
    case "correx.CandidateOffered": {
      const { stuck, summary } = payload.candidate;
      return `Step ${payload.step} is ${stuck ? "stuck" : "ready to merge"}. ${clip(stuck?.reason ?? summary ?? "", 300)}`;
    }
    case "WaitStarted":
      if (payload.reason === undefined) return undefined;
      return `The run began to wait, until ${payload.until}. ${clip(payload.reason, 200)}`.trimEnd();
    case "StepAdded":
      return `A person added a step: ${clip(payload.title, 200)}`;
    case "correx.PlanApproved":
      return "A person approved the plan.";
    case "correx.PlanEdited": {
      const texts = payload.steps.map(({ number, title }) => `${number}. ${title}`);
      const removed = payload.removed.map((number) => `Step ${number} was removed.`);
      return `A person edited the plan. ${clip([...texts, ...removed].join(" "), 400)}`.trimEnd();
    }
    case "correx.StepRetried":
      return `A person put step ${payload.step} back in the plan. ${clip(payload.answer ?? "", 300)}`.trimEnd();
    case "correx.RunContinued":
      return `The run ${payload.by} continues this one.`;
    case "correx.RunLanded":
      return `The run's commits were landed on ${payload.baseName}.`;
    case "SkipRequested":
      return `A person skipped step ${payload.step}.`;
    case "AnswerGiven":
      return `A person answered the stuck step: ${clip(payload.text, 300)}`;
    case "SessionForked":
      return `This run was forked from ${payload.parentSessionId} at its event ${payload.atSequence}.`;
    default:
      return undefined;
  }
}
