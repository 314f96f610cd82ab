import type { Role, Team } from "@correx/pipeline";
import { expect, test } from "vitest";
import { checkout } from "../../test/place.js";
import { parseSettings } from "../settings/parse-settings.js";
import { chooseTeam, type TeamOptions } from "./choose-team.js";

test("each role has its own chain or the default, and commands that look alike stay apart", async () => {
  const { env, repo } = await checkout();
  const settings = parseSettings(
    `[roles]
default = ["cmd:node ./a/agent.mjs", "cmd:MODE=fast node ./b/agent.mjs"]
review = ["careful", "cmd:node ./a/agent.mjs"]
[agents.careful]
driver = "claude"`,
    "/project/correx.toml",
  );

  const { team, warnings, foundOnPath } = await chooseTeam({}, settings, {
    env,
    cwd: repo,
  });

  expect(team.chains).toMatchObject({
    fix: ["cmd:node agent.mjs", "cmd:node agent.mjs (2)"],
    review: ["careful", "cmd:node agent.mjs"],
  });
  expect(team.agents["cmd:node agent.mjs (2)"].command).toContain("/project/b/agent.mjs");
  expect(warnings).toContainEqual(expect.stringContaining("careful cannot start"));
  expect(foundOnPath).toBe(false);
});

test("a model goes to the first agent that develops, and a reviewer replaces only the reviews' chain", async () => {
  const place = { env: (await checkout()).env, cwd: "/" };
  const settings = parseSettings('[agents.careful]\ndriver = "claude"\nmodel = "opus"', "/correx.toml");
  const choose = async (options: TeamOptions, current?: Team) =>
    (await chooseTeam({ ...options, queue: true }, settings, place, current)).team;
  const modelsOf = ({ agents, chains }: Team, role: Role) =>
    chains[role].map((name) => `${agents[name].driver} ${agents[name].model ?? "default"}`);

  const first = await choose({ agent: ["claude", "codex"], model: "haiku", reviewer: ["claude"] });
  expect(modelsOf(first, "fix")).toEqual(["claude haiku", "codex default"]);
  expect(modelsOf(first, "review")).toEqual(["claude default"]);
  const resumed = await choose({ reviewer: ["careful"] }, first);
  expect(modelsOf(resumed, "develop")).toEqual(["claude haiku", "codex default"]);
  expect(modelsOf(resumed, "review")).toEqual(["claude opus"]);
  await expect(choose({ reviewer: ["carful"] })).rejects.toThrow(/^--reviewer: .*Did you mean "careful"/);
  await expect(choose({ model: " " })).rejects.toThrow("--model is empty");
});
