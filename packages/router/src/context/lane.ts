import type { ContextEntry } from "@correx/inference";

/** Entries that are shown together or not at all, such as a question and its answer. */
export interface Item {
  readonly entries: readonly ContextEntry[];
  readonly tokens: number;
}

/** One kind of history, most wanted first. */
export interface LaneSource {
  /** Indexes into the history. It is read only as far as there is room. */
  readonly order: Iterator<number, void>;
  /** The item at an index. With `maxLength`, its text is cut to that. */
  item(index: number, maxLength?: number): Item;
}

interface Placed {
  readonly index: number;
  readonly item: Item;
}

/** Takes items from one kind of history while they fit. */
export class Lane {
  readonly #source: LaneSource;
  readonly #taken: Placed[] = [];
  #next: Placed | undefined;
  #tokens = 0;
  #size = 0;

  constructor(source: LaneSource) {
    this.#source = source;
    this.#advance();
  }

  /** The tokens that it has taken. */
  get tokens(): number {
    return this.#tokens;
  }

  /** The tokens of its next item; infinite if there is none. */
  get nextTokens(): number {
    return this.#next?.item.tokens ?? Number.POSITIVE_INFINITY;
  }

  /** How many entries it has taken. */
  get size(): number {
    return this.#size;
  }

  /** Cuts the next item's text until it fits in `room`, if enough of it would be left to mean something. */
  shortenNext(room: number): void {
    if (!this.#next || this.#next.item.tokens <= room) return;
    const { index } = this.#next;
    for (let maxLength = 1024; maxLength >= 64; maxLength /= 2) {
      const item = this.#source.item(index, maxLength);
      if (item.tokens > room) continue;
      this.#next = { index, item };
      return;
    }
  }

  /** Takes the next item, and returns its tokens. */
  take(): number {
    const next = this.#next;
    if (!next) return 0;
    this.#taken.push(next);
    this.#tokens += next.item.tokens;
    this.#size += next.item.entries.length;
    this.#advance();
    return next.item.tokens;
  }

  /** Gives back the last item taken, and returns its tokens. */
  giveBack(): number {
    const { tokens = 0, entries = [] } = this.#taken.pop()?.item ?? {};
    this.#size -= entries.length;
    this.#tokens -= tokens;
    return tokens;
  }

  /** What some lanes of one history have taken, oldest first. */
  static entries(...lanes: readonly Lane[]): ContextEntry[] {
    const entries: ContextEntry[] = [];
    const taken = lanes.reduce<Placed[]>((all, lane) => all.concat(lane.#taken), []);
    for (const { item } of taken.sort((a, b) => a.index - b.index))
      for (const entry of item.entries) entries.push(entry);
    return entries;
  }

  #advance(): void {
    const { done, value } = this.#source.order.next();
    this.#next = done ? undefined : { index: value, item: this.#source.item(value) };
  }
}

/**
 * Shares `room` among lanes: the next item always goes to the lane that would then hold the fewest tokens,
 * so none crowds out another, and room that one does not need goes to the rest. Returns the room left.
 */
export function share(lanes: readonly Lane[], room: number): number {
  const wanting = lanes.filter((lane) => Number.isFinite(lane.nextTokens));
  for (const lane of wanting) lane.shortenNext(Math.floor(room / wanting.length));
  let left = room;
  for (;;) {
    let poorest: Lane | undefined;
    for (const lane of wanting) {
      if (lane.nextTokens > left) continue;
      if (!poorest || lane.tokens + lane.nextTokens < poorest.tokens + poorest.nextTokens) poorest = lane;
    }
    if (!poorest) return left;
    left -= poorest.take();
  }
}
