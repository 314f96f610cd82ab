import { expect, test } from "vitest";
import { correxHome, userSettingsPath, withoutLoosePassword } from "./places.js";

test.each([
  ["linux", {}, "/me/.local/state/correx"],
  ["linux", { XDG_STATE_HOME: "/state" }, "/state/correx"],
  ["linux", { XDG_STATE_HOME: "relative", CORREX_HOME: "" }, "/me/.local/state/correx"],
  ["darwin", {}, "/me/Library/Application Support/correx"],
  ["linux", { CORREX_HOME: "here" }, "/cwd/here"],
  ["linux", { CORREX_HOME: "~/runs" }, "/me/runs"],
])("on %s with %j the home is %s", (platform, env, home) => {
  expect(correxHome({ env: { HOME: "/me", ...env }, cwd: "/cwd" }, platform)).toBe(home);
});

test("the user's settings are in the platform's configuration folder", () => {
  expect(userSettingsPath({ HOME: "/me" }, "linux")).toBe("/me/.config/correx/correx.toml");
});

test.each([
  ["postgres://ada@db/work", { CORREX_DATABASE_URL: "postgres://ada@db/work?password=p%40ss" }],
  [
    "postgres://db:5432/work?user=ada",
    { CORREX_DATABASE_URL: "postgres://db:5432/work?user=ada&password=p%40ss" },
  ],
  ["postgres://ada:p%40ss@db/work", { CORREX_DATABASE_URL: "postgres://ada:p%40ss@db/work" }],
  [
    "postgres://ada:other@db/work",
    { CORREX_DATABASE_URL: "postgres://ada:other@db/work", PGPASSWORD: "p@ss" },
  ],
  ["", { CORREX_DATABASE_URL: "", PGPASSWORD: "p@ss" }],
])("with %j, PGPASSWORD stays only if it is not the database's", (url, expected) => {
  expect(withoutLoosePassword({ CORREX_DATABASE_URL: url, PGPASSWORD: "p@ss" })).toEqual(expected);
});
