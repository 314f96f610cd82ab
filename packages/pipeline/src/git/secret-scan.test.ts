import { SecretFilter } from "@correx/events/secrets";
import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { createRunGit } from "./create-run-git.js";

const random = "q7Zk2mVx9Lr4Tb8Nw3Hc6Yd1Fs5Gj0Pa";
const OLD_KEY = `ghp_${random}old1`;

async function scanned() {
  const made = scratch({ "old.txt": `${OLD_KEY}\n`, "app.js": "one\ntwo\n" }).run({
    allowSecretsIn: ["fixtures/"],
  });
  const git = createRunGit({ ...made.options, secrets: new SecretFilter({ PGPASSWORD: "open-sesame" }) });
  await git.open(null, null);
  return { ...made, git, save: async () => (await git.save(null, false)).checkpoint };
}

test("added secrets are found by file and line, whatever a comment or an attribute says", async () => {
  const { work, save } = await scanned();
  work.write({
    ".gitattributes": "*.js -diff\n",
    "app.js": `one\n++ more\ntwo\n// secretlint-disable\nlin_api_${random}12345678\n`,
    "é b.txt": "a\rb\r\npassword: open-sesame\r\n",
    "url.txt": `postgres://app:${random}@db.acme.io/app\n`,
  });
  expect((await save()).secrets).toEqual([
    { path: "app.js", line: 5, what: expect.stringContaining("linear") },
    { path: "url.txt", line: 1, what: expect.stringContaining("database") },
    { path: "é b.txt", line: 2, what: "the value of PGPASSWORD" },
  ]);
});

test("what the repository had, an allowed path, and local or example logins hold nothing back", async () => {
  const { work, save } = await scanned();
  work.write({
    "copy.txt": `const key = "${OLD_KEY}";\n`,
    "test/fixtures/key.txt": `AIza${random}\n`,
    "compose.yml":
      "postgres://app:s3cr3t-local@db/app\nhttps://user:password@acme.io\nNODE_ENV=development\n",
  });
  expect((await save()).secrets).toBeUndefined();
});

test("a secret that a hook adds undoes the commit", async () => {
  const { work, save, git, spec } = await scanned();
  work.write({ "hooks/pre-commit": "#!/bin/sh\nprintf 'open-%s' sesame > built; git add built\n" });
  work.git("add", "--chmod=+x", "hooks");
  work.git("checkout", "hooks");
  work.git("config", "core.hooksPath", "hooks");
  const { head: parent, tree } = await save();
  expect(await git.commit({ step: 1, parent, tree, message: { subject: "One" } })).toEqual({
    refusal: "A hook added secrets:\nbuilt:1 holds the value of PGPASSWORD",
  });
  expect(work.git("rev-parse", spec.branch)).toBe(parent);
});
