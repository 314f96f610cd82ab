import { messageOf } from "@correx/control/wording";
import type { ChatLookUp, ChatProposal } from "@correx/server/client";
import { useEffect, useRef, useState } from "react";
import { useClient } from "../session/client-context.js";
import type { History } from "../timeline/history.js";

/** What the person sends. */
export interface Message {
  readonly text: string;
  readonly mode: "CHAT" | "STEERING";
  readonly step?: number;
}

/** A message and what came of it. */
export interface Exchange {
  /** Its place among the log's events: a message from this page sorts after the last one seen. */
  readonly sequence: number;
  readonly key: string;
  readonly question: string;
  readonly answer: string;
  readonly steering?: boolean;
  readonly pending?: boolean;
  readonly notice?: string | null;
  readonly error?: string;
  readonly lookUps?: readonly ChatLookUp[];
  readonly proposals?: readonly ChatProposal[];
}

/** A run's conversation. */
export interface Chat {
  readonly exchanges: readonly Exchange[];
  readonly busy: boolean;
  /** Resolves to whether the message went through. */
  send(message: Message): Promise<boolean>;
  stop(): void;
}

const MAX_OWN = 100;

/** The turns in the log, whoever asked. This page's own stand in for theirs there, which have no look-ups or proposals. */
export function useChat(run: string, history: History): Chat {
  const client = useClient();
  const [own, setOwn] = useState<readonly Exchange[]>([]);
  const current = useRef<AbortController>(undefined);
  const sent = useRef(0);
  useEffect(() => () => current.current?.abort(), []);

  async function send({ text, mode, step }: Message): Promise<boolean> {
    current.current = new AbortController();
    const { signal } = current.current;
    const steering = mode === "STEERING";
    let exchange: Exchange = {
      key: `own-${sent.current++}`,
      sequence: history.sequence + 0.5,
      question: text,
      answer: "",
      steering,
      pending: true,
    };
    const update = (changes: Partial<Exchange>): void => {
      const next = { ...exchange, ...changes };
      exchange = next;
      setOwn((all) => [...all.filter(({ key }) => key !== next.key), next].slice(-MAX_OWN));
    };
    update({});
    try {
      const reply = await client.chat(run, text, {
        mode,
        step,
        signal,
        onText: (piece) => update({ answer: exchange.answer + piece }),
        onLookUp: (lookUp) => {
          const byId = new Map([...(exchange.lookUps ?? []), lookUp].map((each) => [each.id, each]));
          update({ lookUps: [...byId.values()] });
        },
      });
      const stored = reply.late
        ? "The note came too late: the run has ended."
        : "Note added. A review must check it before the next commit.";
      update({
        pending: false,
        answer: steering ? stored : reply.content,
        notice: reply.notice,
        proposals: reply.proposals,
      });
      return true;
    } catch (error) {
      const stopped = steering
        ? "Stopped waiting for the model. The notes show whether yours was stored."
        : "Stopped.";
      update({ pending: false, ...(signal.aborted ? { notice: stopped } : { error: messageOf(error) }) });
      return signal.aborted;
    }
  }

  const logged = history.turns.map((turn) => ({ ...turn, key: `event-${turn.sequence}` }));
  for (const mine of own.filter(({ steering }) => !steering)) {
    const twin = logged.findIndex(
      ({ sequence, question, answer }) =>
        sequence > mine.sequence && question === mine.question && (mine.pending || answer === mine.answer),
    );
    if (twin >= 0) logged.splice(twin, 1);
  }
  return {
    exchanges: [...logged, ...own].sort((a, b) => a.sequence - b.sequence),
    busy: own.some(({ pending }) => pending),
    send,
    stop: () => current.current?.abort(),
  };
}
