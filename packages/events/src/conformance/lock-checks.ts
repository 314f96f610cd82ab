import assert from "node:assert/strict";
import { sessionId } from "../ids.js";
import type { RunLock } from "../run-lock.js";
import type { Checks, Open } from "./conformance-case.js";
import { A, B } from "./conformance-case.js";

async function openLock(open: Open): Promise<RunLock> {
  const { runLock } = await open();
  assert.ok(runLock, "The store has no runLock. Pass { runLock: false } if it is not meant to.");
  return runLock;
}

async function checkOneHolder(first: RunLock, second: RunLock): Promise<void> {
  for (const id of [A, sessionId("../A/'😀")]) {
    assert.equal(await second.isHeld(id), false);
    const leases = await Promise.all([first.acquire(id), second.acquire(id), first.acquire(id)]);
    const [lease, ...others] = leases.filter((candidate) => candidate !== null);
    assert.ok(lease && others.length === 0);
    assert.deepEqual(
      [await first.isHeld(id), await second.isHeld(id), await second.isHeld(B)],
      [true, true, false],
    );
    await lease.release();
    assert.ok(await second.acquire(id));
    await lease.release();
    assert.equal(await first.isHeld(id), true, "Releasing an old lease again must not free the new one.");
  }
}

/** The run lock within one store. */
export const lockChecks: Checks = {
  async "a run lock has one holder at a time"(open) {
    const lock = await openLock(open);
    await checkOneHolder(lock, lock);
  },
};

/** The run lock across stores. */
export const sharedLockChecks: Checks = {
  async "a run lock has one holder across stores"(open) {
    await checkOneHolder(await openLock(open), await openLock(open));
  },

  async "asking about a run lock never makes an acquire fail"(open) {
    const [taker, asker] = [await openLock(open), await openLock(open)];
    for (let round = 0; round < 20; round++) {
      const [, lease] = await Promise.all([asker.isHeld(A), taker.acquire(A), asker.isHeld(A)]);
      assert.ok(lease);
      await lease.release();
    }
  },

  async "closing a store releases its run locks"(open) {
    const store = await open();
    const lease = await store.runLock?.acquire(A);
    assert.ok(lease);
    await store.close();
    assert.ok(await (await openLock(open)).acquire(A));
    await lease.release();
  },
};
