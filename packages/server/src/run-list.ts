import { setTimeout } from "node:timers/promises";
import type { EventStore } from "@correx/events";
import type { Router } from "@correx/router";
import type { RunSummary } from "./protocol/runs.js";
import { toSummary } from "./to-protocol.js";

const POLL_MS = 500;

type List = () => Promise<readonly RunSummary[]>;

/** Lists a store's sessions but for children, newest first, and folds only those that have changed. */
export function sessionLister(store: EventStore, router: Router): List {
  let known = new Map<string, RunSummary>();
  return async () => {
    const fresh = new Map<string, RunSummary>();
    const sessions = await store.listSessions();
    const ids = new Set<string>(sessions.map(({ sessionId }) => sessionId));
    for (const session of sessions.toReversed()) {
      // A child is named `<parent>/<name>`. An application's own ids may have slashes too.
      if (ids.has(session.sessionId.replace(/\/[^/]*$|^[^/]*$/, ""))) continue;
      const key = JSON.stringify(session);
      fresh.set(key, known.get(key) ?? toSummary(session, await router.getState(session.sessionId)));
    }
    known = fresh;
    return [...fresh.values()];
  };
}

/**
 * Follows a list as JSON. It is polled, as a workflow's own may change with no event; however many
 * follow it, it is read once an interval.
 */
export function listFollower(list: List): (signal: AbortSignal) => AsyncGenerator<string> {
  let shared: Promise<string> | undefined;
  const read = (): Promise<string> => {
    shared ??= list()
      .then((runs) => JSON.stringify(runs))
      .finally(() => {
        void setTimeout(POLL_MS - 50, undefined, { ref: false }).then(() => {
          shared = undefined;
        });
      });
    return shared;
  };
  return async function* (signal) {
    for (let last = ""; !signal.aborted; await setTimeout(POLL_MS, undefined, { signal }).catch(() => {})) {
      const json = await read();
      if (json !== last) yield json;
      last = json;
    }
  };
}
