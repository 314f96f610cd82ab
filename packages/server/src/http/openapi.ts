import { z } from "zod";
import { clientFrameSchema, serverFrameSchema } from "../protocol/frames.js";
import { problemSchema } from "../protocol/messages.js";
import { PROTOCOL_VERSION } from "../protocol/version.js";
import type { Route } from "./routes.js";

type Schema = z.core.JSONSchema.BaseSchema;

/** The route that describes the others. */
export function openApiRoute(routes: readonly Route[], basePath: string): Route {
  return {
    name: "openapi",
    method: "GET",
    path: "/api/openapi.json",
    summary: "This document",
    handle: async () => documentOf(routes, basePath),
  };
}

function documentOf(routes: readonly Route[], basePath: string): object {
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  return {
    openapi: "3.1.0",
    info: {
      title: "Correx",
      version: String(PROTOCOL_VERSION),
      description: "The WebSocket at /api/socket carries ClientFrame and ServerFrame as JSON text.",
    },
    servers: [{ url: basePath || "/" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: {
        Error: schemaOf(z.object({ error: problemSchema })),
        ClientFrame: schemaOf(clientFrameSchema),
        ServerFrame: schemaOf(serverFrameSchema),
      },
    },
  };
}

function operationOf({ name, method, path, summary, input, output, status = 200 }: Route): object {
  const taken = input && schemaOf(input);
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries((method === "GET" && taken?.properties) || {}).map(([name, schema]) => ({
    name,
    in: "query",
    schema,
  }));
  const content = output
    ? json(schemaOf(output))
    : { ...json({}), "text/plain": { schema: { type: "string" } } };
  return {
    operationId: name,
    summary,
    parameters: [...inPath, ...inQuery],
    ...(method === "POST" &&
      taken && { requestBody: { required: Boolean(taken.required), content: json(taken) } }),
    responses: {
      [status]: { description: "Done", ...(status !== 204 && { content }) },
      default: { description: "Refused or failed", content: json({ $ref: "#/components/schemas/Error" }) },
    },
  };
}

/** The input side leaves answers open to new fields, as the protocol promises. */
function schemaOf(schema: z.ZodType): Schema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}

function json(schema: Schema): object {
  return { "application/json": { schema } };
}
