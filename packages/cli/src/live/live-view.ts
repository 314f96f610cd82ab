import { type ChatLine, parseChatLine, type Run, type RunListener } from "@correx/control";
import type { StoredEvent } from "@correx/events";
import { messageOf } from "@correx/events/text";
import type { RunActivity, RunView } from "@correx/pipeline";
import { ExitCode } from "../exit-code.js";
import { frameOf, nextTickMs } from "./frame.js";
import { readKeys } from "./keyboard.js";
import { LineEditor, MAX_LINE_CHARS } from "./line-editor.js";
import { LiveChat, type ViewActions } from "./live-chat.js";
import { type Mode, modesOf, nextMode, promptLabel } from "./prompt-rows.js";
import { Screen } from "./screen.js";
import { Scrollback } from "./scrollback.js";
import type { Terminal } from "./terminal.js";

const ACTIVITY_KEPT = 5;
/** How long changes are gathered before they are drawn. A key is drawn sooner than the run. */
const DRAW_DELAY_MS = { key: 5, run: 60, activity: 250 };

/** What the view needs from the command that opened it. */
export interface ViewOwner extends ViewActions {
  isDriving(): boolean;
}

/** A run on a terminal: finished lines above, then its state, then a line to type in. It has the terminal until `close`. */
export class LiveView implements RunListener {
  readonly scrollback: Scrollback;
  readonly chat: LiveChat;
  readonly #owner: ViewOwner;
  readonly #screen: Screen;
  readonly #editor = new LineEditor();
  readonly #giveBack: () => void;
  #view: RunView;
  #activity: readonly RunActivity[] = [];
  #mode: Mode;
  #message: string | null = null;
  #nextDraw: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  #closed = false;
  #hasFailed = false;

