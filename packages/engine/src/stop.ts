import { type EventPayload, newEvent, type SessionId } from "@correx/events";
import { appendSurely } from "./append.js";
import { childId, childStopped } from "./children.js";
import { checkWhole } from "./copy-mark.js";
import type { StopOptions } from "./engine.js";
import { type AbortCode, sessionNotFound } from "./errors.js";
import { Journal } from "./journal.js";
import { requestedStop, writeRequestedStop } from "./lifecycle.js";
import { awaitHandover, nap } from "./nap.js";
import { asOwner, LOCK_POLL_MS } from "./ownership.js";
import type { Parts } from "./parts.js";
import { childrenToStop, isFinal, isFinished, isStopped, type RunState } from "./run-state.js";
import { noReducer } from "./snapshot.js";
import { clip, codeOf } from "./thrown.js";

/** Asks a run to stop and sees to it that it does: `Engine.pause` and `Engine.cancel`. */
export async function stop(
  parts: Parts,
  sessionId: SessionId,
  type: "PauseRequested" | "CancelRequested",
  { reason, signal }: StopOptions = {},
  mayBeNew = false,
): Promise<RunState> {
  const { lock, clock, identity } = parts;
  const request: EventPayload = {
    type,
    ...(reason !== undefined && { reason: clip(reason) }),
    ...(identity.actor !== undefined && { actor: identity.actor }),
  };
  const isDone = type === "CancelRequested" ? isFinished : isStopped;
  const isPending = (run: RunState) =>
    (type === "CancelRequested" ? run.cancelRequest : run.pauseRequest) !== null;

  const journal = new Journal(parts, sessionId, noReducer);
  await journal.catchUp();
  if (journal.snapshot.sequence === 0 && !mayBeNew) throw sessionNotFound(sessionId);
  checkWhole(sessionId, journal.snapshot);
  if (isDone(journal.snapshot.run)) return journal.snapshot.run;

  // The first stop answers the request, even if someone resumes the run at once.
  let stopped: RunState | undefined;
  journal.listen(() => {
    if (isDone(journal.snapshot.run)) stopped ??= journal.snapshot.run;
  });
  try {
    while (!stopped) {
      const lease = await lock.acquire(sessionId);
      if (lease) {
        await asOwner(parts, journal, lease, async (writeClaim) => {
          await journal.commit((draft) => {
            if (stopped) return;
            writeClaim(draft);
            if (!isPending(draft.snapshot.run)) draft.add(request);
            writeRequestedStop(draft);
          });
          if (!stopped) await finishRequestedStop(parts, journal);
        });
      } else if (!stopped && isPending(journal.snapshot.run)) {
        signal?.throwIfAborted();
        await nap(journal, clock, LOCK_POLL_MS, signal);
        journal.halted.throwIfAborted();
      } else {
        await journal.catchUp();
        // With no expected sequence, so that a busy owner cannot keep the request out.
        if (!stopped) await appendSurely(parts, [newEvent(sessionId, request, parts)]);
        await journal.catchUp();
      }
    }
  } finally {
    journal.unwatch();
  }
  const { epoch } = stopped;
  await awaitHandover(clock, async () => {
    if (!(await lock.isHeld(sessionId))) return true;
    await journal.catchUp();
    return journal.snapshot.run.epoch > epoch;
  });
  return stopped;
}

/** For an owner that runs no handler: stops the children that hold up a pause or a cancel, and then acts on it. */
export async function finishRequestedStop<State>(parts: Parts, journal: Journal<State>): Promise<void> {
  for (;;) {
    const asked = requestedStop(journal.snapshot.run);
    if (!asked) return;
    await stopChildren(parts, journal, asked.code);
    await journal.commit(writeRequestedStop);
  }
}

/** Pauses or cancels the children that no handler has stopped, before their parent stops. */
export async function stopChildren<State>(
  parts: Parts,
  journal: Journal<State>,
  how: AbortCode,
): Promise<void> {
  const type = isFinal(how) ? "CancelRequested" : "PauseRequested";
  const options = { reason: `Its parent is stopping as ${how}.`, signal: journal.halted };
  for (const { name } of childrenToStop(journal.snapshot.run, how)) {
    // A child with no events is stopped too, so that an owner that was replaced cannot start it late.
    const run = await stop(parts, childId(journal.sessionId, name), type, options, true).catch((error) => {
      if (codeOf(error) !== "run_lost") throw error;
    });
    // Such an owner's claim got in between. The caller comes back for a child that has not stopped.
    if (!run) return;
    const { status, stopped } = run;
    await journal.commit((draft) =>
      draft.add(childStopped(name, status, status === "FAILED" ? stopped.code : undefined)),
    );
  }
}
