import { defineConfig } from "rolldown";
import { licences } from "../../rolldown.shared.ts";

/**
 * Node takes about a millisecond to load a module, and `correx status` needs over 300. So what every command
 * loads is bundled. What only some need, or what has files or native code of its own, stays a dependency.
 */
const EXTERNAL = [
  /^@correx\/(dashboard|postgres|router|server|inference\/.*)$/,
  /^(@humanwhocodes\/momoa|@modelcontextprotocol|better-sqlite3|smol-toml|string-width)(\/|$)/,
];

/** Each chunk takes these modules and all that they import: one for `--help`, and one more to look at runs. */
const CHUNKS = [
  { name: "start", test: /src\/(parse-command-line|process-io|terminal\/channel)\.ts$/, priority: 1 },
  { name: "look", test: /(commands\/perform|open-runs|sqlite\/index)\.[jt]s$/ },
];

export default defineConfig({
  input: {
    main: "src/main.ts",
    "process-io": "src/process-io.ts",
    "demo/agent-program": "src/demo/agent-program.ts",
    // The release check reads the command's grammar from these two.
    "catalog/catalog": "src/catalog/catalog.ts",
    "exit-code": "src/exit-code.ts",
  },
  platform: "node",
  preserveEntrySignatures: "allow-extension",
  external: EXTERNAL,
  plugins: [licences],
  checks: { ineffectiveDynamicImport: false },
  output: {
    dir: "dist",
    cleanDir: true,
    comments: false,
    // One character beyond Latin-1 would double the memory that a chunk takes, and the time to scan it.
    charset: "ascii",
    sourcemap: true,
    codeSplitting: { groups: CHUNKS },
  },
});
