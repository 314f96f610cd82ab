import { expect, it } from "vitest";
import { completed, wholeRun } from "../whole-run.js";

const CRLF = "one\r\ntwo\r\nthree\r\nfour\r\nfive\r\n";

function withLaterEolRule(...args: Parameters<typeof wholeRun>) {
  const world = wholeRun(args[0], { "old.txt": CRLF, "other.txt": CRLF });
  world.repo.sh("echo '* text eol=lf' > .gitattributes; git add .gitattributes; git commit -qm Rule");
  return world;
}

it("a file stored with CRLF under a later eol=lf is left alone, also by a rebase", async () => {
  const { run, repo, work, git } = withLaterEolRule(({ role }) => {
    if (role !== "develop") return undefined;
    // Git reads a file again only if it looks touched.
    work.sh("touch -t 203001010000 old.txt");
    repo.sh("echo > moved; git add moved; git commit -qm Moved");
    return undefined;
  });
  expect(await run({ task: "- [ ] One", checks: [{ run: "true" }] })).toMatchObject({
    status: "COMPLETED",
    commitCount: 1,
    warnings: [],
  });
  expect(git("diff", "--name-only", "main", "correx/run")).toBe("step-1.txt");
});

it.each([
  ["only the run", "echo > moved; git add moved", "one"],
  ["the base too", "printf 'ONE\\ntwo\\nthree\\nfour\\nfive\\n' > old.txt; git add old.txt", "ONE"],
])("such a file is rebased when %s edits it", async (_, edit, firstLine) => {
  const { run, repo, git, roles } = withLaterEolRule(({ role, write }) => {
    if (role !== "develop") return undefined;
    write("old.txt", CRLF.replace("five", "FIVE"));
    repo.sh(`${edit}; git commit -qm Moved`);
    return completed;
  });
  expect((await run({ task: "- [ ] One" })).status).toBe("COMPLETED");
  expect(roles()).not.toContain("resolve");
  expect(git("diff", "--name-only", "main", "correx/run")).toBe("old.txt");
  expect(git("show", "correx/run:old.txt")).toBe(`${firstLine}\ntwo\nthree\nfour\nFIVE`);
});

it("a key that locks before a commit or a rebase pauses the run with the cause, and a resume goes on", async () => {
  const { create, pipeline, repo, outside, root, git, roles } = wholeRun();
  outside.script(
    "signer",
    `cat >/dev/null; test -e ${root}/locked && { echo No passphrase >&2; exit 2; }
printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo a-signature`,
  );
  repo.sh(`git config commit.gpgSign true; git config gpg.program ${root}/signer`);
  await create({ task: "- [ ] One" });
  repo.sh("echo > moved; git add moved; git commit -qm Moved");
  const locked = { status: "PAUSED", reason: expect.stringMatching(/signing.*failed.*Unlock the key/) };
  outside.sh("touch locked");
  expect(await pipeline.drive("run")).toMatchObject({ ...locked, commitCount: 0, stepsParked: 0 });
  outside.sh("rm locked");
  const again = await pipeline.drive("run", {
    onEvent: ({ payload }) => payload.type === "CommitCreated" && outside.sh("touch locked"),
  });
  expect(again).toMatchObject({ ...locked, stage: "rebase" });
  outside.sh("rm locked");
  expect((await pipeline.drive("run")).status).toBe("COMPLETED");
  expect(git("cat-file", "commit", "correx/run")).toContain("a-signature");
  // The second review is of the rebased branch.
  expect(roles()).toEqual(["develop", "review", "review"]);
});
