import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  InferenceError,
  type InferenceErrorCode,
  type InferenceProvider,
  type InferenceRequest,
  ModelCapability,
  type ResponseFormat,
} from "@correx/inference";
import type { Processes } from "@correx/workspace";
import { z } from "zod";
import type { AgentContext, AgentFailure, AgentOutcome, AgentRequest } from "./agent.js";
import type { AgentSpec } from "./agent-spec.js";
import { AgentSpecError } from "./agent-spec.js";
import { ChatTools, type ToolServer } from "./chat-tools.js";

const DEFAULT_TIMEOUT_MS = 120_000;
/** Less than any model of either has, beside what the program itself adds. */
const CONTEXT_WINDOW = 100_000;
const CLAUDE_AS_MODEL = ["--no-session-persistence", "--strict-mcp-config", "--disable-slash-commands"];
/** `--safe-mode` would switch the tool server off too, so with one, the person's hooks and memories go one by one. */
const CLAUDE_WITH_TOOLS = {
  args: ["--settings", '{"disableAllHooks":true}'],
  env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1", CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" },
};
/** Codex's default model keeps some tools whatever is switched off, hence also a read-only, empty folder. */
const CODEX_AS_MODEL = {
  project_doc_max_bytes: 0,
  web_search: "disabled",
  features: {
    shell_tool: false,
    unified_exec: false,
    view_image: false,
    multi_agent: false,
    apps: false,
    plugins: false,
    hooks: false,
    goals: false,
  },
};
const CODES: Partial<Record<AgentFailure["kind"], InferenceErrorCode>> = {
  auth: "auth",
  usage_limit: "rate_limited",
  context_overflow: "context_overflow",
  timeout: "timeout",
  idle: "timeout",
};

/** How to run an agent as a chat model. */
export interface AgentChatOptions {
  readonly processes: Processes;
  /** By default the driver's name. */
  readonly id?: string;
  /** The longest that one reply may take. Two minutes by default. */
  readonly timeoutMs?: number;
  /** Gives it `ToolCalling`. The agent calls this server itself, so the server must only pretend to perform a change. */
  readonly toolServer?: ToolServer;
}

/**
 * Claude Code or Codex as a plain model, on the person's own login. It runs in an empty folder with its own tools
 * off, and gives its reply in one piece. Throws an `AgentSpecError` for any other agent.
 */
export function agentChatProvider(spec: AgentSpec, options: AgentChatOptions): InferenceProvider {
  if (spec.driver !== "claude" && spec.driver !== "codex") {
    throw new AgentSpecError(
      "not_a_chat_model",
      `A ${spec.driver} agent cannot be a chat model. Use claude or codex.`,
    );
  }
  const id = options.id ?? spec.driver;
  return {
    id,
    capabilities: [
      ModelCapability.General,
      ModelCapability.Coding,
      ModelCapability.Reasoning,
      ModelCapability.Summarization,
      ...(options.toolServer ? [ModelCapability.ToolCalling] : []),
    ],
    contextWindow: CONTEXT_WINDOW,
    async infer(request, { signal = new AbortController().signal, onText, onToolCall } = {}) {
      const offered = (request.tools ?? []).filter(({ onlyFor }) => onlyFor?.includes(id) !== false);
      const tools =
        options.toolServer && offered.length > 0 && request.toolChoice !== "none"
          ? new ChatTools(options.toolServer, offered, onToolCall)
          : undefined;
      const { answer, usage, failure } = await askOnce(spec, request, options, signal, tools).catch(
        (cause: Error) => {
          signal.throwIfAborted();
          throw new InferenceError("unavailable", `${id}: ${cause.message}`, { providerId: id, cause });
        },
      );
      if (failure) {
        const retryAfterMs = failure.resetsAt
          ? Math.max(0, Date.parse(failure.resetsAt) - Date.now())
          : undefined;
        const code = CODES[failure.kind] ?? "unavailable";
        throw new InferenceError(code, `${id}: ${failure.message}`, { providerId: id, retryAfterMs });
      }
      const toolCalls = tools?.calls ?? [];
      const text =
        answer === "" && toolCalls.length > 0 ? "" : checkedReply(answer, request.responseFormat, id);
      onText?.(text);
      return {
        text,
        ...(toolCalls.length > 0 && { toolCalls }),
        finishReason: "stop",
        usage: { inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 },
      };
    },
  };
}

