import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../support/folders.js";
import { gitMachine } from "./machine.js";

/** A folder on a disk that ignores case: macOS's own, or else an exFAT image, which takes root to mount. */
function caselessFolder() {
  const cwd = temporaryFolder();
  const disk = `${cwd}/disk`;
  mkdirSync(disk);
  if (existsSync(`${cwd}/DISK`)) return disk;
  const sh = (script: string) => execSync(script, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const device = sh("truncate -s 64M image && mkfs.exfat image >&2 && losetup --find --show image");
  onTestFinished(() => void sh(`umount disk; losetup --detach ${device}`));
  sh(`mount.exfat-fuse ${device} disk`);
  return disk;
}

test.each([
  ["the repository too", true],
  ["not the repository", false],
])(
  "a rename that changes only case is committed, where the worktree ignores case and %s",
  async (_, both) => {
    const disk = caselessFolder();
    const { sh, create, pipeline } = gitMachine(
      `git mv -f button.js Button.js
     mv parts p; mv p Parts; echo new > Parts/new.js`,
      both ? { root: disk } : {},
    );
    sh(
      "git init -q; mkdir parts; echo a > button.js; echo b > parts/list.js; git add .; git commit -qm Begin",
    );
    await create();

    expect(await pipeline(`${disk}/home`).drive("run")).toMatchObject({ status: "COMPLETED", warnings: [] });
    expect(sh("git ls-tree -r --name-only correx/run")).toBe("Button.js\nParts/list.js\nParts/new.js");
  },
);
