import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../test/place.js";
import { openTeamDatabase, prepareHome } from "./open-database.js";

test("a home is made with the folders above it, for the owner alone, and may exist already", async () => {
  const home = join(await folderWith(), "state", "correx");
  await prepareHome(home);
  await prepareHome(home);
  expect((await stat(home)).mode & 0o777).toBe(0o700);
});

test.runIf(process.platform === "linux")(
  "a home that cannot be made is refused, and does not hang",
  async () => {
    await expect(prepareHome("/proc/correx/home")).rejects.toThrow(/cannot hold runs .* Set CORREX_HOME/);
  },
);

test("a missing @correx/postgres is named", async () => {
  const absent = () =>
    Promise.reject(Object.assign(new Error("Cannot find package"), { code: "ERR_MODULE_NOT_FOUND" }));
  await expect(openTeamDatabase("postgres://127.0.0.1/runs", "", {}, absent)).rejects.toThrow(
    "@correx/postgres is not installed",
  );
});
