import { expect, test } from "vitest";
import { correxHome, userSettingsPath } from "./places.js";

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
