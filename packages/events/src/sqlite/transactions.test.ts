import { expect, test } from "vitest";
import { loadDriver } from "./driver.js";
import { setDurability } from "./transactions.js";

test.each([
  ["full", [2, 1, 1]],
  ["normal", [1, 0, 1]],
] as const)(
  "%s asks a Mac's drive to flush where a power cut would break its promise",
  async (level, expected) => {
    const connection = (await loadDriver())(":memory:");
    setDurability(connection, level);
    const pragmas = ["synchronous", "fullfsync", "checkpoint_fullfsync"];
    expect(pragmas.flatMap((name) => connection.prepare(`PRAGMA ${name}`).get())).toEqual(expected);
    connection.close();
  },
);
