// `npm run api` renews the snapshots of the public API. With --check it compares them, and changes nothing.
// Either fails on a change that would break a program of the last release. --release freezes today's API as that one.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, stop } from "../setup/install.mjs";
import { publicPackages } from "../setup/packages.mjs";
import { describeCommand } from "./describe-command.mjs";
import { describeTypes } from "./describe-types.mjs";
import { findBreaks } from "./find-breaks.mjs";

const mode = process.argv.slice(2).join(" ");
if (!["", "--check", "--release"].includes(mode)) stop("Usage: npm run api, or npm run api:check");

const committed = join(root, "tools", "release", "api");
const released = join(root, "tools", "release", "released");
const temporary = mkdtempSync(join(tmpdir(), "correx-api-"));
process.on("exit", () => rmSync(temporary, { recursive: true, force: true }));
const [current, scratch] = [join(temporary, "current"), join(temporary, "scratch")];
for (const folder of [current, scratch]) mkdirSync(folder);

const packages = publicPackages();
const typesOf = describeTypes(packages);
for (const described of packages) {
  const { name, manifest } = described;
  const sections = [...typesOf(described), ...(manifest.bin ? [await describeCommand(described)] : [])];
  const heading = `# ${manifest.name}\n\nWritten by \`npm run api\`. A change here is a change to the public API.`;
  writeFileSync(join(current, `${name}.md`), `${[heading, ...sections].join("\n\n")}\n`);
}

const diff = ["--no-pager", "diff", "--no-index", "--no-ext-diff", committed, current];
const differs = mode === "--check" && spawnSync("git", diff, { stdio: "inherit" }).status !== 0;
const breaks = findBreaks(packages, { released, current, scratch });
if (differs)
  console.error(
    "The public API differs from its snapshot. If you mean that, run `npm run api` and add a changeset.",
  );
if (breaks.length > 0) stop(`This would break a program of the last release:\n\n${breaks.join("\n")}`);
if (differs) process.exit(1);

if (mode === "--check") {
  console.log(`The public API matches its ${packages.length} snapshots, and has all of the last release's.`);
} else {
  for (const folder of mode === "--release" ? [committed, released] : [committed]) {
    rmSync(folder, { recursive: true, force: true });
    cpSync(current, folder, { recursive: true });
  }
  console.log(`Wrote ${packages.length} snapshots to tools/release/api.`);
}
