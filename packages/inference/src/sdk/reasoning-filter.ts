const OPEN = "<think>";
const CLOSE = "</think>";
const TAGS = /<\/?think>/g;

/**
 * Separates an answer from the `<think>` reasoning in it, however the text is split.
 *
 * Text that begins with no tag is ambiguous: it is the answer, unless a lone `</think>` follows. The filter
 * keeps such text to itself until `release` is called, and drops it from `text` whenever that tag does come.
 * A model that has reasoned in tags may do so again in mid-answer, so its later pairs go too, except in code.
 */
export class ReasoningFilter {
  readonly #give: (piece: string) => void;
  readonly #expectsClose: boolean;
  #state: "start" | "thinking" | "ambiguous" | "answer" | "thinking-again" = "start";
  /** The end of the input, which may yet turn out to be a tag. */
  #undecided = "";
  #pieces: string[] = [];
  #givenCount = 0;
  #released = false;
  #insideQuotedPair = false;
  #reasonedInTags = false;
  #insideCode = false;
  /** What has followed a `<think>` in mid-answer. It is text after all if the tag is never closed. */
  #laterThought = "";
  #reasoning: "none" | "marked" | "unopened" = "none";

  /** With `expectsClose`, a `<think>` in mid-text is part of the reasoning and not the start of a quotation. */
  constructor(give: (piece: string) => void, expectsClose: boolean) {
    this.#give = give;
    this.#expectsClose = expectsClose;
  }

  /** The answer so far. */
  get text(): string {
    return this.#pieces.join("");
  }

  /** What reasoning the reply has shown. */
  get reasoning(): "none" | "marked" | "unopened" {
    return this.#reasoning;
  }

  /** Takes the next piece of the reply. */
  push(piece: string): void {
    let rest: string | undefined = this.#undecided + piece;
    this.#undecided = "";
    while (rest) {
      if (this.#state === "start") rest = this.#atStart(rest.trimStart());
      else if (this.#state === "thinking") rest = this.#whileThinking(rest);
      else if (this.#state === "ambiguous") rest = this.#whileAmbiguous(rest);
      else if (this.#state === "thinking-again") rest = this.#whileThinkingAgain(rest);
      else rest = this.#reasonedInTags ? this.#whileAnswering(rest) : this.#accept(rest);
    }
  }

  /** The server sends reasoning apart from the text, so text without a tag is not ambiguous. */
  reasoningIsSeparate(): void {
    if (this.#state === "start") this.#reasoning = "marked";
  }

  /** Stops holding ambiguous text back. */
  release(): void {
    this.#released = true;
    this.#flush();
  }

  /** The reply is over, so what looked like the start of a tag was text. `cutShort` says that the model did not end it. */
  end(cutShort = false): void {
    if (this.#state === "thinking-again") this.#accept(cutShort ? "" : this.#laterThought + this.#undecided);
    else if (this.#undecided === CLOSE) this.#closeUnopened();
    else if (this.#state !== "thinking") this.#accept(this.#undecided);
    this.#undecided = "";
    this.release();
  }

  #atStart(text: string): string | undefined {
    if (text.startsWith(OPEN)) {
      this.#state = "thinking";
      this.#reasoning = "marked";
      this.#reasonedInTags = true;
      return text.slice(OPEN.length);
    }
    if (text.startsWith(CLOSE)) {
      if (this.#reasoning === "none") this.#reasoning = "unopened";
      this.#reasonedInTags = true;
      return text.slice(CLOSE.length);
    }
    if (OPEN.startsWith(text) || CLOSE.startsWith(text)) return this.#postpone(text);
    this.#state = this.#reasoning === "none" ? "ambiguous" : "answer";
    return text;
  }

  #whileThinking(text: string): string | undefined {
    const at = text.indexOf(CLOSE);
    if (at < 0) return this.#postpone(text.slice(1 - CLOSE.length));
    this.#state = "start";
    return text.slice(at + CLOSE.length);
  }

  #whileAnswering(text: string): string | undefined {
    for (const { 0: found, index } of text.matchAll(/`|<think>/g)) {
      if (found === "`") this.#insideCode = !this.#insideCode;
      else if (!this.#insideCode) {
        this.#accept(text.slice(0, index));
        this.#state = "thinking-again";
        this.#laterThought = OPEN;
        return text.slice(index + OPEN.length);
      }
    }
    const certain = text.length - partialTagLength(text);
    this.#accept(text.slice(0, certain));
    return this.#postpone(text.slice(certain));
  }

  #whileThinkingAgain(text: string): string | undefined {
    const at = text.indexOf(CLOSE);
    if (at >= 0) {
      this.#state = "answer";
      return text.slice(at + CLOSE.length);
    }
    this.#laterThought += text.slice(0, 1 - CLOSE.length);
    return this.#postpone(text.slice(1 - CLOSE.length));
  }

  /** An answer may speak of the tags: as a pair, or one alone between backticks. */
  #whileAmbiguous(text: string): string | undefined {
    let certain = text.length - partialTagLength(text);
    for (const { 0: tag, index } of text.matchAll(TAGS)) {
      const after = text[index + tag.length];
      const backtickBefore = (text[index - 1] ?? this.#pieces.at(-1)?.at(-1)) === "`";
      if (tag === OPEN) this.#insideQuotedPair = !this.#expectsClose;
      else if (this.#insideQuotedPair) this.#insideQuotedPair = false;
      else if (backtickBefore && after === undefined) certain = index;
      else if (!backtickBefore || after !== "`") {
        this.#closeUnopened();
        return text.slice(index + tag.length);
      }
    }
    this.#accept(text.slice(0, certain));
    return this.#postpone(text.slice(certain));
  }

  #closeUnopened(): void {
    // What was given cannot be taken back, but the answer can at least start a paragraph of its own.
    if (this.#givenCount > 0) this.#give("\n\n");
    this.#pieces = [];
    this.#givenCount = 0;
    this.#state = "start";
    this.#reasoning = "unopened";
    this.#reasonedInTags = true;
  }

  #postpone(text: string): undefined {
    this.#undecided = text;
  }

  #accept(text: string): undefined {
    if (text !== "") this.#pieces.push(text);
    if (this.#released || this.#state === "answer") this.#flush();
  }

  #flush(): void {
    const pieces = this.#pieces.slice(this.#givenCount);
    this.#givenCount = this.#pieces.length;
    for (const piece of pieces) this.#give(piece);
  }
}

function partialTagLength(text: string): number {
  const tail = text.slice(Math.max(0, text.lastIndexOf("<")));
  return [OPEN, CLOSE].some((tag) => tag !== tail && tag.startsWith(tail)) ? tail.length : 0;
}
