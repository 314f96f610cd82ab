import { expect, test } from "vitest";
import { checkout } from "../../test/place.js";
import { parseSettings } from "../settings/parse-settings.js";
import { chooseTeam } from "./choose-team.js";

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

  const { team, warnings, foundOnPath } = await chooseTeam(undefined, settings, {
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
