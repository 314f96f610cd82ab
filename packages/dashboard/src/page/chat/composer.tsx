import { allows } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { Button } from "../parts/states.js";
import type { Chat, Message } from "./use-chat.js";

const MODES = [
  ["CHAT", "Ask"],
  ["STEERING", "Steer"],
] as const;

/** Where a person types. A message that fails comes back into the box. */
export function Composer({ view, chat }: { view: RunView; chat: Chat }): ReactNode {
  const [text, setText] = useState("");
  const [mode, setMode] = useState<Message["mode"]>("CHAT");
  const [step, setStep] = useState("");
  const steering = mode === "STEERING";
  const steps = view.steps.filter((each) => allows(view, "steer", each) || String(each.number) === step);
  const submit = async (): Promise<void> => {
    if (chat.busy || text.trim() === "") return;
    setText("");
    const sent = await chat.send({
      text: text.trim(),
      mode,
      step: steering && step ? Number(step) : undefined,
    });
    if (!sent) setText((typed) => typed || text);
  };
  return (
    <form
      className="composer stack"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <textarea
        aria-label="Message"
        rows={2}
        placeholder={steering ? "Tell the agents what to do differently" : "Ask about this run"}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void submit();
        }}
      />
      <div className="buttons">
        <fieldset className="switch" aria-label="Kind of message">
          {MODES.map(([value, name]) => (
            <label key={value}>
              <input type="radio" name="mode" checked={mode === value} onChange={() => setMode(value)} />
              {name}
            </label>
          ))}
        </fieldset>
        {steering && (
          <select aria-label="Applies to" value={step} onChange={(event) => setStep(event.target.value)}>
            <option value="">Whole run</option>
            {steps.map(({ number }) => (
              <option key={number} value={number}>
                Step {number}
              </option>
            ))}
          </select>
        )}
        <span className="grow" />
        {chat.busy && <Button onClick={chat.stop}>Stop</Button>}
        {!chat.busy && (
          <Button type="submit" className="primary">
            Send
          </Button>
        )}
      </div>
    </form>
  );
}
