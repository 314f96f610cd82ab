import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  LanguageModelV3ReasoningPart,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import type { ToolCall, ToolDefinition, ToolOptions, ToolRound } from "../tools.js";
import { jsonSchemaOf, readJson } from "./json-reply.js";
import { wellFormed } from "./messages.js";
import type { StreamPart } from "./read-stream.js";

/** Claude, Gemini and DeepSeek refuse a tool's result unless the reasoning behind the call, or its signature, comes back. */
interface ProviderData {
  readonly providerId: string;
  readonly metadata: SharedV3ProviderOptions | undefined;
  readonly reasoning: readonly LanguageModelV3ReasoningPart[];
}

/** Collects the tool calls of one reply. */
export class ToolCallReader {
  readonly #calls: Extract<StreamPart, { type: "tool-call" }>[] = [];
  readonly #reasoning = new Map<string, LanguageModelV3ReasoningPart>();

  /** Takes the next part of the stream. */
  push(part: StreamPart): void {
    if (part.type === "tool-call" && !part.providerExecuted) this.#calls.push(part);
    if (part.type === "reasoning-start" || part.type === "reasoning-delta" || part.type === "reasoning-end") {
      const before = this.#reasoning.get(part.id);
      this.#reasoning.set(part.id, {
        type: "reasoning",
        text: (before?.text ?? "") + ("delta" in part ? part.delta : ""),
        providerOptions: part.providerMetadata ?? before?.providerOptions,
      });
    }
  }

  /** The calls, each checked against the tools that were offered. */
  checked(tools: readonly ToolDefinition[], providerId: string): Promise<ToolCall[]> {
    return Promise.all(
      this.#calls.map(
        async ({ toolCallId: id, toolName: name, input, providerMetadata: metadata }, index) => {
          const reasoning = index === 0 ? [...this.#reasoning.values()] : [];
          const providerData: ProviderData = { providerId, metadata, reasoning };
          return {
            id,
            name,
            ...(await checkArguments(tools, name, input)),
            ...((metadata || reasoning.length > 0) && { providerData }),
          };
        },
      ),
    );
  }
}

async function checkArguments(
  tools: readonly ToolDefinition[],
  name: string,
  text: string,
): Promise<Pick<ToolCall, "input" | "error">> {
  const tool = tools.find((offered) => offered.name === name);
  if (!tool) {
    const names = tools.map((offered) => offered.name).join(", ");
    return { input: {}, error: `There is no tool named ${name}. The tools are: ${names}.` };
  }
  // Some models send no arguments at all to a tool that needs none.
  const result = await readJson([text.trim() || "{}"], tool.input);
  if ("text" in result) return { input: JSON.parse(result.text) };
  // Servers refuse to be sent back arguments that are not an object.
  const input = result.value?.constructor === Object ? result.value : {};
  return { input, error: `The input of ${name} ${result.flaw}.` };
}

/** A request's tools as the AI SDK takes them. */
export function sdkTools({
  tools = [],
  toolChoice = "auto",
}: ToolOptions): Pick<LanguageModelV3CallOptions, "tools" | "toolChoice"> {
  if (tools.length === 0) return {};
  return {
    toolChoice: { type: toolChoice },
    tools: tools.map(({ name, summary, input }) => {
      const { $schema: _, ...inputSchema } = jsonSchemaOf(input);
      return { type: "function", name, description: summary, inputSchema };
    }),
  };
}

/** The messages that tell a model of its earlier calls, and of their results. */
export function roundMessages(
  rounds: readonly ToolRound[],
  providerId: string,
  callIds: RegExp,
): LanguageModelV3Message[] {
  const used = new Set<string>();
  return rounds.flatMap(({ text = "", results }): LanguageModelV3Message[] => {
    const calls = results.map(({ call, output }) => {
      // After failover the ids are another server's. Nine letters and digits suit every server.
      const fits = callIds.test(call.id) && !used.has(call.id);
      const toolCallId = fits ? call.id : `call${String(used.size).padStart(5, "0")}`;
      used.add(toolCallId);
      const data = call.providerData as ProviderData | undefined;
      const own = data?.providerId === providerId ? data : undefined;
      return { names: { toolCallId, toolName: call.name }, input: call.input, output, own };
    });
    return [
      {
        role: "assistant",
        content: [
          ...calls.flatMap(({ own }) => own?.reasoning ?? []),
          ...(text.trim() === "" ? [] : [{ type: "text", text: wellFormed(text) } as const]),
          ...calls.map(
            ({ names, input, own }) =>
              ({ type: "tool-call", ...names, input, providerOptions: own?.metadata }) as const,
          ),
        ],
      },
      {
        role: "tool",
        content: calls.map(({ names, output }) => ({
          type: "tool-result",
          ...names,
          output: { type: "text", value: wellFormed(output) },
        })),
      },
    ];
  });
}
