import type { EventStore, IdSource, SessionId } from "@correx/events";
import type { Ledger } from "./ledger.js";
import type { SeededRandom } from "./random.js";
import type { Timeline } from "./timeline.js";

/** What the processes of one trial share. */
export interface Machine {
  readonly sessionId: SessionId;
  readonly store: EventStore;
  readonly connect: (store: EventStore) => EventStore;
  readonly ids: IdSource;
  readonly timeline: Timeline;
  readonly ledger: Ledger;
  /** Chooses the order in which tasks end, when signals come, and which runners hand back. */
  readonly order: SeededRandom;
  /** The process that has each session's lock. */
  readonly lockHolders: Map<SessionId, number>;
  /** Has the run driven again if it was handed back, as a caller does who finds its lock free. */
  wakeRunner(): void;
  lastPid: number;
}
