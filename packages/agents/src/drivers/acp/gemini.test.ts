import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { newPlace } from "../../../test/stand-in.js";
import type { AgentRequest } from "../../index.js";
import { geminiFiles } from "./gemini.js";

test.each([
  ['{"/code": "TRUST_FOLDER"}', "TRUST_FOLDER"],
  ['{"/": "TRUST_FOLDER"}', "TRUST_FOLDER"],
  ['{"/code/other": "TRUST_PARENT"}', "TRUST_FOLDER"],
  ['{\n// mine\n"/code//app": /* yes */ "TRUST_FOLDER"}', "TRUST_FOLDER"],
  ['{"/code/app": "DO_NOT_TRUST", "/code": "TRUST_FOLDER"}', "DO_NOT_TRUST"],
  ['{"/code/ap": "TRUST_FOLDER", "/code/app/src": "TRUST_FOLDER", "/runs": "TRUST_FOLDER"}', undefined],
])("the list %j gives the worktree %s", async (list, level) => {
  const { root } = newPlace();
  writeFileSync(join(root, "list.json"), list);
  vi.stubEnv("GEMINI_CLI_TRUSTED_FOLDERS_PATH", join(root, "list.json"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const request = { cwd: "/runs/1", checkout: "/code/app", inputDir: root } as AgentRequest;
  const { env, remove } = await geminiFiles(request, () => {});
  onTestFinished(remove);
  expect(JSON.parse(readFileSync(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH ?? "", "utf8"))).toEqual({
    "/runs/1": level,
  });
});
