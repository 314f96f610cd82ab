import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { startModelServer } from "@correx/testing";
import { onTestFinished } from "vitest";

/** A server on loopback, closed when the test ends. */
export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, close };
}

/** A scripted chat model, closed when the test ends. `settings` is a `correx.toml` that names it. */
export async function chatModel(script: Parameters<typeof startModelServer>[0]) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const settings = `[[models]]\nprovider = "openai-compatible"\nbase_url = "${server.url}"\nmodel = "${server.model}"\n`;
  return Object.assign(server, { settings });
}

export const hasOnlyLoopback = () =>
  Object.values(networkInterfaces())
    .flat()
    .every((address) => address?.internal);
