import { expect, test } from "vitest";
import { person } from "../../test/person.js";
import { examine } from "./examine.js";
import { ignoredEnvFiles } from "./git-command.js";

test("a sound set-up has no fault, and a bad setting or a store that does not open is one", async () => {
  const { repo, runs, write } = await person();
  const faults = async (open: () => Promise<typeof runs>) =>
    (await examine(repo, runs, open)).filter(({ level }) => level === "fault");
  expect(await faults(async () => runs)).toEqual([]);

  await write("correx.toml", "parallel = 65");
  expect(await faults(() => Promise.reject(new Error("The disk is gone.")))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ subject: "settings", text: expect.stringMatching(/parallel.*from 1 to 64/) }),
      expect.objectContaining({ subject: "store", text: "The disk is gone." }),
    ]),
  );
});

test("only the .env files that git ignores are suggested for copying", async () => {
  const { repo, env, write } = await person();
  for (const name of [".env", ".env.example", "secret.txt"]) await write(name, "");
  await write(".gitignore", ".env\nsecret.txt\n");
  expect(await ignoredEnvFiles(repo, env)).toEqual([".env"]);
});
