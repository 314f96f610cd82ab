import type { ContextEntry, ContextLayer } from "@correx/inference";
import type { RouterL2Entry, RouterMemory, RouterNote, RouterState, RouterTurn } from "../state.js";
import { transcriptOf } from "../transcript.js";
import type { Item, LaneSource } from "./lane.js";
import type { TokenCounter } from "./token-counter.js";
import { asData, clip, noteText } from "./wording.js";

const RECENT_COUNTS = 6;
const MAX_REPORT_LENGTH = 1000;
const MAX_TURN_LENGTH = 4000;

/** Turns the parts of a state into counted entries. States share their parts, so each is counted once. */
export class ItemWriter {
  /** A status seldom changes, and a question comes again as history in the next turn. */
  readonly #recent: ContextEntry[] = [];
  readonly #counter: TokenCounter;
  readonly #items = new WeakMap<object, Item>();

  constructor(counter: TokenCounter) {
    this.#counter = counter;
  }

  /** Counts a text. The entry is frozen, since many packs may share it. */
  entry(layer: ContextLayer, role: ContextEntry["role"], text: string): ContextEntry {
    const known = this.#recent.find((entry) => entry.text === text);
    const entry = Object.freeze({ layer, role, text, tokens: known?.tokens ?? this.#counter.count(text) });
    if ((layer === "status" || layer === "input") && this.#recent.push(entry) > RECENT_COUNTS)
      this.#recent.shift();
    return entry;
  }

  note(note: RouterNote): Item {
    return this.#items.get(note) ?? this.#item(note, [this.entry("notes", "system", noteText(note))]);
  }

  /** Stage summaries or memories, in the order of the indexes given. */
  reports(reports: readonly (RouterL2Entry | RouterMemory)[], order: LaneSource["order"]): LaneSource {
    return {
      order,
      item: (index, maxLength) => {
        const report = reports[index] as RouterL2Entry | RouterMemory;
        const known = maxLength ? undefined : this.#items.get(report);
        if (known) return known;
        const text = clip(
          "summary" in report ? report.summary : report.text,
          Math.min(maxLength ?? Infinity, MAX_REPORT_LENGTH),
        );
        return this.#item(maxLength ? undefined : report, [
          this.entry("stages", "system", asData(text, report.timestamp)),
        ]);
      },
    };
  }

  /** The conversation, newest first. A note's turn is not in it: a note is shown as a note, or not at all. */
  conversation(state: RouterState): LaneSource {
    const { noteTurnIndexes } = state;
    const { turns, length } = transcriptOf(state);
    const isAnswer = (index: number) => turns[index]?.role === "ROUTER" && turns[index - 1]?.role === "USER";
    function* order(): Generator<number, void> {
      let note = noteTurnIndexes.length - 1;
      for (let index = length - 1; index >= 0; index -= isAnswer(index) ? 2 : 1) {
        if (note >= 0 && noteTurnIndexes[note] === index) note--;
        else yield index;
      }
    }
    return {
      order: order(),
      item: (index, maxLength) => {
        const last = turns[index] as RouterTurn;
        const known = maxLength ? undefined : this.#items.get(last);
        if (known) return known;
        const entries = turns
          .slice(isAnswer(index) ? index - 1 : index, index + 1)
          .map(({ role, content }) =>
            this.entry(
              "conversation",
              role === "USER" ? "user" : "assistant",
              clip(content, maxLength ?? MAX_TURN_LENGTH),
            ),
          );
        return this.#item(maxLength ? undefined : last, entries);
      },
    };
  }

  #item(key: object | undefined, entries: readonly ContextEntry[]): Item {
    const item = { entries, tokens: tokensOf(entries) };
    if (key) this.#items.set(key, item);
    return item;
  }
}

/** The sum of the entries' tokens. */
export function tokensOf(entries: readonly ContextEntry[]): number {
  return entries.reduce((sum, { tokens }) => sum + tokens, 0);
}
