import { cpSync, existsSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { temporaryFolder, writerIn } from "../support/folders.js";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));

/** Some of the repository's folders in a temporary place, with its settings and its installed dependencies. */
export function scratchCopy(...folders: string[]) {
  const copy = temporaryFolder();
  for (const file of [".gitignore", "biome.json", "package.json", "tsconfig.base.json", "vitest.shared.ts"]) {
    cpSync(join(root, file), join(copy, file));
  }
  for (const folder of folders) {
    const filter = (path: string) => !["node_modules", "coverage", ".turbo"].includes(basename(path));
    cpSync(join(root, folder), join(copy, folder), { recursive: true, filter });
  }
  for (const modules of [".", ...folders].map((folder) => join(folder, "node_modules"))) {
    if (existsSync(join(root, modules))) symlinkSync(join(root, modules), join(copy, modules));
  }
  return {
    path: (file: string) => join(copy, file),
    write: writerIn(copy),
    run: (folder: string, tool: string, ...args: string[]) =>
      execa(join(root, "node_modules/.bin", tool), args, {
        cwd: join(copy, folder),
        reject: false,
        all: true,
        env: { NO_COLOR: "1" },
      }),
  };
}
