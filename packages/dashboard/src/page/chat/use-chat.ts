import { codeOf } from "@correx/control/wording";
import type { ChatLookUp, ChatProposal } from "@correx/server/client";
import { useContext, useEffect, useRef, useState } from "react";
import { randomId } from "../format.js";
import { explained } from "../parts/hooks.js";
import { Reconnects, useClient } from "../session/client-context.js";
import { recall, remember } from "../session/storage.js";
import type { History, Turn } from "../timeline/history.js";

/** What the person sends. With the same key, the server answers it from the log. */
export interface Message {
  readonly text: string;
  readonly mode: "CHAT" | "STEERING";
  readonly step?: number;
  readonly key?: string;
}

/** A message and what came of it. One from this page sorts after the last event that it had seen. */
export interface Exchange extends Turn {
  readonly steering?: boolean;
  readonly pending?: boolean;
  readonly error?: string;
  readonly lookUps?: readonly ChatLookUp[];
  readonly proposals?: readonly ChatProposal[];
}

/** A run's conversation. */
export interface Chat {
  readonly exchanges: readonly Exchange[];
  readonly busy: boolean;
  /** Resolves to false if the message should be typed again. */
  send(message: Message): Promise<boolean>;
  stop(): void;
}

const MAX_OWN = 100;

/** The turns in the log, whoever asked, with the look-ups and proposals of this page's own. */
export function useChat(run: string, history: History): Chat {
  const client = useClient();
  const [own, setOwn] = useState<readonly Exchange[]>([]);
  const current = useRef<AbortController>(undefined);
  // A question is kept until it is answered, and asked again after a reload or a lost connection.
  const unanswered = `correx.asked.${run}`;
  useEffect(() => {
    const kept = recall(unanswered);
    if (kept && !current.current) void send(JSON.parse(kept));
  }, [useContext(Reconnects)]);

  async function send({ text, mode, step, key = randomId() }: Message): Promise<boolean> {
    current.current = new AbortController();
    const { signal } = current.current;
    const steering = mode === "STEERING";
    if (!steering) remember(unanswered, JSON.stringify({ text, mode, key }));
    let exchange: Exchange = { key, sequence: history.sequence + 0.5, question: text, answer: "", steering };
    const update = (changes: Partial<Exchange>): void => {
      const next = { ...exchange, ...changes };
      exchange = next;
      setOwn((all) => [...all.filter((each) => each.key !== key), next].slice(-MAX_OWN));
    };
    update({ pending: true });
    let again = false;
    try {
      const { content, late, notice, proposals } = await client.chat(run, text, {
        ...{ mode, step, signal, idempotencyKey: key },
        onText: (piece) => update({ answer: exchange.answer + piece }),
        onLookUp(lookUp) {
          const byId = new Map([...(exchange.lookUps ?? []), lookUp].map((each) => [each.id, each]));
          update({ lookUps: [...byId.values()] });
        },
      });
      const stored = late
        ? "The note came too late: the run has ended."
        : "Note added. A review must check it before the next commit.";
      update({ answer: steering ? stored : content, notice, proposals });
    } catch (error) {
      again = !steering && ["disconnected", "unreachable"].includes(codeOf(error) ?? "");
      const stopped = steering
        ? "Stopped waiting for the model. The notes show whether yours was stored."
        : "Stopped.";
      if (again) update({ notice: "The connection was lost. This is asked again when it is back." });
      else update(signal.aborted ? { notice: stopped } : { error: explained(error) });
    }
    if (!steering && !again) remember(unanswered, null);
    current.current = undefined;
    update({ pending: false });
    return exchange.error === undefined;
  }

  const all = new Map(own.map((mine) => [mine.key, mine]));
  for (const turn of history.turns) all.set(turn.key, { ...all.get(turn.key), ...turn });
  return {
    exchanges: [...all.values()].sort((a, b) => a.sequence - b.sequence),
    busy: own.some(({ pending }) => pending),
    send,
    stop: () => current.current?.abort(),
  };
}
