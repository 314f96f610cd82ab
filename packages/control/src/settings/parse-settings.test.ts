import { inspect } from "node:util";
import { expect, test } from "vitest";
import { parseSettings } from "./parse-settings.js";

const FILE = "/project/correx.toml";
const MODEL = '[[models]]\nmodel = "m"\nbase_url = "http://127.0.0.1:1/v1"\n';
const parse = (text: string) => parseSettings(text, FILE);

test("every setting is read in the pipeline's terms", () => {
  const settings = parse(`
setup = "make"
copy = ["**/.env"]
notify = "./ping"
checks = ["make lint", { run = "make test", timeout = "1h30m", when = "Finish" }]
roles = { default = ["claude", "mine"], review = "codex" }
prompts.review = "Be strict."
[agents]
claude = { model = "opus", permissions = "auto", args = ["--verbose"] }
mine = { driver = "cmd", command = "./bin/agent --fast" }
listed = { driver = "acp", command = ["my agent", "|"] }
[limits]
max_cost = "$5"
max_time = "none"
max_fix_rounds = "2"
idle_timeout = "90s"
[[models]]
provider = "anthropic"
model = "claude-haiku-4-5"
max_tokens = 2000
`);

  expect(settings).toEqual({
    files: [FILE],
    setup: ["make"],
    copy: ["**/.env"],
    notify: "./ping",
    checks: [{ run: "make lint" }, { run: "make test", timeoutMs: 5_400_000, when: "finish" }],
    roles: {
      default: { names: ["claude", "mine"], directory: "/project", source: `${FILE}: roles.default` },
      review: { names: ["codex"], directory: "/project", source: `${FILE}: roles.review` },
    },
    prompts: { review: "Be strict." },
    agents: {
      claude: { driver: "claude", model: "opus", permissions: "auto", args: ["--verbose"] },
      mine: { driver: "cmd", command: ["/project/bin/agent", "--fast"] },
      listed: { driver: "acp", command: ["my agent", "|"] },
    },
    budget: { maxCostUsd: 5, maxTimeMs: null },
    policy: { maxFixRounds: 2, idleTimeoutMs: 90_000 },
    models: [
      {
        provider: "anthropic",
        apiKeyEnv: "CORREX_ANTHROPIC_API_KEY",
        maxTokens: 2000,
        options: { model: "claude-haiku-4-5" },
      },
    ],
  });
});

test.each([
  "setup = [“make it”, “don’t stop”]",
  "setup = [‘make it’, ‘don’t stop’]",
  'setup = [„make it“, "don’t stop”]',
  'setup\u00a0=\u00a0["make\u00a0it",\t"don’t stop"]',
  '```toml\nsetup = ["make it", "don’t stop"]\n```\n',
])("%j reads like the clean form", (text) => {
  expect(parse(text).setup).toEqual(["make it", "don’t stop"]);
});

test("curly quotes inside a proper string stay", () => {
  expect(parse('notify = "say “done”"\nsetup = “make”').notify).toBe("say “done”");
});

test.each([
  ["[limits]\nmax-cost = 5", 'limits.max-cost is not a setting. The nearest is "max_cost".'],
  ['[[check]]\nrun = "x"', 'check is not a setting. The nearest is "checks".'],
  ['[[checks]]\nrnu = "x"', 'checks[1].rnu is not a setting. The nearest is "run".'],
  ['[roles]\nreviewer = ["x"]', 'roles.reviewer is not a setting. The nearest is "review".'],
  ['[[checks]]\nrun = "x"\nsetup = ["y"]', "checks[1].setup is not a setting there. Move it above"],
  ["max_cost = 5", 'max_cost is not a setting there. The nearest is "max_cost", under [limits].'],
  ['review = "codex"', 'To choose who reviews, put "review" under [roles].'],
  ['develop = "codex"', 'The nearest is "develop", under [roles].'],
  ['[limits]\nchecks = ["x"]', "limits.checks is not a setting there. Move it above"],
  ["[limits]\nmax_time = 8", "limits.max_time is ambiguous: 8 has no unit."],
  ["[limits]\nmax_time = 8h", "line 2, column"],
  ["[limits]\nmax_cost = $5", "Text needs quotes"],
  ["[limits]\nmax_cycles = 0", "limits.max_cycles must be a whole number from 1 to 100."],
  ["limits = 5", "limits must be a table."],
  ["setup = [1]", "setup[1] must be text in quotes."],
  ["roles.default = []", "roles.default must name at least one agent."],
  ['[agents.x]\nmodel = "m"', "agents.x.driver is missing."],
  ['[agents.x]\ndriver = "cmd"', "agents.x.command is missing."],
  ['[agents.x]\ndriver = "cluade"', 'Did you mean "claude"?'],
  ['[agents.x]\ndriver = "cmd"\ncommand = "a | b"', "agents.x.command cannot be used."],
  ['[[models]]\nmodel = "m"', "models[1].base_url is missing."],
  ['[[models]]\nmodel = "m"\nbase_url = "localhost:11434"', "models[1].base_url must be a URL"],
  [`${MODEL}provider = "anthropic"\nmax_tokens_field = "max_tokens"`, "only for the provider"],
  ['[agents.__proto__]\ndriver = "claude"', "line 1"],
])("%j is refused with the file and the cause", (text, message) => {
  expect(() => parse(text)).toThrow(FILE);
  expect(() => parse(text)).toThrow(message);
});

test.each([
  `${MODEL}api_key = "hunter2"`,
  `${MODEL}api_key = hunter2`,
  `${MODEL}api_key_env = "sk-hunter2"`,
  `${MODEL}api_key_env = "hf_hunter2AbCdEfGhIjKlMnOp"`,
  `${MODEL}headers = { Authorization = "Bearer hunter2" }`,
  '[[models]]\nmodel = "m"\nbase_url = "https://me:hunter2@example.invalid/v1"',
  '[[models]]\nmodel = "m"\nbase_url = "https://example.invalid/v1?key=hunter2"',
  '[agents.claude]\nargs = ["--key", "sk-hunter2-aaaaaaaaaaaaaaaaaaaaaaaa"]',
  "sk-hunter2-aaaaaaaaaaaaaaaaaaaaaaaa = 1",
])("the key in %j is refused and not repeated", (text) => {
  const thrown = (() => {
    try {
      return parse(text);
    } catch (error) {
      return error;
    }
  })();
  expect(thrown).toMatchObject({ code: "invalid_settings" });
  expect(inspect(thrown)).not.toContain("hunter2");
});

test("when to review, whether to mark items, a check's paths and a prompt for all are read", () => {
  const text =
    'review = "End"\ntick = "false"\n[[checks]]\nrun = "make"\npaths = "src/**"\n[prompts]\nall = "Be brief."';
  expect(parseSettings(text, "correx.toml")).toMatchObject({
    review: "end",
    tick: false,
    checks: [{ run: "make", paths: ["src/**"] }],
    prompts: { all: "Be brief." },
  });
  expect(() => parseSettings('tick = "sometimes"', "correx.toml")).toThrow("tick must be true or false");
  for (const table of ["prompts", "limits"])
    expect(() => parseSettings(`[${table}]\nreview = "end"`, "correx.toml")).toThrow(
      "above the first [table]",
    );
});
