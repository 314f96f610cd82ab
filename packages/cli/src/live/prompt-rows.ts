import { parseChatLine } from "@correx/control";
import type { RunView } from "@correx/pipeline";
import stringWidth from "string-width";
import type { Style } from "../terminal/channel.js";
import { characters, type Frame, type Row, span } from "./row.js";

/** What Enter does with a line that is no command. */
export type Mode = "ask" | "steer" | "answer";

/** The input line and what goes with it. */
export interface Prompt {
  readonly mode: Mode;
  readonly sides: readonly [before: string, after: string];
  /** This process drives the run, so leaving pauses it. */
  readonly driving: boolean;
  /** Takes the place of the hints. */
  readonly message: string | null;
}

/** Only this much on each side of the cursor is laid out, however long the line. */
const SIDE_CHARS = 1000;

const MODES: Readonly<Record<Mode | "command", { readonly style: Style; readonly enter: string }>> = {
  ask: { style: "cyan", enter: "Enter asks, and changes nothing" },
  steer: { style: "yellow", enter: "Enter adds a note to the run" },
  answer: { style: "green", enter: "Enter answers, and the run goes on" },
  command: { style: "bold", enter: "Enter runs the command" },
};

/** The modes that make sense now. The first is the one to start in. */
export function modesOf(view: RunView): readonly Mode[] {
  if (!view.allowed?.includes("steer")) return ["ask"];
  return view.question === null ? ["ask", "steer"] : ["answer", "ask", "steer"];
}

/** The mode that Tab leads to. */
export function nextMode(mode: Mode, view: RunView): Mode {
  const modes = modesOf(view);
  return modes[modes.indexOf(mode) + 1] ?? modes[0] ?? "ask";
}

/** The label before a line, such as `ask › `. */
export function promptLabel(mode: Mode | "command"): { readonly text: string; readonly style: Style } {
  return { text: `${mode} › `, style: MODES[mode].style };
}

/** The line, wrapped, in at most `most` rows around the cursor. */
export function inputRows(prompt: Prompt, columns: number, most: number): Frame {
  const label = promptLabel(shownMode(prompt));
  const indent = label.text.length;
  const lines = [""];
  let x = indent;
  const lay = (text: string): void => {
    for (const character of characters(text.replaceAll("\t", " "))) {
      const width = stringWidth(character);
      if (character === "\n" || x + width >= columns) {
        lines.push("");
        x = indent;
      }
      if (character === "\n") continue;
      lines[lines.length - 1] += character;
      x += width;
    }
  };
  lay(prompt.sides[0].slice(-SIDE_CHARS));
  const cursor = { x: Math.min(x, columns - 1), y: lines.length - 1 };
  lay(prompt.sides[1].slice(0, SIDE_CHARS));
  const first = Math.max(0, cursor.y + 1 - most);
  return {
    rows: lines.slice(first, first + most).map((line, place) => ({
      left: [place === 0 ? label : span(" ".repeat(indent)), span(line)],
    })),
    cursor: { x: cursor.x, y: cursor.y - first },
  };
}

/** What Enter, Tab and Ctrl-C will do. */
export function hintRow(prompt: Prompt, view: RunView, columns: number): Row {
  if (prompt.message !== null) return { left: [span(prompt.message, "yellow")] };
  const next = nextMode(prompt.mode, view);
  const canResume = view.allowed?.includes("resume") && view.question === null;
  const others = [
    next !== prompt.mode && `Tab: ${next}`,
    `Ctrl-C: ${prompt.driving ? "pause" : "leave"}`,
    canResume && "/resume",
    "/help",
  ].filter(Boolean);
  const all = [MODES[shownMode(prompt)].enter, ...others].join(" · ");
  return { left: [span(all.length <= columns ? all : others.join(" · "), "dim")] };
}

function shownMode({ mode, sides }: Prompt): Mode | "command" {
  return parseChatLine(sides.join("")).kind === "ask" ? mode : "command";
}
