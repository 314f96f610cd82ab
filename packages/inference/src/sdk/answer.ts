import type { ReasoningHabit } from "./quirks.js";
import { ReasoningFilter } from "./reasoning-filter.js";

/** How long the first text of an unknown model waits to see whether a `</think>` follows it. */
const UNKNOWN_MODEL_HOLD_MS = 250;

/** Collects one reply's text and decides when the caller may see it. */
export class Answer {
  readonly #habit: ReasoningHabit | "ignore-tags";
  readonly #give: (piece: string) => void;
  readonly #filter: ReasoningFilter;
  #raw = "";
  #hold: NodeJS.Timeout | undefined;

  constructor(habit: ReasoningHabit | "ignore-tags", give: (piece: string) => void) {
    this.#habit = habit;
    this.#give = give;
    this.#filter = new ReasoningFilter(give, habit === "unopened");
    if (habit === "plain") this.#filter.release();
  }

  /** The text as the model wrote it. */
  get raw(): string {
    return this.#raw;
  }

  /** What a complete reply says about the model's next one, if anything. */
  get habitShown(): ReasoningHabit | undefined {
    const shown = { none: "plain", unopened: "unopened", marked: undefined } as const;
    return shown[this.#filter.reasoning];
  }

  /** Takes the next piece of text. */
  push(piece: string): void {
    const text = this.#raw === "" ? piece.trimStart() : piece;
    if (text === "") return;
    this.#raw += text;
    if (this.#habit === "ignore-tags") this.#give(text);
    else this.#filter.push(text);
    if (this.#habit === "unknown") {
      this.#hold ??= setTimeout(() => this.#filter.release(), UNKNOWN_MODEL_HOLD_MS);
    }
  }

  /** The server sent reasoning in a field of its own. */
  reasoningIsSeparate(): void {
    this.#filter.reasoningIsSeparate();
  }

  /** Gives out what is left and returns the whole answer. `cutShort` says that the model did not end it. */
  end(cutShort: boolean): string {
    clearTimeout(this.#hold);
    if (this.#habit === "ignore-tags") return this.#raw;
    const stillThinking = cutShort && this.#habit === "unopened" && this.#filter.reasoning === "none";
    if (stillThinking) return "";
    this.#filter.end(cutShort);
    return this.#filter.text;
  }

  /** The reply broke off. The short hold only delays text, so what the caller gets never depends on timing. */
  breakOff(): void {
    clearTimeout(this.#hold);
    if (this.#habit === "unknown") this.#filter.release();
  }
}
