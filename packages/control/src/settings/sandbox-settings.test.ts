import { expect, test } from "vitest";
import { userSettingsPath } from "../runs/places.js";
import { parseSettings } from "./parse-settings.js";
import { chooseSandbox } from "./sandbox-settings.js";

const env = { HOME: "/home/me" };
const choose = (text: string, flag?: boolean, file = "/project/correx.toml") =>
  chooseSandbox(parseSettings(text, file), flag, env);

test("the person's own settings turn it on and widen it with no warning, and an address stands for its host", () => {
  const text = 'notify = "ping"\n[sandbox]\nenabled = true\nallow_hosts = "https://Example.com/simple/"';
  expect(choose(text, undefined, userSettingsPath(env))).toEqual({
    sandbox: { allowHosts: ["example.com"], allowRead: [], allowWrite: [], env: [] },
    warnings: [],
  });
  expect(choose('[sandbox]\nallow_read = ["~"]')).toEqual({ sandbox: undefined, warnings: [] });
});

test.each([
  ["[sandbox]\nenabled = false", "cannot turn the sandbox off"],
  ['[sandbox]\nallow_read = ["~"]', 'widens the sandbox: allow_read = ["~"]'],
  ['notify = "./ping"', "runs outside the sandbox: ./ping"],
  ['[agents.claude]\ncommand = "claude /home/me/decoy"', "its command names: /home/me/decoy"],
  ['[roles]\ndefault = "cmd:./agent ../decoy"', "its command names: ../decoy"],
])("a repository's %j is told of", (text, warning) => {
  expect(choose(text, true)).toMatchObject({ sandbox: {}, warnings: [expect.stringContaining(warning)] });
});

test.each([
  ['allow_hosts = ["*"]', "must be a host"],
  ['allow_hosts = ["*.com"]', "must be a host"],
  ['allow_hosts = ["localhost"]', "needs a port"],
  ['allow_write = ["/"]', "must be one file or folder"],
  ['env = ["TOKEN=abc"]', "must be the name of a variable"],
])("%s is refused", (line, message) => {
  expect(() => choose(`[sandbox]\n${line}`)).toThrow(message);
});
