import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that is removed when the test ends, after whatever is started later has been stopped. */
export function temporaryFolder(prefix = join(tmpdir(), "correx-e2e-")) {
  const folder = realpathSync(mkdtempSync(prefix));
  // On Node 20 `rmSync` does not list a folder again when it retries, so one late file would fail it.
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Writes files under a folder, making the folders on the way. One that begins with `#!` can be run. */
export const writerIn = (folder: string) => (path: string, content: string) => {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
};
