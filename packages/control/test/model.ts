import { startModelServer } from "@correx/testing";
import { onTestFinished } from "vitest";

/** A scripted model that lasts as long as the test, and the table that names it in `correx.toml`. */
export async function scriptedModel(script: Parameters<typeof startModelServer>[0], name = "m") {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { ...server, table: `[[models]]\nbase_url = "${server.url}"\nmodel = "${name}"` };
}
