import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";

/** The JSON Schema of what a zod schema takes in. Objects are closed, as constrained decoding needs. */
export function jsonSchemaOf(schema: z.ZodType): JSONSchema7 {
  return z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= false;
    },
  }) as JSONSchema7;
}

/** Local servers only constrain the reply and never show the model the schema, so the prompt does. */
export function jsonInstruction(schema: JSONSchema7): string {
  return `Reply with only JSON that fits this JSON Schema:\n${JSON.stringify(schema)}`;
}

/** Validates the first of the texts that is JSON, bare or in a Markdown fence. */
export async function readJson(
  texts: readonly string[],
  schema: z.ZodType,
): Promise<{ text: string; json: unknown } | { flaw: string; value?: unknown }> {
  for (const text of texts.map(unfenced)) {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      continue;
    }
    const result = await schema.safeParseAsync(value);
    if (result.success) return { text, json: result.data };
    const issues = result.error.issues.map(
      ({ path, message }) => `${path.join(".") || "(root)"}: ${message}`,
    );
    return { flaw: `does not fit the schema: ${issues.join("; ")}`, value };
  }
  return { flaw: "is not JSON" };
}

function unfenced(text: string): string {
  const trimmed = text.trim();
  return /^```(?:json)?(.*)```$/is.exec(trimmed)?.[1]?.trim() ?? trimmed;
}
