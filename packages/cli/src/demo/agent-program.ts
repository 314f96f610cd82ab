// The program behind the demo's `cmd:` agent. Its one argument is the folder in which its cues appear.
import { readFile } from "node:fs/promises";
import { answer } from "./scripted-agent.js";

const request = JSON.parse(await readFile(process.env.CORREX_REQUEST ?? "", "utf8"));
console.log(JSON.stringify(await answer(request, process.cwd(), process.argv[2] ?? "")));
