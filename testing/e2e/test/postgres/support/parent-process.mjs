// Drives a fan-out whose last task is a child, and prints each effect. At the one named, it works for ever.
import { complete, createEngine, defineWorkflow, idle, perform, runChild } from "@correx/engine";
import { openPostgresEventStore, openRunQueue } from "@correx/postgres";

const [url, stallAt] = process.argv.slice(2);
const store = await openPostgresEventStore(url, { leaseMs: 6000 });
const queue = await openRunQueue(url);
const engine = createEngine({ store });

const reduce = (todo, { payload }) =>
  payload.type === "Done" ? todo.filter((item) => item !== payload.item) : todo;
const child = defineWorkflow({
  initialState: ["pack", "post"],
  reduce,
  next: ([item]) => (item ? perform({ type: "Do", item }) : complete()),
});
const parent = defineWorkflow({
  initialState: ["a", "b", "child"],
  reduce,
  tasks: (todo) => todo.map((item) => [item, { type: "Do", item }]),
  maxTasks: 2,
  next: (todo) => (todo.length > 0 ? idle() : complete()),
});
const handler = {
  async execute({ item }, ctx) {
    console.log(item);
    if (stallAt.split(",").includes(item)) await new Promise(() => {});
    if (item === "child") await runChild(engine, ctx, "ship", child, handler);
    return { events: [{ type: "Done", item }] };
  },
};

const stop = new AbortController();
await queue.work({
  signal: stop.signal,
  async drive(id, options) {
    const outcome = await engine.run(id, parent, handler, options);
    console.log(outcome.status);
    stop.abort();
    return outcome;
  },
});
await queue.close();
await store.close();
