import { describe, expect, it } from "vitest";
import { fanOut } from "../../test/fan-out.mjs";
import { simulate, sweepCrashes } from "./simulate.js";

const changed = (change) => (trial) => {
  const world = fanOut(trial);
  return { ...world, ...change(world) };
};

describe("a workflow with tasks, children and signals", () => {
  it("survives a crash at every boundary", async () => {
    const { trials, faults } = await sweepCrashes(fanOut);
    expect(trials).toBeGreaterThan(100);
    expect(faults.crash).toBe(trials - 1);
  });

  it("survives random faults", async () => {
    const { faults } = await simulate(fanOut, { trials: 40 });
    expect(Object.values(faults)).not.toContain(0);
  });

  it("stops a child even when a thawed owner's claim gets in between", async () => {
    const { faults } = await simulate(fanOut, { seed: 4149 });
    expect(faults.freeze).toBeGreaterThan(0);
  });

  it("has tasks that start together end in either order, the same for a seed", async () => {
    const winners = async () => {
      const seen: string[] = [];
      const check = ({ outcome }) => void seen.push(outcome.state.done.find((item) => "cd".includes(item)));
      await simulate(
        changed(() => ({ check })),
        { trials: 12, maxFaults: 0 },
      );
      return seen;
    };
    const seen = await winners();
    expect(new Set(seen)).toEqual(new Set(["c", "d"]));
    expect(await winners()).toEqual(seen);
  });
});

describe("the simulator catches", () => {
  /** Wraps each process's appends. */
  const appending = (wrap) =>
    changed(() => ({
      connect: (store) => ({ ...store, append: (events, options) => wrap(store, events, options) }),
    }));

  it("a limit that did not hold", async () => {
    const broken = changed(({ workflow }) => {
      let maxTasks = 3;
      const reduce = (state, event) => {
        if (event.payload.type === "WorkflowCompleted") maxTasks = 2;
        return workflow.reduce(state, event);
      };
      return {
        workflow: Object.defineProperty({ ...workflow, reduce }, "maxTasks", { get: () => maxTasks }),
      };
    });
    await expect(simulate(broken)).rejects.toThrow("The limit did not hold: 3 tasks");
  });

  it("a finished task that runs again because its result was lost", async () => {
    const asInterrupted = (event) =>
      event.payload.type === "correx.TaskCompleted" && event.payload.key === "d"
        ? {
            ...event,
            payload: { type: "correx.TaskInterrupted", key: "d", effectType: "Item", cause: "stopped" },
          }
        : event;
    const broken = appending((store, events, options) => store.append(events.map(asInterrupted), options));
    await expect(simulate(broken)).rejects.toThrow("A finished effect was lost");
  });

  it("a finished task that an impure list starts again", async () => {
    const broken = changed(({ workflow }) => {
      let isOwed = true;
      const tasks = (state) => {
        const listed = workflow.tasks(state);
        if (!isOwed || state.done.length === 0) return listed;
        isOwed = false;
        return [[state.done[0], { type: "Item", item: state.done[0] }], ...listed];
      };
      return { workflow: { ...workflow, tasks } };
    });
    await expect(simulate(broken)).rejects.toThrow("A finished task ran again");
  });

  it("a child that was started by hand, and so is left behind", async () => {
    const byHand = async (engine, { sessionId, signal }, name, workflow, handler, options) => {
      const outcome = await engine.run(`${sessionId}/${name}`, workflow, handler, { ...options, signal });
      signal.throwIfAborted();
      return outcome;
    };
    await expect(simulate((trial) => fanOut(trial, byHand), { maxFaults: 0 })).rejects.toThrow(
      "A child was left neither finished nor cancelled: simulation/racer",
    );
  });

  it("a store that keeps a repeated signal twice", async () => {
    const broken = appending((store, events, options) => {
      const [{ metadata, payload }] = events;
      if (payload.type !== "Approved") return store.append(events, options);
      return store.append({ payload, metadata: { ...metadata, eventId: metadata.correlationId } }, options);
    });
    await expect(simulate(broken)).rejects.toThrow("was not acted on once");
  });

  it("a run that idles for a signal that never comes", async () => {
    for (const seed of [1, 2, 3, 4])
      await expect(
        simulate(
          changed(() => ({ signals: [] })),
          { seed, maxFaults: 0 },
        ),
      ).rejects.toThrow("The run hangs");
  });
});