  constructor(terminal: Terminal, run: Run, view: RunView, owner: ViewOwner) {
    this.#owner = owner;
    this.#view = view;
    this.#mode = modesOf(view)[0] ?? "ask";
    this.#screen = new Screen(terminal);
    this.scrollback = new Scrollback(
      () => this.#screen.size.columns,
      terminal.coloured,
      () => this.#drawIn(DRAW_DELAY_MS.run),
    );
    this.chat = new LiveChat(run, this.scrollback, owner);
    const stopReading = readKeys(terminal, {
      onText: (text) => this.#typed(() => this.#insert(text)),
      onKey: (key) => this.#typed(() => this.#press(key)),
      onEnd: () => owner.leaving.interrupt("The terminal was closed."),
    });
    const redraw = (): void => this.#redraw();
    const restore = (): void => this.#restore();
    owner.leaving.signal.addEventListener("abort", () => this.chat.stopAnswer());
    terminal.stdout.on("resize", redraw);
    process.on("exit", restore);
    this.#giveBack = () => {
      process.off("exit", restore);
      terminal.stdout.off("resize", redraw);
      stopReading();
    };
    this.#drawIn(DRAW_DELAY_MS.run);
  }

  onEvent(event: StoredEvent, view: RunView): void {
    this.scrollback.progress(event, view);
  }

  onView(view: RunView): void {
    const [before, after] = [modesOf(this.#view), modesOf(view)];
    // What Enter does never changes under a line that is being typed.
    if (before.join() !== after.join() && this.#editor.text === "") this.#mode = after[0] ?? "ask";
    this.#view = view;
    this.#drawIn(DRAW_DELAY_MS.run);
  }

  onActivity(activity: RunActivity): void {
    this.#activity = [...this.#activity, activity].slice(-ACTIVITY_KEPT);
    this.#drawIn(DRAW_DELAY_MS.activity);
  }

  /** Lets an answer finish, and gives the terminal back. */
  async close(): Promise<void> {
    await this.chat.close();
    this.#restore();
  }

  #restore(): void {
    if (this.#closed) return;
    this.scrollback.endReply();
    if (this.#editor.text.trim() !== "") this.scrollback.say(`Not sent: ${this.#editor.text}`, "yellow");
    this.#closed = true;
    clearTimeout(this.#nextDraw?.timer);
    this.#screen.erase(this.scrollback.take());
    this.#giveBack();
  }

  #typed(act: () => void): void {
    this.#message = null;
    act();
    this.#drawIn(DRAW_DELAY_MS.key);
  }

  #insert(text: string): void {
    if (!this.#editor.insert(text))
      this.#message = `Left out: a line holds at most ${MAX_LINE_CHARS.toLocaleString("en")} characters.`;
  }

  #press(key: string): void {
    if (key === "ctrl-c" && this.#owner.leaving.signal.aborted) process.exit(ExitCode.interrupted);
    if (key === "ctrl-c") this.#owner.leaving.interrupt();
    else if (key === "return" || key === "enter") this.#submit();
    else if (key === "tab") this.#mode = nextMode(this.#mode, this.#view);
    else if (key === "escape") this.chat.stopAnswer();
    else if (key === "ctrl-l") this.#redraw();
    else if (key === "ctrl-d" && this.#editor.text === "" && !this.#owner.isDriving())
      this.#owner.leaving.quit();
    else this.#editor.press(key);
  }

  #submit(): void {
    if (this.#editor.text.trim() === "" || this.#owner.leaving.signal.aborted) return;
    const replying = this.chat.reply(this.#editor.text);
    if (replying) {
      this.#editor.take();
      return void replying.then(() => this.#drawIn(DRAW_DELAY_MS.run));
    }
    const parsed = parseChatLine(this.#editor.text);
    const mode = parsed.kind === "ask" ? this.#mode : "command";
    const line: ChatLine =
      parsed.kind === "ask" && mode !== "ask"
        ? { ...parsed, kind: "command", name: mode === "answer" ? "resume" : "steer" }
        : parsed;
    if (line.kind === "ask" && this.chat.isAnswering) {
      this.#message = "An answer is still coming. Wait for it, or stop it with Esc.";
      return;
    }
    this.scrollback.say(this.#editor.take().trim(), "bold", promptLabel(mode));
    // Each note is a choice, so the next line is a question again.
    if (mode === "steer" || mode === "answer") this.#mode = "ask";
    void this.chat.send(line).then(() => this.#drawIn(DRAW_DELAY_MS.run));
  }

  #redraw(): void {
    this.#screen.erase();
    this.#drawIn(DRAW_DELAY_MS.run);
  }

  #drawIn(delayMs: number): void {
    const at = performance.now() + delayMs;
    if (this.#closed || (this.#nextDraw && this.#nextDraw.at <= at)) return;
    clearTimeout(this.#nextDraw?.timer);
    this.#nextDraw = { at, timer: setTimeout(() => this.#draw(), delayMs) };
  }

  #draw(): void {
    this.#nextDraw = undefined;
    const [view, now, driving] = [this.#view, Date.now(), this.#owner.isDriving()];
    const stopping = driving && this.#owner.leaving.signal.aborted;
    const waitingFor = this.#editor.text === "" ? this.chat.waitingFor : null;
    const message = stopping ? "Pausing. Press Ctrl-C again to exit at once." : (this.#message ?? waitingFor);
    const prompt = { mode: this.#mode, sides: this.#editor.sides, driving, message };
    const finished = this.scrollback.take();
    const scene = { view, now, prompt, activity: this.#activity, reply: this.scrollback.replyRow };
    try {
      this.#screen.show(frameOf(scene, this.#screen.size), finished);
    } catch (error) {
      this.#screen.erase(finished);
      // Thrown from a timer, it would end the process and with it the run.
      if (!this.#hasFailed) this.scrollback.say(`The view could not be drawn: ${messageOf(error)}`, "red");
      this.#hasFailed = true;
    }
    const tickMs = nextTickMs(view, now);
    if (tickMs !== null) this.#drawIn(tickMs);
  }
}
