import { existsSync } from "node:fs";
import { join } from "node:path";
import { type AgentRequest, type AgentSpec, createAgent } from "@correx/agents";
import { callAgent } from "../../../../../packages/agents/test/call-agent.js";
import { agentMachine } from "./agent-machine.js";
import type { AgentName } from "./model-apis.js";
import { recording } from "./recorder.js";
import type { Reply, Script } from "./scripted-model.js";

export const PROMPT = "Create hello.txt";
export const PATIENTLY = { timeout: 200_000, interval: 50 };

/** A machine with one agent to call. With a `name`, its calls can be recorded for `npm test`. */
export async function given(spec: AgentSpec, name: string | undefined, script: Script) {
  const machine = await agentMachine(script, { subscription: name === "usage-limit" });
  const processes = recording(machine.processes, machine.root, name && `${spec.driver}/${name}`);
  return {
    ...machine,
    has: (path: string) => existsSync(join(machine.repo, path)),
    call: (changes?: Partial<AgentRequest>, as = spec) =>
      callAgent(createAgent(as), { root: machine.root, processes }, changes),
  };
}

export const READ: Record<AgentName, (path: string) => Reply> = {
  claude: (file_path) => ({ tool: "Read", input: { file_path } }),
  codex: (path) => ({ shell: `cat ${path}` }),
  gemini: (file_path) => ({ tool: "read_file", input: { file_path } }),
  opencode: (filePath) => ({ tool: "read", input: { filePath } }),
};
export const CREATE: Record<AgentName, (path: string) => Reply> = {
  claude: (file_path) => ({ tool: "Write", input: { file_path, content: "x\n" } }),
  codex: (path) => ({
    shell: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\nEND`,
  }),
  gemini: (file_path) => ({ tool: "write_file", input: { file_path, content: "x\n" } }),
  opencode: (filePath) => ({ tool: "write", input: { filePath, content: "x\n" } }),
};
