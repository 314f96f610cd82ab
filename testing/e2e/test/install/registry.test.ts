import { cpSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root } from "../../../../tools/setup/install.mjs";
import { publicPackages } from "../../../../tools/setup/packages.mjs";
import { createNewcomer, newcomer, node24, OWN_NODE } from "../packages/newcomer.js";
import { codeBlocks, projectOf } from "../packages/project.js";
import { builtCopy } from "./built-copy.js";
import { startRegistry } from "./local-registry.js";
import { installedUnder, tryCommand } from "./try-command.js";

const maintainer = createNewcomer(node24());
let registry: Awaited<ReturnType<typeof startRegistry>>;

/** Versions and publishes a copy of the workspace with the scripts that the release workflow runs. */
beforeAll(async () => {
  registry = await startRegistry(join(maintainer.top, "registry"));
  writeFileSync(join(maintainer.home, ".npmrc"), registry.npmrc);
  const cwd = await builtCopy(maintainer);
  // Only these could outrank the settings below. Beyond that, this HOME has a token for no other registry.
  expect(readdirSync(cwd)).not.toContain(".npmrc");
  for (const { manifest } of publicPackages())
    expect(JSON.stringify(manifest.publishConfig ?? {})).not.toContain("registry");
  const env = {
    npm_config_registry: registry.url,
    npm_config_prefer_offline: "false",
    npm_config_cache: join(maintainer.home, "cache"),
    GITHUB_SERVER_URL: "https://git.example.invalid",
    GITHUB_REPOSITORY: "owner/correx",
    CI: "true",
  };
  await maintainer.run("npm", ["run", "release:version"], { cwd, env });
  await maintainer.run("npm", ["run", "release"], { cwd, env });
}, 600_000);

afterAll(async () => {
  registry?.close();
  await maintainer.remove();
});

function customer(nodeBin?: string) {
  const person = newcomer(nodeBin);
  writeFileSync(join(person.home, ".npmrc"), registry.npmrc);
  // npm's cache outlives this registry, and a later one may get its port.
  person.env.npm_config_prefer_offline = "false";
  return person;
}

async function published(name: string) {
  const { versions } = await (await fetch(registry.url + name)).json();
  return Object.values(versions ?? {})[0] as { version: string };
}

test("every package is published with its repository, and none takes a major version unasked", async () => {
  const changesets = join(root, ".changeset");
  const asked = readdirSync(changesets).map((file) => readFileSync(join(changesets, file), "utf8"));
  for (const { manifest, folder } of publicPackages()) {
    const found = await published(manifest.name);
    expect(found).toMatchObject({
      repository: {
        url: "git+https://git.example.invalid/owner/correx.git",
        directory: relative(root, folder),
      },
    });
    expect(found.version, `${manifest.name} needs a changeset`).not.toBe("0.0.0");
    const step = asked.join().includes(`"${manifest.name}": major`) ? 1 : 0;
    expect(Number.parseInt(found.version, 10), manifest.name).toBe(
      Number.parseInt(manifest.version, 10) + step,
    );
  }
});

test("the command installs with npm on Node 24, without PostgreSQL's or React DOM's packages", async () => {
  const { run, prefix, nodeBin } = customer();
  await run("npm", ["install", "--global", "--ignore-scripts", "@correx/cli"]);
  const unwanted = /^(pg|pg-boss|react-dom|@correx\/(postgres|testing))$/;
  expect(installedUnder(prefix)).toContain("@correx/dashboard");
  expect(installedUnder(prefix).filter((name) => unwanted.test(name))).toEqual([]);
  const helper = `@correx/cli/node_modules/@correx/pipeline/dist/sandbox/vendor/seccomp/${process.arch}/apply-seccomp`;
  expect(statSync(join(prefix, "lib/node_modules", helper)).mode & 0o100, "the sandbox's helper runs").toBe(
    0o100,
  );
  const { correx } = await tryCommand(join(prefix, "bin"), nodeBin);
  expect((await correx("--version")).stdout).toBe((await published("@correx/cli")).version);
});

test("the command installs with npm on the tests' own Node, given the checkout's build of better-sqlite3", async () => {
  const { run, project } = customer(OWN_NODE);
  await run("npm", ["install", "--ignore-scripts", "--engine-strict", "@correx/cli"]);
  const binary = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";
  cpSync(realpathSync(join(root, "packages/events", binary)), join(project, binary));
  await tryCommand(join(project, "node_modules/.bin"), OWN_NODE);
});

test.each([
  ["npm", "events", "{ state: 6200, sequence: 2 }"],
  ["pnpm", "events", "{ state: 6200, sequence: 2 }"],
  ["pnpm", "pipeline", "Greet"],
])("%s installs @correx/%s, and its example type-checks and runs", async (client, name, printed) => {
  const person = customer();
  const [example = ""] = await codeBlocks(`packages/${name}/README.md`);
  const imported = [...example.matchAll(/from "(@correx\/\w+|zod)/g)].map(([, found]) => found);
  await (client === "npm"
    ? person.run("npm", ["install", "--omit=optional", ...imported])
    : person.run(join(root, "node_modules/.bin/pnpm"), ["add", "--ignore-scripts", ...imported]));
  const project = projectOf(person);
  await project.write("example.ts", example);
  await project.typeCheck();
  expect((await project.node(["example.ts"])).stdout).toContain(printed);
});
