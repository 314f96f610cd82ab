import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../test/place.js";
import { loadSettings } from "./settings.js";

test("the checkout's settings lie over the user's: tables merge, and a list replaces the one below", async () => {
  const root = await folderWith({
    "correx/correx.toml":
      'setup = ["a", "b"]\ncopy = [".env"]\nchecks = ["slow"]\n[limits]\nmax_cost = 5\nmax_time = "1h"',
    "repo/correx.toml": Buffer.from(
      '\ufeffsetup = ["c"]\r\nchecks = []\r\n[limits]\r\nmax_cost = 9',
      "utf16le",
    ),
  });

  expect(await loadSettings(join(root, "repo"), { XDG_CONFIG_HOME: root })).toMatchObject({
    files: [join(root, "repo/correx.toml"), join(root, "correx/correx.toml")],
    setup: ["c"],
    copy: [".env"],
    checks: [],
    budget: { maxCostUsd: 9, maxTimeMs: 3_600_000 },
  });
});
