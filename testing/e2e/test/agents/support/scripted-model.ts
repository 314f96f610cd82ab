import type { ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { listen } from "../../support/servers.js";
import { type AgentName, MODEL_APIS, type Say } from "./model-apis.js";

/** `limitedUntil` is in epoch seconds. */
export type Reply =
  | Say
  | { badKey: true }
  | { limitedUntil: number }
  | { status: number; error: object; headers?: Record<string, string | number> };

export interface ModelRequest {
  readonly agent: AgentName;
  /** The API key that came with it, in Anthropic's header. */
  readonly key: unknown;
  /** The whole request, as JSON. */
  readonly body: string;
  /** Its messages, as JSON. */
  readonly conversation: string;
  /** How many tool results follow the last mention of `marker`. */
  resultsAfter(marker: string): number;
}

export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

const TOOL_RESULT = /"type":"(?:tool_result|function_call_output)"|"role":"tool"|"functionResponse":/g;

/** A script that, once asked `marker`, takes the steps in turn and then repeats the last. */
export function inTurn(marker: string, ...steps: Reply[]): Script {
  return (request) => steps[Math.min(request.resultsAfter(marker), steps.length - 1)] as Reply;
}

/** A model server on loopback for all four agents, closed when the test ends. */
export async function startScriptedModel(script: Script) {
  const requests: ModelRequest[] = [];
  const server = await listen(async (incoming, response) => {
    const body = await text(incoming).catch(() => "");
    const agent = (Object.keys(MODEL_APIS) as AgentName[]).find((name) =>
      MODEL_APIS[name].path.test(incoming.url ?? ""),
    );
    if (agent === undefined || body === "") return void response.writeHead(404).end("{}");
    const { messages, input, contents } = JSON.parse(body);
    const conversation = JSON.stringify(messages ?? input ?? contents);
    if (conversation.includes("You are a title generator"))
      return stream(response, agent, { text: "A title" });
    const resultsAfter = (marker: string) =>
      conversation.slice(Math.max(0, conversation.lastIndexOf(marker))).match(TOOL_RESULT)?.length ?? 0;
    const request = { agent, key: incoming.headers["x-api-key"], body, conversation, resultsAfter };
    requests.push(request);
    const reply = await script(request);
    if ("badKey" in reply)
      refuse(response, 401, { type: "authentication_error", message: "Incorrect API key provided" });
    else if ("limitedUntil" in reply) limit(response, agent, reply.limitedUntil);
    else if ("status" in reply) refuse(response, reply.status, reply.error, reply.headers);
    else stream(response, agent, reply);
  });
  return { ...server, requests };
}

function stream(response: ServerResponse, agent: AgentName, say: Say) {
  const api = MODEL_APIS[agent];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of api.events(
    "shell" in say ? api.shell(say.shell) : say,
    crypto.randomUUID().slice(0, 8),
  )) {
    response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

function refuse(response: ServerResponse, code: number, error: object, headers = {}) {
  response.writeHead(code, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { code, ...error } }));
}

/** Imitates each vendor's answer when a subscription is used up. */
function limit(response: ServerResponse, agent: AgentName, resetsAt: number) {
  const message = "The usage limit has been reached";
  if (agent === "claude") {
    return refuse(
      response,
      429,
      { type: "rate_limit_error", message },
      {
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-reset": resetsAt,
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
        "retry-after": 7200,
      },
    );
  }
  if (agent === "gemini") {
    const seconds = Math.round(resetsAt - Date.now() / 1000);
    return refuse(response, 429, {
      status: "RESOURCE_EXHAUSTED",
      message: `You have exhausted your capacity on this model. Your quota will reset after ${seconds}s.`,
      details: [
        {
          "@type": "type.googleapis.com/google.rpc.ErrorInfo",
          reason: "QUOTA_EXHAUSTED",
          domain: "cloudcode-pa.googleapis.com",
        },
      ],
    });
  }
  refuse(
    response,
    429,
    { code: undefined, type: "usage_limit_reached", message, resets_at: resetsAt },
    {
      "x-codex-primary-used-percent": 100,
      "x-codex-primary-window-minutes": 300,
      "x-codex-primary-reset-at": resetsAt,
      "retry-after-ms": 10,
    },
  );
}