async function askOnce(
  spec: AgentSpec,
  inference: InferenceRequest,
  { processes, timeoutMs = DEFAULT_TIMEOUT_MS }: AgentChatOptions,
  signal: AbortSignal,
  tools: ChatTools | undefined,
): Promise<AgentOutcome> {
  const { system, prompt } = chatPrompt(inference, tools !== undefined);
  const folder = await mkdtemp(join(tmpdir(), "correx-chat-"));
  const ignore = () => {};
  const context: AgentContext = {
    processes: tools?.watching(processes) ?? processes,
    signal,
    onNote: () => ignore,
    onNoteReceived: ignore,
    onProgress: ignore,
    onActivity: ignore,
  };
  const request: AgentRequest = {
    ...{
      prompt,
      task: prompt,
      role: "chat",
      runId: inference.sessionId,
      step: null,
      notes: [],
      readOnly: true,
    },
    ...{ cwd: join(folder, "empty"), inputDir: folder, transcriptPath: join(folder, "transcript.log") },
    ...{ timeoutMs, idleTimeoutMs: timeoutMs },
  };
  try {
    await mkdir(request.cwd);
    if (spec.driver === "codex") {
      const { callCodex } = await import("./drivers/codex/codex.js");
      return await callCodex(spec, request, context, {
        ephemeral: true,
        baseInstructions: system,
        config: { ...CODEX_AS_MODEL, ...tools?.codexConfig },
      });
    }
    const { runClaude } = await import("./drivers/claude/claude.js");
    // In a file, because an argument is limited in size and shows in the list of processes.
    const systemPath = join(folder, "system.txt");
    await writeFile(systemPath, system);
    const args = ["--tools", "", "--system-prompt-file", systemPath, ...CLAUDE_AS_MODEL];
    args.push(...(tools ? [...CLAUDE_WITH_TOOLS.args, ...tools.claudeArgs] : ["--safe-mode"]));
    // Without this variable, "@name" in a prompt would send that file.
    const env = { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", ...(tools && CLAUDE_WITH_TOOLS.env) };
    return (await runClaude(spec, request, context, { args, env })).outcome;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A context pack as the two texts that an agent takes. The prompt never begins with "/", which would be a command. */
export function chatPrompt(
  { contextPack, responseFormat }: InferenceRequest,
  hasTools = false,
): {
  system: string;
  prompt: string;
} {
  const system = contextPack.entries.filter(({ role }) => role === "system").map(({ text }) => text);
  system.push(`Reply to the last message in the conversation.${hasTools ? "" : " Use no tools."}`);
  if (responseFormat.type === "json") {
    const schema = z.toJSONSchema(responseFormat.schema, { io: "input", unrepresentable: "any" });
    system.push(`Reply with nothing but JSON that fits this schema: ${JSON.stringify(schema)}`);
  }
  const turns = contextPack.entries
    .filter(({ role }) => role !== "system")
    .map(
      ({ role, text }) => `<${role}>\n${text.replace(/<(?=\/?(?:user|assistant)>)/g, "&lt;")}\n</${role}>`,
    );
  return { system: system.join("\n\n"), prompt: ["The conversation so far:", ...turns].join("\n\n") };
}

/** An agent's answer as a model's reply. Throws if it is empty, or is not the JSON that was asked for. */
export function checkedReply(answer: string, format: ResponseFormat, providerId: string): string {
  if (answer === "")
    throw new InferenceError("empty_reply", `${providerId} gave an empty reply.`, { providerId });
  if (format.type === "text") return answer;
  const json = answer
    .replace(/^```(?:json)?/, "")
    .replace(/```$/, "")
    .trim();
  try {
    format.schema.parse(JSON.parse(json));
    return json;
  } catch (cause) {
    const message = `${providerId} did not reply with JSON that fits the schema.`;
    throw new InferenceError("broken_reply", message, { providerId, cause });
  }
}
