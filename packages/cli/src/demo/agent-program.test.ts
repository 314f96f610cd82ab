import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith } from "../../test/desk.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("it answers the request that CORREX_REQUEST names, as JSON on standard output", async () => {
  const folder = await folderWith({
    "request.json": '{ "role": "review", "step": { "number": 1 }, "notes": [] }',
  });
  vi.stubEnv("CORREX_REQUEST", join(folder, "request.json"));
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});

  await import("./agent-program.js");

  expect(JSON.parse(printed.mock.calls[0][0]).summary).toBe("Only the name has changed.");
});
