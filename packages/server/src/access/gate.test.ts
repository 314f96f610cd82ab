import { expect, test } from "vitest";
import { site } from "../../test/site.js";
import { RateLimiter } from "./gate.js";

test("every documented route refuses no token, a wrong token and a foreign origin, and changes nothing", async () => {
  const { http, auth, client, server } = await site();
  const { paths } = (await http("GET /api/openapi.json")).json;
  const lines = Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, "job")}`),
  );
  expect(lines).toHaveLength(10);
  for (const line of [...lines, "GET /api/openapi.json", "GET /api/unknown"]) {
    expect(await http(`${line}?token=${server.token}`, { headers: {} })).toMatchObject({
      status: 401,
      headers: { "www-authenticate": "Bearer" },
    });
    expect(await http(line, { headers: { authorization: `${auth.authorization}x` } })).toMatchObject({
      status: 401,
      code: "unauthorized",
    });
    expect(await http(line, { headers: { ...auth, origin: "https://other.example" } })).toMatchObject({
      status: 403,
      code: "forbidden_origin",
    });
  }
  expect((await client.getRun("job")).sequence).toBe(1);
});

test("a socket is held to the same rules", async () => {
  const { socket, auth, server } = await site();
  await expect(socket({})).rejects.toThrow("401");
  await expect(socket({ authorization: "Bearer wrong" })).rejects.toThrow("401");
  await expect(socket({}, ["correx.v1", "correx.bearer.wrong"])).rejects.toThrow("401");
  await expect(socket({ ...auth, origin: "https://other.example" })).rejects.toThrow("403");
  await expect(socket({ ...auth, host: "other.example" })).rejects.toThrow("403");
  await expect(socket(auth, ["correx.v2"])).rejects.toThrow("400");
  expect((await socket({}, [`correx.bearer.${server.token}`, "correx.v1"])).ws.protocol).toBe("correx.v1");
});

test("it answers only to its own names and origins", async () => {
  const { http, auth, port } = await site({
    allowedHosts: ["Box.example"],
    allowedOrigins: ["https://app.example/"],
  });
  const status = async (headers: object) =>
    (await http("GET /api/runs", { headers: { ...auth, ...headers } })).status;
  for (const host of [`localhost:${port}`, "[::1]:80", "box.example", "app.example"])
    expect(await status({ host })).toBe(200);
  for (const host of ["other.example", "127.0.0.1.other.example", "a@localhost"])
    expect(await status({ host })).toBe(403);
  for (const origin of ["null", "http://127.0.0.1:1", "http://app.example"])
    expect(await status({ origin })).toBe(403);
  expect(await status({ origin: `http://127.0.0.1:${port}` })).toBe(200);
  expect(await http("OPTIONS /api/runs", { headers: { origin: "https://app.example" } })).toMatchObject({
    status: 204,
    headers: { "access-control-allow-origin": "https://app.example" },
  });
});

test("past its rate a client is told when to come back, and a stranger uses none of it", async () => {
  const { http } = await site({ limits: { requestsPerSecond: 0.001 } });
  await http("GET /api/runs", { headers: {} });
  expect((await http("GET /api/runs")).status).toBe(200);
  expect(await http("GET /api/runs")).toMatchObject({
    status: 429,
    code: "too_many_requests",
    headers: { "retry-after": expect.stringMatching(/^\d+$/) },
  });
});

test("each address's allowance fills again with time", () => {
  const limiter = new RateLimiter(1);
  for (let count = 0; count < 10; count++) limiter.take("a", 0);
  expect(() => limiter.take("a", 500)).toThrow(expect.objectContaining({ retryAfterMs: 500 }));
  expect(() => [limiter.take("b", 500), limiter.take("a", 1000)]).not.toThrow();
});
