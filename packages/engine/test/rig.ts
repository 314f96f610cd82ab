import { setImmediate } from "node:timers/promises";
import {
  type Clock,
  createMemoryEventStore,
  type EventPayload,
  type EventStore,
  newEvent,
  type RunLock,
  type SessionId,
  sessionId,
} from "@correx/events";
import {
  complete,
  createEngine,
  defineWorkflow,
  type EffectContext,
  type EffectHandler,
  type EffectResult,
  type Engine,
  type EngineOptions,
  engineEvents,
  idle,
  perform,
} from "../src/index.js";

export const id = sessionId("run-1");

/** Counts to `limit`, one effect a number. */
export const counter = (limit: number, stageOf: (count: number) => string | undefined = () => undefined) =>
  defineWorkflow({
    initialState: 0,
    reduce: (count, { payload }) => (payload.type === "Counted" ? count + 1 : count),
    next: (count) =>
      count < limit ? perform({ type: "Count", count }, { stage: stageOf(count) }) : complete(),
  });

export const counted = { events: [{ type: "Counted" }] };
export const counting: EffectHandler = { execute: async () => counted };

export function deferred<Value = void>() {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

export const aborted = (signal: AbortSignal) =>
  new Promise<void>((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve()),
  );

/** A handler that works until it is stopped. */
export function blocking() {
  const started = deferred<EffectContext>();
  const handler: EffectHandler = {
    async execute(_effect, ctx) {
      started.resolve(ctx);
      await aborted(ctx.signal);
      throw ctx.signal.reason;
    },
  };
  return { handler, started: started.promise };
}

export async function until(condition: () => boolean | Promise<boolean>) {
  while (!(await condition())) await setImmediate();
}

/** A clock whose time and timers are moved apart, as on a laptop that sleeps. */
export function splitClock() {
  const timers = new Set<() => void>();
  const sleeps: number[] = [];
  const clock = {
    time: 0,
    sleeps,
    now: () => clock.time,
    sleep: (ms: number, signal?: AbortSignal) =>
      new Promise<void>((resolve, reject) => {
        sleeps.push(ms);
        timers.add(resolve);
        signal?.addEventListener("abort", () => {
          timers.delete(resolve);
          reject(signal.reason);
        });
      }),
    sleeping: () => until(() => timers.size > 0),
    async fire() {
      await clock.sleeping();
      for (const timer of timers) timer();
      timers.clear();
    },
  };
  return clock;
}

export const hastyClock: Clock = { now: Date.now, sleep: () => setImmediate() };

/** A lock that everyone gets, so that only the log can keep owners apart. */
export const openLock: RunLock = {
  acquire: async () => ({ release: async () => {} }),
  isHeld: async () => false,
};

export function rig({
  wrap,
  ...options
}: Partial<EngineOptions> & { wrap?: (store: EventStore) => Partial<EventStore> } = {}) {
  const store = options.store ?? createMemoryEventStore({ events: engineEvents });
  const payloads = async (session: SessionId = id) =>
    (await store.read(session)).map((event) => event.payload);
  const append = async (...events: EventPayload[]) =>
    (await store.append(events.map((payload) => newEvent(id, payload))))[0]?.metadata.eventId;
  return {
    store,
    engine: createEngine({ ...options, store: { ...store, ...wrap?.(store) } }),
    payloads,
    types: async (session: SessionId = id) => (await payloads(session)).map((payload) => payload.type),
    append,
    note: (content: string) => append({ type: "SteeringNoteAdded", sessionId: id, stageId: null, content }),
  };
}

/** Starts a run, and resolves once its first effect works, which it does until it is stopped. */
export async function runBlocked(engine: Engine, options?: Parameters<Engine["run"]>[3]) {
  const { handler, started } = blocking();
  const running = engine.run(id, counter(1), handler, options);
  return { running, signal: (await started).signal };
}

/** Leaves the log as a crash in the first effect does. */
export async function crashInFirstEffect(store: EventStore) {
  const started = deferred();
  const dead = {
    ...store,
    async *subscribe() {
      await new Promise(() => {});
    },
  };
  void createEngine({ store: dead, lock: openLock, identity: { host: "gone", pid: 1 } }).run(id, counter(1), {
    execute() {
      started.resolve();
      return new Promise(() => {});
    },
  });
  await started.promise;
}

/** Runs a task for each item until a `Done` names it, and completes when none is left. */
export const fanOut = (items: readonly string[], maxTasks?: number) =>
  defineWorkflow({
    initialState: items,
    reduce: (todo, { payload }) =>
      payload.type === "Done" ? todo.filter((item) => item !== payload.item) : todo,
    tasks: (todo) => todo.map((item) => [item, { type: "Item", item }]),
    maxTasks,
    next: (todo) => (todo.length > 0 ? idle() : complete()),
  });

export const done = (item: unknown) => ({ events: [{ type: "Done", item }] });
export const finishing: EffectHandler = { execute: async (_effect, { taskKey }) => done(taskKey) };

/** A handler whose tasks end when the test says so, and by default not on an abort. */
export function gated() {
  const calls: { key?: string; ctx: EffectContext; end(result?: EffectResult | Error): void }[] = [];
  const handler: EffectHandler = {
    execute: (_effect, ctx) =>
      new Promise((resolve, reject) => {
        const key = ctx.taskKey;
        calls.push({
          key,
          ctx,
          end: (result = done(key)) => (result instanceof Error ? reject(result) : resolve(result)),
        });
      }),
  };
  return {
    handler,
    keys: () => calls.map(({ key }) => key),
    /** The call with this number, from 0, once it has been made. */
    async call(index: number) {
      await until(() => calls.length > index);
      return calls[index];
    },
  };
}
