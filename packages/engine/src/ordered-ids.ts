import type { IdSource } from "@correx/events";

const FIRST_COUNT = 0x1000;
const LAST_COUNT = 0xffff;

let last = { ms: -1, prefix: "", count: 0 };

/**
 * Version 7 UUIDs: the time, 58 random bits, and a count within the millisecond. So a step's events are neighbours
 * in a store's index of ids.
 */
export const orderedIds: IdSource = {
  next() {
    const ms = Date.now();
    if (ms !== last.ms || last.count > LAST_COUNT) {
      const time = ms.toString(16).padStart(12, "0");
      const prefix = `${time.slice(0, 8)}-${time.slice(8)}-7${crypto.randomUUID().slice(15, 32)}`;
      last = { ms, prefix, count: FIRST_COUNT };
    }
    return last.prefix + (last.count++).toString(16);
  },
};
