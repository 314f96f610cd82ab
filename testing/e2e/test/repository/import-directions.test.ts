import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root, scratchCopy } from "./scratch-copy.js";

/** The table in docs/architecture.md: each package's folder, name, and the packages that its source may import. */
const rows = [
  ...readFileSync(join(root, "docs/architecture.md"), "utf8").matchAll(
    /^\| `((?:packages|testing)\/\w+)` +\| `@correx\/(\w+)` +\|[^|]+\|([^|]+)\|$/gm,
  ),
].map(([, folder = "", name = "", imports = ""]) => ({ folder, name, imports }));

const mayImport = ({ imports }: (typeof rows)[number], name: string) =>
  imports.includes("all but") ? name !== "testing" : new RegExp(`\\b${name}\\b`).test(imports);

async function refusedByLinter(files: Record<string, string>) {
  const copy = scratchCopy();
  for (const [file, text] of Object.entries(files)) copy.write(file, text);
  const { all } = await copy.run(".", "biome", "lint", "--reporter=github", "--max-diagnostics=none");
  return [...all.matchAll(/title=lint\/\w+\/(?:noRestrictedImports|noNodejsModules),file=([^,]+),/g)]
    .map(([, file = ""]) => file.replace(copy.path("/"), ""))
    .sort();
}

it("has the linter refuse every import that the architecture does not allow, and no other", async () => {
  expect(rows).toHaveLength(13);
  const pairs = rows.flatMap((from) =>
    rows
      .filter((to) => to !== from)
      .map((to) => ({ from, to, file: `${from.folder}/src/uses-${to.name}.ts` })),
  );
  const entry = ({ from, to }: (typeof pairs)[number]) =>
    (from.name === "dashboard" && { server: "server/client", control: "control/wording" }[to.name]) ||
    to.name;
  const refused = await refusedByLinter(
    Object.fromEntries(
      pairs.map((pair) => [pair.file, `export type { Thing } from "@correx/${entry(pair)}";\n`]),
    ),
  );
  expect(refused).toEqual(
    pairs
      .filter(({ from, to }) => !mayImport(from, to.name))
      .map(({ file }) => file)
      .sort(),
  );
});

it("has no package depend on one that it may not import", () => {
  for (const row of rows) {
    const { dependencies, peerDependencies } = JSON.parse(
      readFileSync(join(root, row.folder, "package.json"), "utf8"),
    );
    const siblings = Object.keys({ ...dependencies, ...peerDependencies }).flatMap(
      (name) => /^@correx\/(.+)/.exec(name)?.[1] ?? [],
    );
    expect(
      siblings.filter((name) => !mayImport(row, name)),
      row.name,
    ).toEqual([]);
  }
});

it("keeps Node's modules out of the pipeline's pure core and its handlers", async () => {
  const io = (name: string) => `export { thing } from "node:${name}";\n`;
  const refused = await refusedByLinter({
    "packages/pipeline/src/core/state/a.ts": io("fs"),
    "packages/pipeline/src/handlers/a.ts": io("child_process"),
    "packages/pipeline/src/run/a.ts": io("fs"),
  });
  expect(refused).toEqual(["packages/pipeline/src/core/state/a.ts", "packages/pipeline/src/handlers/a.ts"]);
});
