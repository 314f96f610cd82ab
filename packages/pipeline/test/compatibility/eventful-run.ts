import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newEvent, sessionId } from "@correx/events";
import { expect } from "vitest";
import type { Call, Reply } from "../whole-run.js";
import { type sampleMachine, sampleWork } from "./sample.js";

type Machine = ReturnType<typeof sampleMachine>;

export const EVENTFUL = {
  id: "eventful",
  task: "- [ ] Get stuck\n- [ ] Change nothing\n- [ ] Be skipped",
  setup: ['test -n "$IS_READY"'],
  pullRequest: true,
};

/** The agent of the eventful run. It misbehaves at its first calls in each role. */
export async function eventfulWork(call: Call, { calls, note }: Machine): Promise<Reply> {
  const { role, step, context } = call;
  if (call.runId === "continued" && role === "develop") {
    if (step?.title !== "Change nothing") call.write("draft.txt", `${step?.title}\n`);
    return { status: "completed", summary: "Done.", commit: { subject: step?.title } };
  }
  const nth = calls.filter((each) => each.runId === EVENTFUL.id && each.role === role).length;
  if (role === "resolve" && nth === 1) return { status: "completed", summary: "Left the markers in." };
  if (role === "resolve" && nth === 2) return { status: "blocked", summary: "Whose greeting stays?" };
  if (role === "review" && nth === 1) call.write("scribble.txt", "This is undone, with a notice.\n");
  if (role !== "develop" || step?.title === "Greet") return sampleWork(call);
  if (nth === 1) throw new Error("The driver broke.");
  if (nth === 2) return { failure: { kind: "crash", message: "The agent crashed." } };
  if (step?.title === "Change nothing") return { status: "completed", summary: "Nothing was needed." };
  context.onProgress({ conversation: "talk", usage: { inputTokens: 50, outputTokens: 5, costUsd: 0.005 } });
  const heard = new Promise<{ id: string }>((resolve) => context.onNote(resolve));
  await note("Be brief", { id: EVENTFUL.id });
  context.onNoteReceived((await heard).id);
  rmSync(join(call.cwd, "installed"));
  call.write("draft.txt", "Half done.\n");
  return { status: "blocked", summary: "This cannot be done." };
}

/** Takes the eventful run through all that the plain runs never meet. */
export async function driveEventfulRun({ pipeline, store, env, repository, note, git, run }: Machine) {
  const id = sessionId(EVENTFUL.id);
  await pipeline.skip(id, 3);
  await pipeline.add(id, "Greet");
  await store.append([
    newEvent(id, { type: "SteeringNoteWithdrawn", noteId: await note("Never mind", { id }) }),
    newEvent(id, { type: "ChatTurnRecorded", question: "Where are we?", answer: "At the start." }),
  ]);
  expect((await pipeline.drive(id)).reason).toContain("set-up");
  const reload = { setup: [...EVENTFUL.setup, "touch installed"] };
  Object.assign(env, { IS_READY: "yes", GH_IS_DOWN: "yes" });
  expect((await pipeline.drive(id, { budget: { maxCostUsd: 5 }, reload })).reason).toContain(
    "The driver broke.",
  );

  const stop = new AbortController();
  await pipeline.drive(id, {
    signal: stop.signal,
    onEvent: ({ payload }, view) =>
      payload.type === "EffectStarted" && view().stage === "step-4/commit" && stop.abort(),
  });
  writeFileSync(join(repository, ".git/hooks/pre-commit"), '#!/bin/sh\nrm "$0"\nexit 1\n', { mode: 0o755 });
  expect((await pipeline.drive(id)).question).toContain("Whose greeting stays?");
  expect((await pipeline.drive(id, { answer: "Both." })).status).toBe("COMPLETED");

  await pipeline.fork(id, { atSequence: 1, id: "cancelled-fork" });
  await pipeline.cancel("cancelled-fork");

  await pipeline.continue(id, { id: "continued", steps: [{ title: "Change nothing" }], approve: true });
  await pipeline.editPlan("continued", `${await pipeline.plan("continued")}- [ ] Change nothing\n`);
  await pipeline.retry("continued", 1, { answer: "Finish the draft." });
  await pipeline.add("continued", "Draft", { after: 0 });
  await pipeline.steer("continued", "Say so", { once: true });
  await pipeline.approve("continued");
  await pipeline.pause("continued", { afterStep: true });
  expect((await pipeline.drive("continued")).reason).toContain("as asked");
  expect((await pipeline.drive("continued")).status).toBe("COMPLETED");

  // The stopped runs need main where it is.
  git("branch", "side", "main");
  await run({ id: "landed", base: "side" });
  await pipeline.land("landed");
}
