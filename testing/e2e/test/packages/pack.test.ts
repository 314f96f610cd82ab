import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { removeStaleOutput } from "../../../../tools/setup/stale-output.mjs";
import { newcomer } from "./newcomer.js";
import { pack } from "./pack-once.js";

test.each([[[]], [["routr"]], [["--wrong"]]])("packing %j lists the names that would work", async (args) => {
  expect(await pack(...args)).toMatchObject({
    exitCode: 1,
    stdout: "",
    stderr: expect.stringMatching(/The names are: .*router/),
  });
});

test("the command printed for a library installs it and its sibling in a project", async () => {
  const person = newcomer();
  const { stdout } = await pack("--out", join(person.top, "some tarballs"), "@correx/engine");
  await person.run("sh", ["-c", `${stdout} --omit=optional`]);
  const { stdout: dependencies } = await person.run("npm", ["pkg", "get", "dependencies"]);
  expect(Object.keys(JSON.parse(dependencies))).toEqual(["@correx/engine", "@correx/events"]);
});

test("what was compiled from a file that is gone is removed, and nothing else", () => {
  const { project } = newcomer();
  const compiled = (stem: string) => [".d.ts", ".js", ".js.map"].map((ending) => stem + ending);
  const kept = [...compiled("here"), "page.js", ...compiled("view")];
  const built = [...kept, ...compiled("gone")].map((file) => `dist/${file}`);
  for (const file of ["src/here.ts", "src/view.tsx", ...built]) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), "");
  }
  removeStaleOutput(project);
  expect(readdirSync(join(project, "dist")).sort()).toEqual(kept);
});
