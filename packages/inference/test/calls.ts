import { expect } from "vitest";
import { InferenceError, type InferenceProvider, inferenceRequest } from "../src/index.js";
import { type OpenAICompatibleOptions, openAICompatibleProvider } from "../src/openai-compatible.js";
import { type Script, serve } from "./model-server.js";

export const question = inferenceRequest("Where are we?");

/** An OpenAI-compatible provider and the scripted server behind it. */
export async function modelThat(scripts: Script | Script[], options: Partial<OpenAICompatibleOptions> = {}) {
  const server = await serve(...[scripts].flat());
  return {
    ...server,
    provider: openAICompatibleProvider({ baseUrl: server.baseUrl, model: "local", ...options }),
  };
}

/** Asks, and keeps what `onText` was given. */
export function follow(provider: InferenceProvider, request = question, signal?: AbortSignal) {
  const pieces: string[] = [];
  let onFirst = () => {};
  const firstText = new Promise<void>((resolve) => {
    onFirst = resolve;
  });
  const onText = (piece: string) => {
    pieces.push(piece);
    onFirst();
  };
  return { pieces, firstText, response: provider.infer(request, { signal, onText }) };
}

/** The typed error that a request must end in. */
export async function failureOf(response: Promise<unknown>): Promise<InferenceError> {
  const outcome = await response.catch((error) => error);
  expect(outcome).toBeInstanceOf(InferenceError);
  return outcome as InferenceError;
}

/** The typed error that a model behind this script gives. */
export const failureFrom = async (script: Script, request = question) =>
  failureOf((await modelThat(script)).provider.infer(request));

/** Matches an error with this code, whose message holds these words. */
export const saying = (code: string, words: string) => ({ code, message: expect.stringContaining(words) });

/** Waits for a condition, for as long as a busy machine may need. */
export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000, interval: 10 });
