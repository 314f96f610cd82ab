import { PassThrough, Readable, Writable } from "node:stream";
import { expect, onTestFinished, vi } from "vitest";
import { AGENT, checkout } from "../../control/test/place.js";
import { main } from "../src/main.js";

export { scriptedModel } from "../../control/test/model.js";
export { AGENT, folderWith } from "../../control/test/place.js";

interface Typing {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** With `null`, standard input stays open for `type`. */
  input?: string | Buffer | null;
  terminal?: boolean;
}

/** A stream that keeps what it is given. */
export function screen(isTTY = false) {
  const stream = new Writable({
    write(chunk, _, done) {
      stream.text += chunk;
      done();
    },
  }) as Writable & { text: string; isTTY: boolean };
  return Object.assign(stream, { text: "", isTTY });
}

/** A person at a repository, who runs `correx` in this process. PATH has only Node, git and the shell. */
export async function desk() {
  const place = await checkout();
  const { repo, env } = place;

  function start(argv: string[], { cwd = repo, input = "", terminal = false, ...typing }: Typing = {}) {
    const [stdout, stderr] = [screen(terminal), screen(terminal)];
    const keyboard = new PassThrough();
    const stdin = Object.assign(input === null ? keyboard : Readable.from([input]), { isTTY: terminal });
    const ctrlC = new AbortController();
    const io = {
      stdin,
      stdout,
      stderr,
      cwd,
      env: { ...env, ...typing.env },
      interruption: () => ctrlC.signal,
    };
    const done = main(argv, io).then((code) => ({ code, out: stdout.text, err: stderr.text }));
    const interrupt = () => ctrlC.abort("Interrupted by Ctrl-C.");
    onTestFinished(async () => {
      interrupt();
      await done;
    });
    return {
      done,
      interrupt,
      printed: () => stdout.text,
      type: (line: string) => keyboard.write(`${line}\n`),
      shows: (text: string) =>
        vi.waitUntil(() => (stdout.text + stderr.text).includes(text), { timeout: 110_000 }),
    };
  }
  const correx = (...argv: string[]) => start(argv).done;
  return {
    ...place,
    start,
    correx,
    json: async (...argv: string[]) => JSON.parse((await correx(...argv, "--json")).out),
    run: (id: string, task: string, ...flags: string[]) =>
      correx("run", task, "--id", id, "--agent", AGENT, ...flags),
  };
}

/** What a refused command gives. */
export function refusal(code: number, message: RegExp) {
  return { code, out: "", err: expect.stringMatching(message) };
}
