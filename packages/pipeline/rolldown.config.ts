import { cpSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "rolldown";
import { licences } from "../../rolldown.shared.ts";

const dir = "dist/sandbox";
const HELPERS = [
  "seccomp/x64/apply-seccomp",
  "seccomp/arm64/apply-seccomp",
  "java-proxy-agent/srt-proxy-agent.jar",
];

/** The library looks for its programs beside the bundle. */
const helpers: Plugin = {
  name: "helpers",
  writeBundle() {
    for (const file of HELPERS)
      cpSync(join("node_modules/@anthropic-ai/sandbox-runtime/vendor", file), join(dir, "vendor", file));
  },
};

// The sandbox's library runs on Node 20 but declares 22. As a dependency, it would stop an install that checks engines.
export default defineConfig({
  input: "src/sandbox/launcher.ts",
  platform: "node",
  plugins: [licences, helpers],
  output: { dir, comments: false, sourcemap: true },
});
