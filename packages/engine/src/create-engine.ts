import { hostname } from "node:os";
import { systemClock } from "@correx/events";
import type { Engine, EngineOptions } from "./engine.js";
import { EngineError } from "./errors.js";
import { fork } from "./fork.js";
import { orderedIds } from "./ordered-ids.js";
import { processLock } from "./ownership.js";
import type { Parts } from "./parts.js";
import { replay } from "./replay.js";
import { run } from "./run.js";
import { stop } from "./stop.js";

/** Makes an engine on a store. It keeps nothing between calls, so any number of engines may share the store. */
export function createEngine(options: EngineOptions): Engine {
  if (typeof options?.store?.append !== "function") {
    throw new EngineError(
      "invalid_argument",
      "createEngine takes { store }, an EventStore. If it is a promise of one, await it.",
    );
  }
  const { store, clock = systemClock, ids = orderedIds, identity = {} } = options;
  const lock = options.lock ?? store.runLock ?? processLock(store);
  const { host = hostname(), pid = process.pid, actor } = identity;
  const parts: Parts = {
    store,
    lock,
    clock,
    ids,
    identity: { host, pid, ...(actor !== undefined && { actor }) },
  };
  return {
    // The loop needs no effect or context types: it only passes on what the workflow and the caller gave.
    run: ((...args: Parameters<Engine["run"]>) => run(parts, ...args)) as Engine["run"],
    async pause(sessionId, options) {
      const { status } = await stop(parts, sessionId, "PauseRequested", options);
      return status === "COMPLETED" || status === "FAILED" ? status : "PAUSED";
    },
    async cancel(sessionId, options) {
      const { status } = await stop(parts, sessionId, "CancelRequested", options);
      return status === "COMPLETED" ? status : "FAILED";
    },
    isRunning: (sessionId) => lock.isHeld(sessionId),
    replay: (sessionId, workflow) => replay(parts, sessionId, workflow),
    fork: (sessionId, options) => fork(parts, sessionId, options),
  };
}
