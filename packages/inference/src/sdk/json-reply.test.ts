import { expect, it } from "vitest";
import { z } from "zod";
import { failureOf, follow, modelThat, saying } from "../../test/calls.js";
import { finish, reply, stream, text } from "../../test/model-server.js";
import { inferenceRequest } from "../index.js";

const schema = z.object({ verdict: z.string(), score: z.number().default(0) });
const request = inferenceRequest("Review it", { schema });

it.each([
  ["bare", ['{"verdict":', '"ok"}']],
  ["in a fence", ['```json\n{"verdict":"ok"}', "\n```\n"]],
  ["after reasoning", ['<think>{"verdict":"no"}</think>', '{"verdict":"ok"}']],
])("reads JSON that comes %s, and gives it whole", async (_, sent) => {
  const { response, pieces } = follow((await modelThat(reply(...sent))).provider, request);
  expect(await response).toMatchObject({ text: '{"verdict":"ok"}', json: { verdict: "ok", score: 0 } });
  expect(pieces).toEqual(['{"verdict":"ok"}']);
});

it("keeps a tag that is inside a JSON string", async () => {
  const { provider } = await modelThat(reply('{"verdict":"a</think>b"}'));
  expect((await provider.infer(request)).json).toMatchObject({ verdict: "a</think>b" });
});

it.each([
  [reply("Looks fine to me"), "is not JSON"],
  [reply('{"verdict":1}'), "does not fit the schema: verdict: "],
  [stream(text('{"verdict":"o'), finish("length")), "Raise `maxTokens`"],
])("refuses bad reply %#, and gives the caller none of it", async (script, cause) => {
  const { response, pieces } = follow((await modelThat(script)).provider, request);
  expect(await failureOf(response)).toMatchObject(saying("broken_reply", cause));
  expect(pieces).toEqual([]);
});

const sent = expect.objectContaining({ required: ["verdict"], additionalProperties: false });

it.each([
  ["schema", { type: "json_schema", json_schema: { name: "response", strict: false, schema: sent } }],
  ["object", { type: "json_object" }],
  ["prompt", undefined],
] as const)(
  "in mode %s, asks as the server needs and shows the model the schema",
  async (jsonMode, format) => {
    const { provider, requests } = await modelThat(reply('{"verdict":"ok"}'), { jsonMode });
    await provider.infer(request);
    expect(requests[0]?.body.response_format).toEqual(format);
    expect(requests[0]?.body.messages[0]?.content).toContain('"verdict":{"type":"string"}');
  },
);
