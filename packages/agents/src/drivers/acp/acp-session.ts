import type { ClientContext } from "@agentclientprotocol/sdk";
import type { AgentRequest } from "../../agent.js";
import { type Conversation, decodeConversation } from "../../call/call.js";
import { type Fields, fields, items, text } from "../../call/json-lines.js";
import type { AcpPreset } from "./acp-presets.js";

/** Resumes the request's conversation, or else opens a new one, and sets its model and mode. */
export async function openSession(
  agent: ClientContext,
  capabilities: Fields,
  request: AgentRequest,
  preset: AcpPreset,
): Promise<Conversation> {
  const { resume, additionalDirectories } = fields(capabilities.sessionCapabilities);
  const place = {
    cwd: request.cwd,
    mcpServers: [],
    ...(!!additionalDirectories && {
      additionalDirectories: [request.inputDir, ...(request.worktree ? [request.worktree] : [])],
    }),
  };
  let conversation =
    resume || capabilities.loadSession ? decodeConversation(request.conversation) : undefined;
  let session: unknown;
  if (conversation !== undefined) {
    const params = { ...place, sessionId: conversation.id };
    try {
      session = await (resume
        ? agent.request("session/resume", params)
        : agent.request("session/load", params));
    } catch {
      conversation = undefined;
    }
  }
  if (conversation === undefined) {
    session = await agent.request("session/new", place);
    conversation = { id: text(fields(session).sessionId) };
  }
  await configure(agent, conversation.id, fields(session), request.readOnly, preset);
  return conversation;
}

/** Agents offer a choice either as a configuration option or, the older way, by a method of its own. */
async function configure(
  agent: ClientContext,
  sessionId: string,
  session: Fields,
  readOnly: boolean,
  preset: AcpPreset,
): Promise<void> {
  const option = (category: string) =>
    items(session.configOptions).find((each) => each.category === category);
  const choose = async (category: "model" | "mode", value: string) => {
    const configId = text(option(category)?.id);
    try {
      if (configId) await agent.request("session/set_config_option", { sessionId, configId, value });
      else await agent.request(`session/set_${category}`, { sessionId, [`${category}Id`]: value });
    } catch (cause) {
      throw new Error(`The agent refused the ${category} "${value}": ${(cause as Error).message}`, { cause });
    }
  };
  const offered = [
    ...items(option("mode")?.options).map(({ value }) => value),
    ...items(fields(session.modes).availableModes).map(({ id }) => id),
  ];
  const mode = readOnly ? preset.readOnlyModes.find((each) => offered.includes(each)) : preset.mode;
  if (preset.model) await choose("model", preset.model);
  if (mode && mode !== fields(session.modes).currentModeId) await choose("mode", mode);
}
