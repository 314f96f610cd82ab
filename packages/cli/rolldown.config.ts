import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "rolldown";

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
  { name: "look", test: /(commands\/perform|open-runs|sqlite\/index|git\/preflight)\.[jt]s$/ },
];

/** Writes the licence of each library that is in the bundle beside it. */
const licences: Plugin = {
  name: "licences",
  generateBundle(_, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    const folders = new Set(
      modules.flatMap((id) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []),
    );
    const notices = [...folders].sort().map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      if (file === undefined) this.error(`${folder} has no licence file, so it cannot be bundled.`);
      return `# ${folder.split("/node_modules/").at(-1)}\n\n${readFileSync(join(folder, file), "utf8")}`;
    });
    this.emitFile({ type: "asset", fileName: "LICENSES.txt", source: notices.join("\n\n") });
  },
};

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
    sourcemap: true,
    codeSplitting: { groups: CHUNKS },
  },
});
