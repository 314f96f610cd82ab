import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import { tinyModel } from "./tiny-model.js";

export const API_KEY = "llama-test-key";

export type LlamaServer = Awaited<ReturnType<typeof startLlamaServer>>;

/** Starts a real `llama-server` on a free loopback port, and waits until it has loaded a tiny model. */
export async function startLlamaServer(contextLength: number, { template = "chatml", jinja = true } = {}) {
  const home = await mkdtemp(join(tmpdir(), "correx-llama-"));
  const model = join(home, "tiny.gguf");
  await writeFile(model, tinyModel(contextLength));
  const flags = {
    "--model": model,
    "--host": "127.0.0.1",
    "--port": 0,
    "--ctx-size": contextLength,
    "--parallel": 1,
    "--threads": 1,
    "--chat-template": template,
    "--api-key": API_KEY,
  };
  const args = [jinja ? "--jinja" : "--no-jinja", ...Object.entries(flags).flat().map(String)];
  const server = execa(process.env.LLAMA_SERVER || "llama-server", args, {
    env: { PATH: process.env.PATH, HOME: home },
    extendEnv: false,
    reject: false,
    all: true,
  });
  const kill = async () => {
    server.kill("SIGKILL");
    await server;
    await rm(home, { recursive: true, force: true });
  };

  let log = "";
  let ended: string | undefined;
  server.all.on("data", (chunk) => {
    log += chunk;
  });
  server.then(({ shortMessage }) => {
    ended = shortMessage ?? "It exited.";
  });
  while (ended === undefined) {
    const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
    if (origin && (await fetch(`${origin}/health`)).ok) return { origin, kill };
    await setTimeout(50);
  }
  await kill();
  throw new Error(
    `llama-server did not start. Install llama.cpp, and put the program on PATH or name it in LLAMA_SERVER.\n${ended}\n${log}`,
  );
}
