import { expect, test } from "vitest";
import { parseSettings } from "../settings/parse-settings.js";
import { providerOf } from "./chat-models.js";

const provider = (env: Record<string, string>, more = "") => {
  const { models = [] } = parseSettings(
    `[[models]]\nprovider = "anthropic"\nmodel = "m"\n${more}`,
    "/correx.toml",
  );
  return Promise.all(models.map((model) => providerOf(model, env)));
};

test("Anthropic's key is asked for in a variable that Claude Code does not read, and the usual one still works", async () => {
  await expect(provider({})).rejects.toThrow("needs a key in CORREX_ANTHROPIC_API_KEY");
  expect(await provider({ CORREX_ANTHROPIC_API_KEY: "key" })).toHaveLength(1);
  expect(await provider({ ANTHROPIC_API_KEY: "key" })).toHaveLength(1);
  const elsewhere = 'base_url = "http://127.0.0.1:1"\napi_key_env = "CORREX_ANTHROPIC_API_KEY"';
  await expect(provider({ ANTHROPIC_API_KEY: "key" }, elsewhere)).rejects.toThrow("needs a key");
});
