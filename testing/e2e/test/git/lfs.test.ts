import { expect, test } from "vitest";
import { gitMachine } from "./machine.js";

test("the remote has the content of a Git LFS file that a queued run adds", async () => {
  const { root, sh, create, pipeline } = gitMachine("echo 'The real content.' > model.bin");
  sh(`git init -q; git lfs install --skip-repo; git lfs track '*.bin'; git add .; git commit -qm Begin
    git init -q --bare ../remote.git; git remote add origin file://${root}/remote.git; git push -qu origin main`);
  await create({ queue: true, checks: [{ run: "test ! -e model.bin || grep -q real model.bin" }] });

  const worker = await pipeline(`${root}/worker`).worker([`file://${root}/remote.git`]);
  expect(await worker.drive("run", { handBack: { waitsOverMs: 30_000 } })).toEqual({ status: "COMPLETED" });

  sh(`rm -rf ../worker; git clone -q -b correx/run file://${root}/remote.git ../fresh`);
  expect(sh("git -C ../fresh show HEAD:model.bin")).toContain("git-lfs.github.com/spec");
  expect(sh("cat ../fresh/model.bin")).toBe("The real content.");
  expect((await pipeline().view("run")).warnings).toEqual([]);
});
