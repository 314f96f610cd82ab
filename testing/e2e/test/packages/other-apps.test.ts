import { expect, test } from "vitest";
import { newcomer, tarballs } from "./newcomer.js";
import { projectOf } from "./project.js";

const PROGRAM = `
import { complete, createEngine, defineWorkflow, idle, perform } from "@correx/engine";
import { defineEvent, sessionId, z } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { anthropicProvider } from "@correx/inference/anthropic";
import { createRouter } from "@correx/router";

const Said = defineEvent("Said", z.object({ word: z.string() }));
const workflow = defineWorkflow({
  initialState: [] as string[],
  reduce: (words, { payload }) => (Said.is(payload) ? [...words, payload.word] : words),
  tasks: (words) => (words.length > 0 ? [] : [["a", { type: "Say", word: "one" }], ["b", { type: "Count", to: 2 }]]),
  next: ({ length }) => (length < 2 ? idle() : length < 3 ? perform({ type: "Say", word: "three" }) : complete()),
});

openSqliteEventStore("app.db", { events: [Said] }).then(async (store) => {
  const id = sessionId(String(process.pid));
  const { state } = await createEngine({ store }).run(id, workflow, {
    execute: async (effect) => ({ events: [Said.create({ word: effect.type === "Say" ? effect.word : effect.to.toFixed() })] }),
  });
  const router = createRouter({ store, providers: [anthropicProvider({ model: "unused", apiKey: "unused" })] });
  console.log(state.join(), (await router.getState(id)).workflowStatus);
  await store.close();
});
`;

test("an app on zod 3 and CommonJS keeps its zod, compiles, and bundles with no better-sqlite3", async () => {
  const person = newcomer();
  const project = projectOf(person);
  await project.write("package.json", "{}");
  await project.write("app.ts", PROGRAM);
  await person.run("npm", ["install", "zod@3.25.76", "typescript@5", "@types/node@20", "esbuild-wasm"]);
  await person.run("npm", ["install", "--omit=optional", ...tarballs("engine", "router")]);
  expect((await project.node(["-p", "require('zod/package.json').version"])).stdout).toBe("3.25.76");
  expect(project.has("better-sqlite3")).toBe(false);

  const settings = "--module commonjs --target es2022 --strict --skipLibCheck --esModuleInterop".split(" ");
  await person.run("npx", ["tsc", ...settings, "app.ts"]);
  await person.run("npx", ["esbuild", "app.ts", "--bundle", "--platform=node", "--outfile=bundle.js"]);
  for (const file of ["app.js", "bundle.js"])
    expect((await project.node([file])).stdout).toBe("one,2,three COMPLETED");
});
