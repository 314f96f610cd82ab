import { expect, test } from "vitest";
import { A, take, tick } from "../src/conformance/conformance-case.js";
import { describeDrivers, openForTest, temporaryPath } from "./sqlite-drivers.js";
import { race, startProcess } from "./store-process.js";

describeDrivers((driver) => {
  const setUp = async () => {
    const path = temporaryPath();
    return {
      store: await openForTest(path, { driver }),
      start: (script: string) => startProcess(path, driver, script),
      race: (script: string) => race(path, driver, script),
    };
  };

  test("of 8 processes at one expectedSequence, one wins", async () => {
    const { store, race } = await setUp();
    const results = await race(`const store = await open();
      await ready();
      say(await store.append(tick(), { expectedSequence: 0 }).then(() => "won", (error) => error.code));`);
    expect(results.sort()).toEqual([...Array(7).fill("sequence_conflict"), "won"]);
    expect(await store.read(A)).toHaveLength(1);
  });

  test("8 processes lose no append, and a subscriber sees each once, in order", async () => {
    const { store, race } = await setUp();
    const heard = take(store.subscribe(), 200);
    const results = await race(`const store = await open();
      await ready();
      const stored = [];
      for (let n = 0; n < 25; n++) stored.push(...(await store.append(tick())));
      say(stored);`);
    const stored = results.flat().sort((a, b) => a.sequence - b.sequence);
    expect(await store.read(A)).toEqual(stored);
    expect(await heard).toEqual(stored);
  });

  test("8 processes open a new database at once", async () => {
    const results = await race(
      temporaryPath("new/log.db"),
      driver,
      `await ready();
      const store = await open();
      const [{ sequence }] = await store.append(tick());
      await store.close();
      say(sequence);`,
    );
    expect(results.sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("a write that the system refuses names the cause, and loses nothing", async () => {
    const path = temporaryPath();
    const script = `const store = await open();
      await store.append(tick());
      say(await store.append(tick({ text: "x".repeat(4e6) })).catch((error) => error.message));`;
    const child = startProcess(path, driver, script, "ulimit -f 1000");
    expect(await child.next()).toContain("full disk");
    await child.ended;
    expect(await (await openForTest(path, { driver })).read(A)).toHaveLength(1);
  });

  test("kill -9 keeps every acknowledged batch, and no part of another", async () => {
    const { store, start } = await setUp();
    const child = start(`const store = await open();
      for (;;) say((await store.append([tick(), tick(), tick()]))[2].sequence);`);
    while ((await child.next()) < 30);
    await child.kill();
    const { length } = await store.read(A);
    expect(length).toBeGreaterThanOrEqual(30);
    expect(length % 3).toBe(0);
  });

  test("a run lock survives its holder's own probes, and kill -9 releases it at once", async () => {
    const { store, start } = await setUp();
    const child = start(`await (await open()).runLock.acquire(id);
      const second = await open();
      say([await second.runLock.isHeld(id), await second.runLock.acquire(id)]);
      await second.close();
      await ready();`);
    expect(await child.next()).toEqual([true, null]);
    await child.next();
    expect([await store.runLock?.isHeld(A), await store.runLock?.acquire(A)]).toEqual([true, null]);
    await child.kill();
    expect(await store.runLock?.acquire(A)).toBeTruthy();
  });

  test("of 8 processes that want a run lock, one gets it", async () => {
    const results = await race(
      temporaryPath(),
      driver,
      `const store = await open();
      await ready();
      say((await store.runLock.acquire(id)) !== null);
      setInterval(() => {}, 1000);`,
    );
    expect(results.filter(Boolean)).toHaveLength(1);
  });

  test("another process that keeps asking never makes an acquire fail", async () => {
    const { store, start } = await setUp();
    const asker = start(`const store = await open();
      for (let last; ; await new Promise(setImmediate)) {
        const held = await store.runLock.isHeld(id);
        if (held && !last) say("held");
        last = held;
      }`);
    for (let round = 0; round < 50; round++) {
      const lease = await store.runLock?.acquire(A);
      expect(lease).toBeTruthy();
      if (round === 0) await asker.next();
      await lease?.release();
    }
  });

  test("a waiting subscriber keeps its process alive; a finished one, a lock or an open store does not", async () => {
    const { store, start } = await setUp();
    const child = start(`const store = await open();
      await store.runLock.acquire(id);
      const next = store.subscribe()[Symbol.asyncIterator]().next();
      setTimeout(() => say("waiting"), 100).unref();
      say((await next).value.sequence);`);
    await child.next();
    await store.append(tick(A));
    expect(await child.next()).toBe(1);
    expect(await child.ended).toEqual({ code: 0, stderr: "" });
  });
});
