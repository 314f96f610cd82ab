import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { AgentSpec } from "@correx/agents";
import { addNote, Conversation, type Run, type Runs } from "@correx/control";
import type { RunView, Team } from "@correx/pipeline";
import type { Call } from "../call.js";
import { ownFile } from "../own-files.js";
import type { Channel } from "../terminal/channel.js";
import { printProgress } from "../terminal/progress.js";
import { scriptedModel } from "./scripted-model.js";

const ID = "demo";
const TASK = "Make the failing test pass";
const CHECK = "node --test";
const QUESTION = "What is happening?";
const NOTE = "Handle every accent, not only those tested";
/** On a terminal the answer is seen to stream. */
const MS_PER_WORD = 45;
/** The built file, also when this module runs from its source. */
const AGENT_PROGRAM = ownFile("dist/demo/agent-program.js");

/** Runs the sample task, and chats and steers while the developer's call is in flight. */
export async function playDemo(
  { out, io }: Call,
  runs: Runs,
  folder: string,
  repository: string,
): Promise<RunView> {
  const gate = join(folder, "note-is-stored");
  const team = teamOf({ driver: "cmd", command: [process.execPath, AGENT_PROGRAM, gate] });
  const run = { ...runs, id: ID };
  showTyped(out, `correx run "${TASK}" --check "${CHECK}"`);
  await runs.pipeline.create({ id: ID, task: TASK, directory: repository, team, checks: [{ run: CHECK }] });
  let talk: Promise<unknown> | undefined;
  const view = await runs.pipeline.drive(ID, {
    signal: io.interruption(),
    onEvent(event, viewNow) {
      const now = viewNow();
      printProgress(out, event, now);
      if (talk || now.doing?.kind !== "agent" || now.doing.role !== "develop") return;
      // The developer waits for the gate, so the note is in the log before its call ends.
      talk = chatAndSteer(out, run).finally(() => writeFile(gate, ""));
      talk.catch(() => {});
    },
  });
  await talk;
  return view;
}

async function chatAndSteer(out: Channel, run: Run): Promise<void> {
  const providers = [scriptedModel(out.isTerminal ? MS_PER_WORD : 0)];
  showTyped(out, `correx chat "${QUESTION}"`);
  await new Conversation(run, async () => ({ providers, problems: [] })).ask(QUESTION, {
    onText: (text) => out.write(text),
  });
  out.line();
  showTyped(out, `correx steer "${NOTE}"`);
  await addNote(run, NOTE);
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
