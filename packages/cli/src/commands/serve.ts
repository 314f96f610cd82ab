import { once } from "node:events";
import { hostname } from "node:os";
import { servedRepositories, usageError } from "@correx/control";
import { dashboardFiles } from "@correx/dashboard";
import { codeOf, messageOf } from "@correx/events/text";
import { createRouter } from "@correx/router";
import { createServer, type Listening, type Server } from "@correx/server";
import type { Call, Outcome } from "../call.js";
import { announce, serverToken } from "../serve/announce.js";
import { pipelineAdapter } from "../serve/pipeline-adapter.js";

const DEFAULT_PORT = 4720;
/** A runner that is still setting up holds a request open, and need not be waited for. */
const CLOSE_MS = 3000;

interface Flags {
  readonly port: string;
  readonly host: string;
  readonly allowOrigin: readonly string[];
  readonly repo: readonly string[];
  readonly newToken: boolean;
}

/** `correx serve`: the API and the dashboard, until Ctrl-C. */
export async function execute(call: Call<Flags>): Outcome {
  const { flags, io, err } = call;
  checkFlags(flags);
  const signal = io.interruption();
  const runs = await call.runs();
  const server = createServer({
    store: runs.store,
    router: createRouter({ store: runs.store, rememberChat: true }),
    workflow: pipelineAdapter(runs, await servedRepositories(runs, flags.repo)),
    token: await serverToken(runs.home, { renew: flags.newToken }),
    actor: runs.actor,
    files: dashboardFiles(),
    allowedHosts: flags.host === undefined ? [] : [hostname(), `${hostname()}.local`],
    allowedOrigins: flags.allowOrigin,
    onError: (error) => err.line({ red: "A request failed: " }, messageOf(error)),
  });
  try {
    announce(call, await listen(server, flags), server.token);
    if (!signal.aborted) await once(signal, "abort");
  } finally {
    await Promise.race([server.close(), once(AbortSignal.timeout(CLOSE_MS), "abort")]);
  }
}

function checkFlags({ port = "0", host, allowOrigin = [] }: Partial<Flags>): void {
  if (!/^\d+$/.test(port.trim()) || Number(port) > 65_535)
    throw usageError(`--port must be a number from 0 to 65535, not "${port.slice(0, 40)}".`);
  if (host?.trim() === "")
    throw usageError("--host is empty. Give an address such as 0.0.0.0, or leave it out.");
  const odd = allowOrigin.find((origin) => !/^https?:\/\/[^*]+$/i.test(origin) || !URL.canParse(origin));
  if (odd !== undefined)
    throw usageError(
      `--allow-origin takes an address such as https://runs.example.com, not "${odd.slice(0, 80)}".`,
    );
}

async function listen(server: Server, { port, host }: Partial<Flags>): Promise<Listening> {
  try {
    return await server.listen({ host, port: Number(port ?? DEFAULT_PORT) });
  } catch (error) {
    if (port !== undefined || codeOf(Reflect.get(Object(error), "cause")) !== "EADDRINUSE") throw error;
    return server.listen({ host });
  }
}
