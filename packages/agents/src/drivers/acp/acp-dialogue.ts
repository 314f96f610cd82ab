import {
  type ClientContext,
  client,
  PROTOCOL_VERSION,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { AgentFailure, AgentNote } from "../../agent.js";
import { type Call, noteMessage } from "../../call/call.js";
import type { Dialogue } from "../../call/converse.js";
import { type Fields, fields, text } from "../../call/json-lines.js";
import { classify, kindOfStatus, kindOfText } from "../../failure/classify.js";
import { mayChange, permits } from "./acp-permission.js";
import type { AcpPreset } from "./acp-presets.js";
import { openSession } from "./acp-session.js";
import { acpStream } from "./acp-stream.js";
import { AcpUpdates } from "./acp-updates.js";

/** Updates that show the model at work on the latest prompt. */
const AT_WORK: readonly unknown[] = ["agent_message_chunk", "agent_thought_chunk", "tool_call"];

/** opencode ends its turn at a refusal, with no answer. */
const AFTER_REFUSAL =
  "That was not permitted. Carry on without it, and end with your result in the form that was asked for.";
const MAX_PROMPTS_AFTER_REFUSAL = 3;
/** Gemini CLI would try a dead server ten times, for minutes. */
const MAX_ATTEMPTS = 3;
const MAX_LINE_CHARS = 8_000;

interface Session {
  readonly agent: ClientContext;
  readonly sessionId: string;
  readonly updates: AcpUpdates;
  readonly takesSteering: boolean;
}

/** One call to an ACP agent: a prompt, and another for each time that a note interrupts it. */
export class AcpDialogue implements Dialogue {
  readonly #call: Call;
  readonly #preset: AcpPreset;
  readonly #stream: ReturnType<typeof acpStream>;
  /** Notes for the next prompt. */
  readonly #unsent: AgentNote[] = [];
  /** Notes in the running prompt, until the agent shows that it has taken that up. */
  #unconfirmed: AgentNote[] = [];
  #session: Session | undefined;
  #atWork = false;
  #cancelled = false;
  #silentSinceRefusal = false;
  #logLine = "";
  retrying: AgentFailure | undefined;

  constructor(call: Call, preset: AcpPreset) {
    this.#call = call;
    this.#preset = preset;
    this.#stream = acpStream(call.wire);
  }

  async begin(): Promise<void> {
    const failure = await client({ name: "correx" })
      .onRequest("session/request_permission", ({ params }) => this.#answer(params))
      .connectWith(this.#stream, (agent) => this.#work(agent))
      .catch(acpFailure);
    this.#call.wire.finish(failure);
  }

  async onNote(note: AgentNote): Promise<void> {
    if (await this.#inject(note)) return this.#call.context.onNoteReceived(note.id);
    this.#unsent.push(note);
    this.#interrupt();
  }

  onMessage(message: Fields): void {
    const { sessionId, update } = fields(message.params);
    if (message.method !== "session/update") this.#stream.deliver(message);
    // Before the session is open, updates are the replay of an earlier call.
    else if (this.#session !== undefined && sessionId === this.#session.sessionId) {
      this.#session.updates.take(fields(update));
      if (!AT_WORK.includes(fields(update).sessionUpdate)) return;
      this.#atWork = true;
      this.retrying = undefined;
      this.#silentSinceRefusal = false;
      this.#confirm();
      this.#interrupt();
    }
  }

  onLog(text: string): void {
    const lines = (this.#logLine + text).split("\n").map((line) => line.slice(0, MAX_LINE_CHARS));
    this.#logLine = lines.pop() ?? "";
    for (const line of lines) {
      const { error, attempt } = this.#preset.failedRequest?.exec(line)?.groups ?? {};
      if (error === undefined) continue;
      this.retrying = classify(error, kindOfText(error) ?? "server");
      // A rate limit of a minute is best left to the agent's own retries.
      if (this.retrying.kind === "server" && Number(attempt) >= MAX_ATTEMPTS)
        this.#call.wire.finish(this.retrying);
    }
  }

  async #work(agent: ClientContext): Promise<AgentFailure | undefined> {
    const { request, report } = this.#call;
    const hello = fields(
      await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} }),
    );
    const conversation = await openSession(agent, fields(hello.agentCapabilities), request, this.#preset);
    const sessionId = conversation.id;
    const updates = new AcpUpdates(this.#call, conversation);
    const takesSteering = fields(fields(hello._meta).steering).supported === true;
    this.#session = { agent, sessionId, updates, takesSteering };
    let stopReason = await this.#prompt(this.#session, request.prompt);
    for (let refusals = 0; ; ) {
      if (this.#unsent.length > 0) stopReason = await this.#prompt(this.#session);
      else if (this.#silentSinceRefusal && refusals++ < MAX_PROMPTS_AFTER_REFUSAL) {
        stopReason = await this.#prompt(this.#session, AFTER_REFUSAL);
      } else return stopFailure(stopReason) ?? report.denial;
    }
  }

  /** Runs one turn, which also carries the notes that are waiting, and resolves to why it stopped. */
  async #prompt({ agent, sessionId, updates }: Session, ...texts: string[]): Promise<unknown> {
    this.#unconfirmed = this.#unsent.splice(0);
    this.#atWork = false;
    this.#cancelled = false;
    this.#silentSinceRefusal = false;
    const text = [...texts, ...this.#unconfirmed.map(noteMessage)].join("\n\n");
    const reply = await agent
      .request("session/prompt", { sessionId, prompt: [{ type: "text", text }] })
      .catch((error) => {
        // Some agents answer a cancelled prompt with an error. If it is a real one, the next prompt meets it too.
        if (!this.#cancelled) throw error;
      });
    const { stopReason, usage } = fields(reply);
    updates.endTurn(fields(usage));
    if (stopReason === "end_turn") this.#confirm();
    return stopReason;
  }

  /** Hands a note to the running turn by the steering extension, if the agent has it and takes the note. */
  async #inject(note: AgentNote): Promise<boolean> {
    if (!this.#session?.takesSteering) return false;
    const { agent, sessionId } = this.#session;
    const prompt = [{ type: "text", text: noteMessage(note) }];
    const _meta = { steering: { idleBehavior: "promptRequired" } };
    const reply = await agent.request("_session/steering", { sessionId, prompt, _meta }).catch(() => {});
    return fields(reply).outcome === "injected";
  }

  /** Cancels the turn for a waiting note, but not before the agent has taken up the prompt, which it might then drop. */
  #interrupt(): void {
    if (this.#session === undefined || this.#unsent.length === 0 || !this.#atWork || this.#cancelled) return;
    this.#cancelled = true;
    this.#session.agent.notify("session/cancel", { sessionId: this.#session.sessionId }).catch(() => {});
  }

  #confirm(): void {
    for (const { id } of this.#unconfirmed.splice(0)) this.#call.context.onNoteReceived(id);
  }

  #answer({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const { request, report } = this.#call;
    // opencode asks to leave its folder with the kind "other", whatever the tool.
    const kind =
      (toolCall.kind !== "other" && toolCall.kind) || this.#session?.updates.kindOf(toolCall.toolCallId);
    const allowed = permits(kind, toolCall.locations?.map(({ path }) => path) ?? [], request);
    this.#silentSinceRefusal ||= !allowed;
    if (!allowed && !request.readOnly && mayChange(kind)) report.changeDenied(toolCall.title ?? "a tool");
    // Never "always", which the agent would remember beyond this call.
    const option = options.find((each) => each.kind === (allowed ? "allow_once" : "reject_once"));
    if (option === undefined || this.#cancelled) return { outcome: { outcome: "cancelled" } };
    return { outcome: { outcome: "selected", optionId: option.optionId } };
  }
}

const AUTH_REQUIRED = -32000;

/** Classifies a refused request. Gemini CLI gives the HTTP status as the code; opencode gives only words. */
function acpFailure(error: unknown): AgentFailure {
  const { code, message, data } = fields(error);
  const { details, message: inner, errorName } = fields(data);
  const words =
    [...new Set([message, data, details, inner].map(text))].join(" ").trim() || "The agent refused.";
  const kind = code === AUTH_REQUIRED ? "auth" : (kindOfStatus(code) ?? kindOfText(words));
  return classify(words, kind ?? (errorName === "APIError" ? "server" : undefined));
}

/** The failure, if any, in why a turn stopped. */
function stopFailure(stopReason: unknown): AgentFailure | undefined {
  if (stopReason === "end_turn") return undefined;
  const kind = stopReason === "max_tokens" ? "context_overflow" : "crash";
  return classify(`The agent stopped early: ${text(stopReason) || "it gave no reason"}.`, kind);
}
