import { CorrexError, sessionId } from "@correx/events";
import { createInferenceRouter, type InferenceRouter } from "@correx/inference";
import { describeEvent, type RunActivity, type RunView } from "@correx/pipeline";
import {
  type ChatOptions,
  DefaultRouterContextBuilder,
  DefaultRouterFacade,
  DefaultRouterReducer,
  DefaultRouterRepository,
  type RouterContextBuilder,
  type RouterResponse,
} from "@correx/router";
import { z } from "zod";
import type { Run } from "../runs/open-runs.js";
import { briefing } from "./briefing.js";
import { type ChatModels, chatModels, modelFailure } from "./chat-models.js";
import { ASKS_FOR_CODE, type CodeAccess, chatTools, SHOWS_CODE } from "./chat-tools.js";

/** A model is shown half of its window, within these. With a short question and the reply, the least fits 4,096. */
const CONTEXT_TOKENS = { least: 3400, most: 16_000 };
/** This keeps the briefing to about half of that. */
const BRIEFING_CHARS_PER_TOKEN = 1.5;
const ACTIVITY_SHOWN = 10;

const firstPayload = z.object({ spec: z.object({ task: z.string() }) });

/** The models of a conversation. They are kept until their settings change, since the router remembers which are cooling down. */
interface Models {
  readonly source: string | undefined;
  readonly router: InferenceRouter;
  readonly problems: readonly string[];
  readonly access: CodeAccess;
  /** The smallest window; 0 if one is unknown. */
  readonly window: number;
  readonly hasTools: boolean;
}

/** Puts a message to a run's chat models, with the briefing and the tools of the run as it is now. */
export class RunRouter {
  readonly #run: Run;
  readonly #findModels: (view: RunView) => Promise<ChatModels>;
  #models: Models | undefined;
  #saidNoTools = false;

  constructor(
    run: Run,
    findModels: (view: RunView) => Promise<ChatModels> = (view) => chatModels(run, view),
  ) {
    this.#run = run;
    this.#findModels = findModels;
  }

  /** `withActivity` is false where the reply acts unconfirmed, since activity is an agent's transcript. */
  async handle(text: string, options: ChatOptions, withActivity: boolean): Promise<RouterResponse> {
    const { store, pipeline } = this.#run;
    const id = sessionId(this.#run.id);
    const view = await pipeline.view(id);
    const { router: inferenceRouter, access, window } = await this.#modelsFor(view);
    const [[first], report, histories, activity] = await Promise.all([
      store.read(id, { limit: 1 }),
      pipeline.report(id),
      pipeline.steps(id),
      withActivity ? this.#latestActivity(access) : [],
    ]);
    const task = firstPayload.safeParse(first?.payload).data?.spec.task ?? view.title;
    const budget = Math.max(CONTEXT_TOKENS.least, Math.min(CONTEXT_TOKENS.most, window / 2));
    const facts = { view, task, report, histories, activity, now: Date.now() };
    const router = new DefaultRouterFacade({
      eventStore: store,
      inferenceRouter,
      repository: new DefaultRouterRepository({
        eventStore: store,
        reducer: new DefaultRouterReducer({ describe: describeEvent }),
      }),
      contextBuilder: contextFor(view, briefing(facts, budget * BRIEFING_CHARS_PER_TOKEN)),
      config: {
        rememberChat: true,
        tokenBudget: CONTEXT_TOKENS.least + text.length,
        maxTokenBudget: CONTEXT_TOKENS.most,
        tools: chatTools(this.#run, view, access),
      },
    });
    return router.handleChat(id, text, options);
  }

  /** A command that an agent ran may hold code, so a model that may not see code gets only its first word. */
  async #latestActivity({ denied }: CodeAccess): Promise<RunActivity[]> {
    const all: RunActivity[] = [];
    for await (const line of this.#run.pipeline.activity(this.#run.id)) all.push(line);
    return all
      .slice(-ACTIVITY_SHOWN)
      .map((line) =>
        line.kind === "tool" && denied.length > 0
          ? { ...line, text: `ran ${line.text.split(/\s/, 1)[0]}` }
          : line,
      );
  }

  async #modelsFor(view: RunView): Promise<Models> {
    const { providers, problems, source, seeCode: granted = [] } = await this.#findModels(view);
    if (this.#models === undefined || this.#models.source !== source) {
      this.#models = undefined;
      if (providers.length === 0) throw new CorrexError("failed", problems.join("\n"));
      this.#models = {
        source,
        router: createInferenceRouter({ providers }),
        problems,
        access: { granted, denied: providers.map(({ id }) => id).filter((id) => !granted.includes(id)) },
        window: Math.min(...providers.map(({ contextWindow = 0 }) => contextWindow)),
        hasTools: providers.some(({ capabilities }) => capabilities.includes("ToolCalling")),
      };
    }
    return this.#models;
  }

  /** What to say after an answer, such as that the model could not see the code. */
  remarkOn({ lookUps = [], toolsUnavailable }: RouterResponse): string | null {
    const noneMay = this.#models?.access.granted.length === 0;
    if (
      lookUps.some(
        ({ operation }) => operation === ASKS_FOR_CODE || (noneMay && SHOWS_CODE.includes(operation)),
      )
    )
      return "The model could not see the code or output that this needs. To allow it, set look_up = true under its [[models]] in correx.toml.";
    if (toolsUnavailable === undefined || !this.#models?.hasTools || this.#saidNoTools) return null;
    this.#saidNoTools = true;
    return `The model answered without looking anything up. ${modelFailure(toolsUnavailable)}`;
  }

  /** Why no model answered. */
  explain(error: unknown): string {
    return [modelFailure(error), ...(this.#models?.problems ?? [])].join("\n");
  }
}

/** The router takes every note for active until it is withdrawn. Only the run knows which have lapsed. */
function contextFor({ notes }: RunView, instructions: string): RouterContextBuilder {
  const builder = new DefaultRouterContextBuilder({ instructions });
  const lapsed = new Set(notes.filter((note) => note.lapsed).map(({ id }) => id));
  return {
    build: (state, ...rest) =>
      builder.build({ ...state, notes: state.notes.filter(({ id }) => !lapsed.has(id)) }, ...rest),
  };
}
