import type { Processes, ProcessResult, ProcessSpec } from "@correx/workspace";
import type { Scene } from "./scene.js";

export const DATABASE_DOWN = "The database is down.";
const PULL_REQUEST = "https://example.invalid/pull/1";

/** Set-up, `gh` and the checks. */
export function simulatedPrograms(scene: Scene): Processes {
  return {
    endServices: async () => scene.repository.endService(),
    start: (spec) => ({
      write() {},
      closeInput() {},
      stop() {},
      result: run(scene, spec).then((result) => ({
        ...{ ending: "exited", exitCode: 0, stdout: "", stderr: "", output: "", durationMs: 0 },
        ...result,
      })),
    }),
  };
}

async function run(scene: Scene, { command, cwd }: ProcessSpec): Promise<Partial<ProcessResult>> {
  const { repository, deeds, strikes } = scene;
  await scene.point("program: starting");
  if (!("shell" in command)) {
    if (command[2] === "list")
      return { stdout: JSON.stringify(repository.pullRequests ? [{ url: PULL_REQUEST }] : []) };
    repository.pullRequests += 1;
    await scene.point("program: pull request opened");
    return { stdout: PULL_REQUEST };
  }
  const clean = cwd === "/clean" ? repository.clean : null;
  if (!repository.worktree) return { ending: "not-started", exitCode: null };
  if (command.shell === "install") {
    const leftServices = !clean && strikes("service", 5);
    if (!clean)
      Object.assign(repository.worktree, { installed: "there", service: leftServices ? "up" : undefined });
    return { exitCode: strikes("failed set-up") ? 1 : 0, leftServices };
  }
  const { files, ignored } = repository.worktree;
  if (!clean) {
    deeds.sawTree = repository.tree(files);
    deeds.unprepared = repository.unprepared;
    if (strikes("stray edit")) files.stray = command.shell;
    if (strikes("check rewrites", 2)) repository.scribble("style", `style-${scene.random.below(2 ** 32)}.`);
    if (strikes("live edit")) repository.scribble("mine", `mine-${scene.random.below(2 ** 32)}.`);
  }
  await scene.spend(5_000);
  repository.databaseDown ||= strikes("database down", 0.5);
  if (repository.databaseDown) return { exitCode: 1, output: DATABASE_DOWN };
  if (strikes("flaky check"))
    return scene.random.pick([{ exitCode: 1 }, { ending: "timeout", exitCode: null }]);
  return { exitCode: repository.passes(command.shell, clean ?? { ...ignored, ...files }) ? 0 : 1 };
}
