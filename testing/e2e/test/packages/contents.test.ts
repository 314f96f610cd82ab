import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { publint } from "publint";
import { describe, expect, inject, test } from "vitest";
import { root } from "../../../../tools/setup/install.mjs";
import { publicPackages, tarballName } from "../../../../tools/setup/packages.mjs";
import { newcomer } from "./newcomer.js";

describe.each(publicPackages())("the tarball of $name", (packed) => {
  const tarball = join(inject("packed").folder, tarballName(packed));

  test("has a licence, a README and source maps, and nothing that a user has no use for", async () => {
    const { project, run } = newcomer();
    await run("tar", ["-xzf", tarball, "--strip-components=1"]);
    const read = (file: string) => readFileSync(join(project, file), "utf8");
    const files = readdirSync(project, { recursive: true, encoding: "utf8" }).filter((file) =>
      statSync(join(project, file)).isFile(),
    );

    expect(read("LICENSE")).toBe(readFileSync(join(root, "LICENSE"), "utf8"));
    expect(read("README.md")).toContain(`# ${packed.manifest.name}`);
    expect(JSON.parse(read("package.json"))).toMatchObject({
      license: "MIT",
      type: "module",
      engines: JSON.parse(readFileSync(join(root, "package.json"), "utf8")).engines,
      description: expect.any(String),
      keywords: expect.arrayContaining(["correx"]),
    });
    expect(read("package.json")).not.toMatch(/"(workspace|catalog|file|link):/);
    expect(Object.keys(packed.manifest.exports).join()).not.toContain("*");

    const expected = /^(LICENSE|README\.md|package\.json|bin\/.*|dist\/.*)$/;
    expect(files.filter((file) => !expected.test(file) || /\.test\.|\.tsbuildinfo$/.test(file))).toEqual([]);
    expect(files.filter((file) => read(file).includes(root))).toEqual([]);

    // dist/page is for browsers, and a module that only re-exports has nothing to map.
    const modules = files
      .filter((file) => /^dist\/(?!page\/).*\.js$/.test(file))
      .filter((file) => /\b(function|class|const|=>)/.test(read(file)) && !file.includes("rolldown-runtime"));
    expect(modules).not.toEqual([]);
    for (const file of modules) {
      const { sources, sourcesContent } = JSON.parse(read(`${file}.map`));
      const gone = sources.filter((source: string) => !existsSync(join(packed.folder, file, "..", source)));
      expect(gone, `the sources of ${file} that no longer exist`).toEqual([]);
      expect(sourcesContent, `the sources in the map of ${file}`).toHaveLength(sources.length);
    }
  });

  test("passes publint", async () => {
    const bytes = new Uint8Array(readFileSync(tarball)).buffer;
    expect((await publint({ pack: { tarball: bytes }, level: "warning" })).messages).toEqual([]);
  });

  // The command exports nothing.
  if (packed.manifest.bin) return;

  test("has types that resolve in Node, in bundlers and with `module: commonjs`", async () => {
    const args = [tarball, "--ignore-rules=cjs-resolves-to-esm", "--no-definitely-typed", "--format=ascii"];
    const { exitCode, all } = await execa("attw", args, { preferLocal: true, reject: false, all: true });
    expect(exitCode, all).toBe(0);
    // It also exits 0 for a package with no types.
    expect(all).not.toContain("does not contain types");
  });
});
