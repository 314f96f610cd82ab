// `npm run pack -- router engine`: packs packages with the others that they need, and prints how to install them.
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { root, runTool, stop } from "./install.mjs";
import { publicPackages, SCOPE, tarballName, withSiblings } from "./packages.mjs";
import { removeStaleOutput } from "./stale-output.mjs";

const known = publicPackages().map(({ name }) => name);
const usage = `Usage: npm run pack -- [--out FOLDER] NAME...\nThe names are: ${known.join(", ")}.`;
const { values, positionals } = parseArguments();
const names = positionals.map((name) => name.replace(SCOPE, ""));
if (names.length === 0) stop(usage);
for (const name of names) if (!known.includes(name)) stop(`There is no package called ${name}.\n${usage}`);

const packages = withSiblings(names);
for (const { folder, manifest } of packages) {
  if (!existsSync(join(folder, "dist"))) stop(`${manifest.name} is not built. Run \`npm run build\` first.`);
  removeStaleOutput(folder);
}

const out = values.out ? resolve(process.env.INIT_CWD ?? "", values.out) : join(root, "tarballs");
mkdirSync(out, { recursive: true });
const filters = packages.map(({ manifest }) => `--filter=${manifest.name}`);
const { status, output } = runTool("pnpm", [...filters, "pack", "--pack-destination", out], "pipe");
if (status !== 0) stop(`${output}\nPacking failed; the cause is above.`);

const tarballs = packages.map((packed) => quoted(join(out, tarballName(packed)))).join(" ");
const isCommand = packages.some(({ manifest }) => manifest.bin);
console.error(isCommand ? "Packed. To put correx on your PATH, run:" : "Packed. In your project, run:");
console.log(`npm install ${isCommand ? "--global " : ""}${tarballs}`);

function parseArguments() {
  try {
    return parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
  } catch {
    return stop(usage);
  }
}

/**
 * A path as one word for a shell.
 * @param {string} path
 * @returns {string}
 */
function quoted(path) {
  return /^[\w/.-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
