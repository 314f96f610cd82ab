import type { AgentAccount } from "../../agent.js";
import { fields, text } from "../../call/json-lines.js";

/** Reads what `claude auth status` prints. A key in the environment outranks a subscription's login. */
export function claudeAccount(status: string): AgentAccount | undefined {
  const { loggedIn, authMethod, apiProvider, apiKeySource, subscriptionType } = parsed(status);
  const name = (value: unknown) =>
    text(value)
      .replace(/[^\w /-]/g, "")
      .slice(0, 40);
  if (loggedIn !== true) return undefined;
  if (authMethod === "third_party")
    return { kind: "api", description: `bills your ${name(apiProvider)} account` };
  if (apiKeySource === "ANTHROPIC_API_KEY") {
    return {
      kind: "api",
      description: "bills the API account of the key in ANTHROPIC_API_KEY, not a subscription",
      variable: apiKeySource,
    };
  }
  if (apiKeySource)
    return { kind: "api", description: `bills the API account of its key (${name(apiKeySource)})` };
  if (authMethod !== "claude.ai")
    return { kind: "token", description: "uses the account of the token that it is given" };
  const plan = ["Claude", name(subscriptionType), "subscription"].filter(Boolean).join(" ");
  return { kind: "subscription", description: `uses your ${plan}, so the cost shown is notional` };
}

function parsed(status: string): ReturnType<typeof fields> {
  try {
    return fields(JSON.parse(status));
  } catch {
    return {};
  }
}
