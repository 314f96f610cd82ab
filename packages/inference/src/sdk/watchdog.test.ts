import { getEventListeners } from "node:events";
import { afterEach, expect, it, vi } from "vitest";
import { eventually, failureOf, follow, modelThat, question } from "../../test/calls.js";
import { reply, type Script, send, text } from "../../test/model-server.js";
import { Watchdog } from "./watchdog.js";

const silences: [string, Script][] = [
  ["says nothing", () => {}],
  ["sends only headers", (response) => send(response).flushHeaders()],
  ["sends only a keep-alive", (response) => send(response, ": working\n\n")],
  ["stalls in mid-reply", (response) => send(response, text("So"))],
];

afterEach(() => vi.useRealTimers());

it.each(silences)("a server that %s times out", async (_, script) => {
  const { provider, requests } = await modelThat(script, { idleTimeoutMs: 200 });
  expect(await failureOf(provider.infer(question))).toMatchObject({
    code: "timeout",
    message: "local was silent for 0.2 s. Check the server, or raise `idleTimeoutMs`.",
  });
  await Promise.all(requests.map(({ closed }) => closed));
});

it("a reply that never ends times out", async () => {
  const { provider } = await modelThat(
    (response, { closed }) => {
      const timer = setInterval(() => send(response, text("and ")), 10);
      return closed.then(() => clearInterval(timer));
    },
    { timeoutMs: 200 },
  );
  await expect(provider.infer(question)).rejects.toThrow("raise `timeoutMs`");
});

it.each(silences)("aborting closes the connection to a server that %s", async (_, script) => {
  const { provider, requests } = await modelThat(script);
  const controller = new AbortController();
  const response = provider.infer(question, { signal: controller.signal });
  await eventually(() => requests).toHaveLength(1);
  controller.abort("changed my mind");
  await expect(response).rejects.toBe("changed my mind");
  await requests[0]?.closed;
});

it("sends nothing once aborted", async () => {
  const { provider, requests } = await modelThat(reply("Fine"));
  await expect(provider.infer(question, { signal: AbortSignal.abort("late") })).rejects.toBe("late");
  expect(requests).toEqual([]);
});

it("rejects with what onText throws, and closes the connection", async () => {
  const { provider, requests } = await modelThat((response) => send(response, text("So"), text(" then")));
  const thrown = new Error("The terminal is gone");
  const onText = vi.fn(() => {
    throw thrown;
  });
  await expect(provider.infer(question, { onText })).rejects.toBe(thrown);
  await requests[0]?.closed;
  expect(onText).toHaveBeenCalledOnce();
});

it("leaves no listener on a long-lived signal", async () => {
  const { signal } = new AbortController();
  await follow((await modelThat(reply("Fine"))).provider, question, signal).response;
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

it("counts silence from the model's last step", async () => {
  vi.useFakeTimers();
  const watchdog = new Watchdog(
    { timeoutMs: 1000, idleTimeoutMs: 100 },
    undefined,
    (limit) => new Error(limit),
  );
  vi.advanceTimersByTime(99);
  await watchdog.watch(Promise.resolve());
  vi.advanceTimersByTime(99);
  expect(watchdog.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  await expect(watchdog.watch(new Promise(() => {}))).rejects.toThrow("idleTimeoutMs");
});
