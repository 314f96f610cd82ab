import { defineConfig } from "vitest/config";
import { server } from "../../vitest.shared.ts";

const suite = (name: string) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    server,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    globalSetup: ["packages", "install"].includes(name) ? "test/packages/pack-once.ts" : [],
  },
});

/** `command` needs only Node and git, so `npm test` runs it. `.ci/run` installs what the others need. */
export default defineConfig({
  test: {
    projects: [
      "command",
      "crashes",
      "git",
      "github",
      "repository",
      "packages",
      "install",
      "llama",
      "agents",
      "sandbox",
      "postgres",
      "browser",
      "terminal",
    ].map(suite),
  },
});
