import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentSpec } from "@correx/agents";
import { addNote, Conversation, type Run, type Runs } from "@correx/control";
import type { InferenceProvider } from "@correx/inference";
import { progressLine, type RunView, type Team } from "@correx/pipeline";
import type { Call } from "../call.js";
import { printStreamed } from "../chat/print-answer.js";
import { ownFile } from "../own-files.js";
import type { Channel } from "../terminal/channel.js";
import { printProgress } from "../terminal/progress.js";
import { TODO } from "./sample-project.js";
import type { Cue } from "./scripted-agent.js";

const ID = "demo";
const CHECK = "node test.mjs";
const QUESTION = "Why did step 2 go back?";
const NOTE = "Handle every accent, not only those tested";
/** On a terminal the answer is seen to stream. */
const MS_PER_WORD = 25;
/** The built file, also when this module runs from its source. */
const AGENT_PROGRAM = ownFile("dist/demo/agent-program.js");
/** The lines that the story does without: that a check or a review begins, and that the cause is in the code. */
const ASIDE = /^(\[\d\] )?(Running|reviewer is|It still passes)/;

/** Runs the sample's two steps at once. It steers while both are developed, and chats while the merge is fixed. */
export async function playDemo(
  { out, io }: Call,
  runs: Runs,
  folder: string,
  repository: string,
): Promise<RunView> {
  const run = { ...runs, id: ID };
  showTyped(out, `correx run --file TODO.md --parallel 2 --check "${CHECK}"`);
  await runs.pipeline.create({
    id: ID,
    task: TODO,
    taskFile: join(repository, "TODO.md"),
    // The sample has no ignored files, and time is short.
    cleanCheck: false,
    directory: repository,
    team: teamOf({ driver: "cmd", command: [process.execPath, AGENT_PROGRAM, folder] }),
    checks: [{ run: CHECK }],
    parallel: 2,
  });
  const given = new Map<Cue, Promise<unknown>>();
  const cue = (name: Cue, first: () => Promise<void> = async () => {}): void => {
    if (given.has(name)) return;
    const done = first().finally(() => writeFile(join(folder, name), ""));
    given.set(name, done);
    done.catch(() => {});
  };
  let lastLine = "";
  let sentBack = false;
  const view = await runs.pipeline.drive(ID, {
    signal: io.interruption(),
    onEvent(event, viewNow) {
      const now = viewNow();
      const line = progressLine(event, now);
      if (line !== undefined && !ASIDE.test(line) && line !== lastLine) {
        printProgress(out, event, now);
        lastLine = line;
      }
      const { active = [] } = now;
      const inRole = (role: string) =>
        active.filter(({ doing }) => doing?.kind === "agent" && doing.role === role).length;
      if (inRole("develop") === 2) cue("steered", () => steer(out, run));
      if (active.some(({ slot }) => slot === 0)) cue("merging");
      sentBack ||= event.payload.type === "correx.QueueMoved" && event.payload.back === true;
      if (sentBack && inRole("fix") === 1) cue("answered", () => chat(out, run));
    },
  });
  await Promise.all(given.values());
  return view;
}

async function steer(out: Channel, run: Run): Promise<void> {
  showTyped(out, `correx steer --step 2 "${NOTE}"`);
  await addNote(run, NOTE, 2);
}

async function chat(out: Channel, run: Run): Promise<void> {
  const model = scriptedModel(out.isTerminal ? MS_PER_WORD : 0);
  showTyped(out, `correx chat "${QUESTION}"`);
  const models = { providers: [model], problems: [], seeCode: [model.id] };
  await printStreamed({ out, err: out }, new Conversation(run, async () => models), QUESTION);
  out.line();
}

function showTyped(out: Channel, command: string): void {
  out.line("\n", { dim: "$ " }, { cyan: command });
}

function teamOf(agent: AgentSpec): Team {
  const [planner, developer, reviewer] = [["planner"], ["developer"], ["reviewer"]];
  return {
    agents: { planner: agent, developer: agent, reviewer: agent },
    chains: {
      plan: planner,
      develop: developer,
      review: reviewer,
      fix: developer,
      commit: developer,
      resolve: developer,
    },
  };
}

/** The demo's chat model. It looks up the check output of the step that the question names, and quotes its error. */
function scriptedModel(msPerWord: number): InferenceProvider {
  return {
    id: "scripted",
    capabilities: ["General", "ToolCalling"],
    async infer({ contextPack, toolRounds = [] }, { signal, onText } = {}) {
      const usage = { inputTokens: contextPack.totalTokens, outputTokens: 0 };
      const output = toolRounds[0]?.results[0]?.output;
      if (output === undefined) {
        const step = Number(/step (\d+)/.exec(contextPack.entries.at(-1)?.text ?? "")?.[1]);
        const toolCalls = [{ id: "1", name: "output", input: { step } }];
        return { text: "", toolCalls, finishReason: "stop", usage };
      }
      const error = /^\w*Error: (.+)$/m.exec(output)?.[1];
      const text = error ? `Its check failed once it was merged:\n${error}` : "Its checks printed no error.";
      for (const word of text.split(/(?<= )/)) {
        onText?.(word);
        await sleep(msPerWord, undefined, { signal });
      }
      return { text, finishReason: "stop", usage };
    },
  };
}
