import type { ToolCall, ToolDefinition } from "@correx/inference";
import type { Processes } from "@correx/workspace";
import { type Fields, fields, items, jsonLines, text } from "./call/json-lines.js";

const SERVER = "correx";
const CLAUDE_PREFIX = `mcp__${SERVER}__`;

/** An MCP server on standard input and output that serves a request's tools under their own names. */
export interface ToolServer {
  readonly command: readonly string[];
  /** The names of the environment's variables that it needs. Codex passes on few others. */
  readonly variables?: readonly string[];
}

/** The tools of one reply: how an agent is told of them, and the calls that it reports. */
export class ChatTools {
  readonly #server: ToolServer;
  readonly #names: readonly string[];
  readonly #onCall: ((call: ToolCall) => void) | undefined;
  readonly #calls = new Map<string, ToolCall>();

  constructor(server: ToolServer, tools: readonly ToolDefinition[], onCall?: (call: ToolCall) => void) {
    this.#server = server;
    this.#names = tools.map(({ name }) => name);
    this.#onCall = onCall;
  }

  /** The calls so far, in order. */
  get calls(): ToolCall[] {
    return [...this.#calls.values()];
  }

  /** Claude Code's arguments. A tool that is not named in them is refused. */
  get claudeArgs(): string[] {
    const [command, ...args] = this.#server.command;
    return [
      ...["--mcp-config", JSON.stringify({ mcpServers: { [SERVER]: { command, args } } })],
      ...["--allowedTools", this.#names.map((name) => CLAUDE_PREFIX + name).join(",")],
      ...["--permission-mode", "dontAsk"],
    ];
  }

  /** Codex's settings. */
  get codexConfig(): Fields {
    const [command, ...args] = this.#server.command;
    const server = {
      ...{ command, args, env_vars: this.#server.variables ?? [], enabled_tools: this.#names },
      ...{ required: true, startup_timeout_sec: 60, default_tools_approval_mode: "approve" },
    };
    return { [`mcp_servers.${SERVER}`]: server };
  }

  /** The same processes, whose output is also read here. */
  watching(processes: Processes): Processes {
    const read = jsonLines((message) => this.#read(message));
    return {
      ...processes,
      start: (spec) =>
        processes.start({
          ...spec,
          onStdout(piece) {
            read(piece);
            spec.onStdout?.(piece);
          },
        }),
    };
  }

  #read({ message, params }: Fields): void {
    for (const block of items(fields(message).content)) {
      if (block.type === "tool_use" && text(block.name).startsWith(CLAUDE_PREFIX))
        this.#begin(text(block.id), text(block.name).slice(CLAUDE_PREFIX.length), block.input);
      else if (block.type === "tool_result" && block.is_error === true) this.#fail(text(block.tool_use_id));
    }
    const item = fields(fields(params).item);
    if (item.type !== "mcpToolCall" || item.server !== SERVER) return;
    this.#begin(text(item.id), text(item.tool), item.arguments);
    if (item.status === "failed") this.#fail(text(item.id));
  }

  #begin(id: string, name: string, input: unknown): void {
    if (this.#calls.has(id) || !this.#names.includes(name)) return;
    const call = { id, name, input: input ?? {}, providerExecuted: true };
    this.#calls.set(id, call);
    this.#onCall?.(call);
  }

  #fail(id: string): void {
    const call = this.#calls.get(id);
    if (call) this.#calls.set(id, { ...call, error: "The call failed." });
  }
}
