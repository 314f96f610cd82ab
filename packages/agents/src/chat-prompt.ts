import { InferenceError, type InferenceRequest, type ResponseFormat } from "@correx/inference";
import { z } from "zod";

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
