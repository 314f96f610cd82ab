import type { ContextEntry, ContextPack } from "@correx/inference";
import type { RouterL2Entry, RouterState } from "../state.js";
import { transcriptOf } from "../transcript.js";
import type { ItemWriter } from "./item-writer.js";
import { Lane, share } from "./lane.js";
import { asData, clip, omissionText } from "./wording.js";

const MAX_REASON_LENGTH = 1000;
/** A long note does not hide older, shorter ones, but the search for those that fit is bounded. */
const MAX_SKIPPED_NOTES = 16;

/** What fits of a state besides its status, in the order to show it, and how much does not. */
export interface Selection {
  readonly entries: readonly ContextEntry[];
  readonly omitted: ContextPack["omitted"];
}

/** Fills `room` tokens: why the workflow stopped, the notes, the stages that `text` names, then recent history. */
export function select(writer: ItemWriter, state: RouterState, text: string, room: number): Selection {
  const reason = new Lane({
    order: (state.statusReason ? [0] : []).values(),
    item(_, maxLength = MAX_REASON_LENGTH) {
      const entry = writer.entry(
        "status",
        "system",
        `Reason: ${asData(clip(state.statusReason ?? "", maxLength))}`,
      );
      return { entries: [entry], tokens: entry.tokens };
    },
  });
  const { notes, left: historyRoom } = selectNotes(writer, state, share([reason], room));

  const namedIndexes = namedStages(state.l2Memory, text);
  const named = new Lane(writer.reports(state.l2Memory, namedIndexes.values()));
  const stages = new Lane(writer.reports(state.l2Memory, newestFirst(state.l2Memory, namedIndexes)));
  const memories = new Lane(writer.reports(state.memories, newestFirst(state.memories)));
  const turns = new Lane(writer.conversation(state));
  const recent = [stages, turns, memories];

  const omitted = (): ContextPack["omitted"] => {
    const counts = {
      status: (state.statusReason ? 1 : 0) - reason.size,
      notes: state.notes.length - notes.length,
      stages: state.l2Memory.length + state.memories.length - named.size - stages.size - memories.size,
      conversation: transcriptOf(state).length - state.noteTurnIndexes.length - turns.size,
    };
    return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
  };
  const notice = (): ContextEntry | undefined => {
    const counts = omitted();
    const any = counts.notes ?? counts.stages ?? counts.conversation;
    return any === undefined ? undefined : writer.entry("status", "system", omissionText(counts));
  };

  const recentRoom = share([named], historyRoom);
  let left = share(recent, recentRoom);
  let shown = notice();
  // The notice takes its room from the richest lane of recent history, and never from anything dearer.
  while (shown && shown.tokens > left && shown.tokens <= recentRoom) {
    left += recent.reduce((a, b) => (b.tokens > a.tokens ? b : a)).giveBack();
    shown = notice();
  }
  const entries = Lane.entries(reason).concat(
    shown && shown.tokens <= left ? [shown] : [],
    notes,
    Lane.entries(named, stages),
    Lane.entries(memories),
    Lane.entries(turns),
  );
  return { entries, omitted: omitted() };
}

/** The newest notes that fit, whole, oldest first. */
function selectNotes(
  writer: ItemWriter,
  state: RouterState,
  room: number,
): { notes: ContextEntry[]; left: number } {
  const notes: ContextEntry[] = [];
  let left = room;
  for (let age = 1, skipped = 0; skipped < MAX_SKIPPED_NOTES; age++) {
    const note = state.notes.at(-age);
    if (!note) break;
    const { entries, tokens } = writer.note(note);
    if (tokens > left) {
      skipped++;
      continue;
    }
    notes.push(...entries);
    left -= tokens;
  }
  return { notes: notes.reverse(), left };
}

function* newestFirst(list: readonly unknown[], except: readonly number[] = []): Generator<number, void> {
  for (let index = list.length - 1; index >= 0; index--) if (!except.includes(index)) yield index;
}

const MAX_NAMED_STAGES = 8;
// Letters and digits part, so "step3" is "step 3". Scripts written without spaces go character by character.
const WORD = /\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}])+|\p{L}/gu;

/** For each name, its entries' indexes, oldest first. The first words of a name are there with none. */
type NameIndex = Map<string, number[]>;

// Chat leaves the list of stages the same object, so it is indexed once for many turns.
const indexes = new WeakMap<readonly RouterL2Entry[], NameIndex>();

/**
 * The indexes of the entries whose stage a text names, most wanted first. Case and punctuation do not
 * count, and `step-3/review` also goes by `step-3`. The newest entry of each name comes before any older one.
 */
function namedStages(entries: readonly RouterL2Entry[], text: string): number[] {
  if (entries.length === 0) return [];
  const index = indexes.get(entries) ?? indexNames(entries);
  indexes.set(entries, index);

  const words = wordsOf(text);
  const names = new Set<string>();
  for (const [start, first] of words.entries()) {
    for (let end = start + 1, name = first; index.has(name); name += ` ${words[end++]}`) {
      names.add(name);
      if (end === words.length) break;
    }
  }
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  const named = new Set<number>();
  for (let age = 1; age <= MAX_NAMED_STAGES; age++) {
    for (const name of longestFirst) {
      const found = index.get(name)?.at(-age);
      if (found !== undefined) named.add(found);
    }
  }
  return [...named].slice(0, MAX_NAMED_STAGES);
}

function indexNames(entries: readonly RouterL2Entry[]): NameIndex {
  const index: NameIndex = new Map();
  for (const [position, { stageId }] of entries.entries()) {
    let name = "";
    for (const segment of stageId.split("/")) {
      for (const word of wordsOf(segment)) {
        name = name === "" ? word : `${name} ${word}`;
        if (!index.has(name)) index.set(name, []);
      }
      index.get(name)?.push(position);
    }
  }
  return index;
}

function wordsOf(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
}
