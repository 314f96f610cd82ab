import { parseSettings } from "@correx/control";
import { expect, test } from "vitest";
import { folderWith } from "../../test/desk.js";
import { detectProject } from "./detect-project.js";
import { settingsTemplate } from "./settings-template.js";

const manifest = (fields = {}) =>
  JSON.stringify({ scripts: { test: "vitest" }, devDependencies: {}, ...fields });

test.each([
  [{}, [], []],
  [{ "package.json": "{ not JSON" }, [], []],
  [{ "package.json": '{ "scripts": { "test": "echo \\"Error: no test specified\\" && exit 1" } }' }, [], []],
  [{ "package.json": `\ufeff${manifest()}` }, ["npm install --no-package-lock"], ["npm test"]],
  [
    { "package.json": manifest({ scripts: { test: "a", lint: "b" } }), "package-lock.json": "" },
    ["npm ci"],
    ["npm run lint", "npm test"],
  ],
  [{ "package.json": manifest(), "pnpm-lock.yaml": "" }, ["pnpm install --frozen-lockfile"], ["pnpm test"]],
  [{ "package.json": manifest(), "yarn.lock": "" }, ["yarn install --frozen-lockfile"], ["yarn test"]],
  [
    { "package.json": manifest({ packageManager: "yarn@4.1.0" }) },
    ["yarn install --immutable"],
    ["yarn test"],
  ],
  [{ "Cargo.toml": "[workspace]", "Cargo.lock": "" }, ["cargo fetch --locked"], ["cargo test --workspace"]],
  [{ "go.mod": "", "Cargo.toml": "" }, ["go mod download"], ["cargo test", "go vet ./...", "go test ./..."]],
  [{ "pyproject.toml": "pytest", "uv.lock": "" }, ["uv sync --locked"], ["uv run pytest"]],
  [{ "pyproject.toml": "", "poetry.lock": "" }, ["poetry install"], ["poetry run python -m unittest"]],
  [
    { "requirements.txt": "" },
    ["python3 -m venv .venv", ".venv/bin/pip install -r requirements.txt pytest"],
    [".venv/bin/python -m pytest"],
  ],
])("%j is written as settings that read back", async (files, setup, checks) => {
  const settings = parseSettings(settingsTemplate(detectProject(await folderWith(files))), "/correx.toml");
  expect([settings.setup ?? [], settings.checks?.map(({ run }) => run) ?? []]).toEqual([setup, checks]);
});

test("every commented example is a valid setting", () => {
  const template = settingsTemplate({ kinds: [], setup: [], checks: [] });
  const settings = parseSettings(template.replace(/^# (?=\[|\w+ = )/gm, ""), "/correx.toml");
  expect(settings).toMatchObject({
    notify: "./tools/ping-me",
    agents: { careful: {} },
    models: [{ apiKeyEnv: "OLLAMA_KEY" }],
  });
});
