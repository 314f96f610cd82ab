import type { SessionId } from "./ids.js";

/** Gives each session one owner at a time. A holder's crash releases it. */
export interface RunLock {
  /** Takes the lock, or resolves to null if a live holder has it. */
  acquire(sessionId: SessionId): Promise<RunLease | null>;
  /** Whether a live holder has it now. Asking never makes an `acquire` fail. */
  isHeld(sessionId: SessionId): Promise<boolean>;
}

/** A held lock. */
export interface RunLease {
  /** Aborts if the lock is lost while its holder lives, as when a connection drops. */
  readonly lost?: AbortSignal;
  release(): Promise<void>;
}

/** A lock for a store that only this process can see. */
export function createMemoryRunLock(): RunLock {
  const leases = new Map<string, RunLease>();
  return {
    async acquire(sessionId) {
      if (leases.has(sessionId)) return null;
      const lease: RunLease = {
        async release() {
          if (leases.get(sessionId) === lease) leases.delete(sessionId);
        },
      };
      leases.set(sessionId, lease);
      return lease;
    },
    isHeld: async (sessionId) => leases.has(sessionId),
  };
}
