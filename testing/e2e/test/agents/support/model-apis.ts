/** What a scripted model says: words, a shell command, or a call of one of the agent's other tools. */
export type Say = { text: string } | { shell: string } | { tool: string; input: object };

type Turn = { text: string } | { tool: string; input: object };

/** One vendor's streaming API. Every reply costs 1,000 tokens in and 50 out. */
export interface ModelApi {
  readonly path: RegExp;
  shell(command: string): Turn;
  events(turn: Turn, id: string): object[];
}

const anthropic: ModelApi = {
  path: /\/v1\/messages(\?|$)/,
  shell: (command) => ({ tool: "Bash", input: { command } }),
  events(turn, id) {
    const usage = { input_tokens: 1000, output_tokens: 1 };
    const [content_block, delta, stop_reason] =
      "text" in turn
        ? [{ type: "text", text: "" }, { type: "text_delta", text: turn.text }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: turn.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(turn.input) },
            "tool_use",
          ];
    const message = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "claude-sonnet-4-5",
      content: [],
      usage,
    };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 50 } },
      { type: "message_stop" },
    ];
  },
};

/** Codex groups an MCP server's tools in a namespace. */
function namespaced(tool: string) {
  const [, namespace, name = tool] = /^(mcp__\w+?)__(\w+)$/.exec(tool) ?? [];
  return { namespace, name };
}

const responses: ModelApi = {
  path: /\/responses$/,
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false, yield_time_ms: 30_000 } }),
  events(turn, id) {
    const item =
      "text" in turn
        ? {
            type: "message",
            id: `msg_${id}`,
            role: "assistant",
            content: [{ type: "output_text", text: turn.text }],
          }
        : {
            type: "function_call",
            call_id: `call_${id}`,
            ...namespaced(turn.tool),
            arguments: JSON.stringify(turn.input),
          };
    const usage = { input_tokens: 1000, output_tokens: 50, total_tokens: 1050 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

const chatCompletions: ModelApi = {
  path: /\/chat\/completions$/,
  shell: (command) => ({ tool: "bash", input: { command, description: "Scripted" } }),
  events(turn, id) {
    const call = "tool" in turn && { name: turn.tool, arguments: JSON.stringify(turn.input) };
    const delta =
      "text" in turn
        ? { content: turn.text }
        : { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: call }] };
    const usage = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 };
    return [
      { id, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { id, choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }], usage },
    ];
  },
};

const gemini: ModelApi = {
  path: /:streamGenerateContent/,
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  events(turn) {
    const part = "text" in turn ? turn : { functionCall: { name: turn.tool, args: turn.input } };
    const usageMetadata = {
      promptTokenCount: 1000,
      cachedContentTokenCount: 400,
      candidatesTokenCount: 50,
      totalTokenCount: 1050,
    };
    return [
      { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata },
    ];
  },
};

/** The API that each agent speaks. */
export const MODEL_APIS = { claude: anthropic, codex: responses, opencode: chatCompletions, gemini };

export type AgentName = keyof typeof MODEL_APIS;
