import { expect, test } from "vitest";
import { folderWith } from "../../test/place.js";
import { parseSettings } from "../settings/parse-settings.js";
import { detectProject } from "./detect-project.js";
import { settingsTemplate } from "./settings-template.js";

const manifest = (fields = {}) =>
  JSON.stringify({ scripts: { test: "vitest" }, devDependencies: {}, ...fields });

const scripts = (more: object) => ({
  "package.json": JSON.stringify({ scripts: { test: "vitest", ...more } }),
});
const uv = (pyproject: string) => ({ "pyproject.toml": pyproject, "uv.lock": "" });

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
  [{ "package.json": manifest(), "bun.lock": "" }, ["bun install --frozen-lockfile"], ["bun run test"]],
  [
    scripts({ pretest: "npm run lint", lint: "eslint .", typecheck: "tsc" }),
    [],
    ["npm run typecheck", "npm test"],
  ],
  [
    scripts({
      pretest: "eslint .",
      lint: "eslint .",
      posttest: "run-s all",
      all: "npm run typecheck",
      typecheck: "tsc",
    }),
    [],
    ["npm test"],
  ],
  [scripts({ pretest: "npm run lint:css", lint: "eslint ." }), [], ["npm run lint", "npm test"]],
  [
    { ...scripts({ pretest: "yarn lint", lint: "a" }), "yarn.lock": "", ".yarnrc.yml": "" },
    [],
    ["yarn run lint", "yarn test"],
  ],
  [uv('[dependency-groups]\ndev = ["pytest>=8"]'), ["uv sync --locked"], ["uv run pytest"]],
  [uv('[tool.uv]\ndev-dependencies = ["pytest"]'), ["uv sync --locked"], ["uv run pytest"]],
  [
    uv('[project.optional-dependencies]\ndocs = ["sphinx"]\ntest = ["pytest"]'),
    ["uv sync --locked --extra test"],
    ["uv run --extra test pytest"],
  ],
  [uv('[dependency-groups]\nqa = ["pytest"]'), ["uv sync --locked --group qa"], ["uv run --group qa pytest"]],
  [uv("[tool.pytest.ini_options]"), ["uv sync --locked"], ["uv run --with pytest pytest"]],
  [{ ...uv(""), "manage.py": "" }, ["uv sync --locked"], ["uv run python manage.py test"]],
  [
    { ...uv('[project]\ndependencies = ["pytest-django"]'), "manage.py": "" },
    ["uv sync --locked"],
    ["uv run pytest"],
  ],
  [
    { "requirements.txt": "Django", "manage.py": "" },
    ["python3 -m venv .venv", ".venv/bin/pip install -r requirements.txt"],
    [".venv/bin/python manage.py test"],
  ],
  [{ "build.gradle.kts": "", gradlew: "" }, [], ["./gradlew --no-daemon check"]],
  [{ "pom.xml": "" }, [], ["mvn --batch-mode verify"]],
  [{ Makefile: "test := 1\n.PHONY: test\nunit-test:\n\t./t" }, [], []],
  [
    { Makefile: "test:\r\n\tgo test ./...\r\n", "go.mod": "" },
    ["go mod download"],
    ["go vet ./...", "make test"],
  ],
  [
    { Makefile: "static:\n\tgo vet .\ncheck test: static\n\tgo test", "go.mod": "" },
    ["go mod download"],
    ["make test"],
  ],
  [{ ...uv(""), Makefile: "test:\n\tpytest" }, ["uv sync --locked"], ["uv run make test"]],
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
