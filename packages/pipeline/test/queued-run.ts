import { join } from "node:path";
import { systemClock } from "@correx/events";
import { createPipeline, type RunRequest } from "../src/index.js";
import { team } from "./story.js";
import { wholeRun } from "./whole-run.js";

/** A repository with a bare remote, and machines that share only that remote and the log. */
export function queuedRun(script?: Parameters<typeof wholeRun>[0]) {
  const world = wholeRun(script);
  const { root, repository, git, store, env, createAgent } = world;
  const { path: remote, git: onRemote } = world.addRemote();
  git("fetch", "--quiet", "origin");
  const enqueued: string[] = [];
  const queue = {
    enqueue: async (id: string, how: { queue: string }) => void enqueued.push(`${id} for ${how.queue}`),
  };
  const clock = {
    ...systemClock,
    sleep: (ms: number, signal?: AbortSignal) => systemClock.sleep(Math.min(ms, 5), signal),
  };
  const machine = (name: string, directory = root, home = root) =>
    createPipeline({
      store,
      queue,
      clock,
      createAgent,
      directory,
      env: { ...env, HOME: home },
      home: join(root, name),
    });
  const person = machine("person", repository);
  return {
    ...world,
    ...{ remote, onRemote, enqueued, machine, person },
    queue: (request: Partial<RunRequest> = {}) =>
      person.create({
        id: "run",
        task: "- [ ] One\n- [ ] Two",
        directory: repository,
        team: team("agent"),
        queue: true,
        ...request,
      }),
    /** One worker's turn at the run. Its git has no identity. */
    async turn(name: string, signal?: AbortSignal) {
      const worker = await machine(name, root, join(root, name)).worker([remote]);
      return worker.drive("run", { signal, handBack: { waitsOverMs: 30_000 } });
    },
    /** Another person's clone, which calls the remote `upstream`. */
    colleague() {
      const folder = join(root, "colleague");
      git("clone", "--quiet", "--origin", "upstream", remote, folder);
      return { folder, pipeline: machine("colleague-home", folder) };
    },
  };
}
