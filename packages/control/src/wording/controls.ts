import type { RunView, StepView } from "@correx/pipeline";
import { UNFINISHED } from "./run-state.js";

/** One thing that a form asks for. */
export interface Field {
  readonly name: string;
  readonly label: string;
  /** One line of text by default. A choice's values come from whoever shows the form. */
  readonly kind?: "text" | "number" | "switch" | "choice";
  readonly required?: boolean;
  readonly hint?: string;
}

/** A button's words, and the form that it opens. With no `title` it acts at once. */
export interface Control {
  readonly label: string;
  /** The operation that must be allowed, if not the one of its own name. */
  readonly operation?: string;
  readonly title?: string;
  readonly help?: string;
  /** On the button that sends the form; `label` by default. */
  readonly verb?: string;
  readonly danger?: boolean;
  readonly fields?: readonly Field[];
}

/** The name of a control. */
export type ControlName =
  | ("start" | "approve" | "resume" | "pause" | "settings" | "cancel" | "land" | "pr" | "continue" | "fork")
  | ("add" | "edit" | "skip" | "retry" | "undo" | "withdraw" | "comment" | "request" | "follow");

const AT_ONCE: Field = { name: "parallel", label: "Steps at once", kind: "number", hint: "Such as 3" };
const TASK: Field = { name: "task", label: "What should be done", kind: "text" };
const GOES_ON = "If the run has finished, a new one goes on from it, on the same branch.";

/** What a page offers in place of commands and flags. */
export const CONTROLS: Readonly<Record<ControlName, Control>> = {
  start: {
    ...{ label: "New run", title: "Start a run", verb: "Start" },
    help: "Agents, checks and limits come from the repository's settings.",
    fields: [
      { ...TASK, required: true, hint: "A sentence, or a checklist of “- [ ] ” lines" },
      { name: "repo", label: "Repository", kind: "choice" },
      AT_ONCE,
      { name: "approve", label: "Let me approve the plan first", kind: "switch" },
    ],
  },
  approve: { label: "Approve the plan" },
  resume: { label: "Resume" },
  pause: { label: "Pause" },
  settings: {
    ...{ label: "Agent and limits", operation: "cancel", title: "Change the agent or a limit" },
    verb: "Apply and resume",
    help: "A run that is working is paused first. Limits are totals: an empty one stays, and “none” lifts it.",
    fields: [
      { name: "agent", label: "Agent", kind: "choice", hint: "As it is" },
      { name: "maxCost", label: "Cost in dollars", hint: "Such as 20" },
      { name: "maxTime", label: "Working time", hint: "Such as 8h" },
      { name: "until", label: "Until, by the server's clock", hint: "Such as 07:00" },
      AT_ONCE,
      { name: "reload", label: "Read the settings again", kind: "switch" },
    ],
  },
  cancel: {
    ...{ label: "Cancel run", title: "Cancel this run?", verb: "Cancel for good", danger: true },
    help: "It cannot be resumed afterwards. Its branch and its log stay.",
    fields: [{ name: "reason", label: "Reason", hint: "Optional" }],
  },
  land: {
    ...{ label: "Land", title: "Land this run?" },
    help: "Its base branch moves to the run's commits. After a rebase, the checks run first.",
    fields: [{ name: "rebase", label: "Rebase first if the base has moved", kind: "switch" }],
  },
  pr: {
    ...{ label: "Open a pull request", title: "Open a pull request?", verb: "Push and open" },
    help: "The branch is pushed, and the report becomes the pull request's text. One that is open is updated.",
    fields: [{ name: "draft", label: "As a draft", kind: "switch" }],
  },
  continue: {
    ...{ label: "Continue", title: "Go on from this run" },
    help: "A new run takes over the branch. With no task, it only rebases and verifies it.",
    fields: [TASK],
  },
  fork: {
    ...{ label: "Fork", title: "Fork from here" },
    help: "This makes a new, paused run with the plan, notes and files of the last checkpoint at or before this point.",
    fields: [{ name: "id", label: "Id of the new run", hint: "Made up if left empty" }],
  },
  add: {
    ...{ label: "Add step", title: "Add a step", verb: "Add" },
    fields: [{ name: "title", label: "What to do, after the other steps", required: true }],
  },
  edit: {
    ...{ label: "Edit", operation: "edit_plan", title: "Edit the step", verb: "Save" },
    fields: [
      { name: "title", label: "Title", required: true },
      { name: "detail", label: "Details", kind: "text" },
      { name: "dependsOn", label: "Depends on", hint: "Numbers of steps, such as 1, 2" },
    ],
  },
  skip: { label: "Skip", title: "Skip this step?", help: "Any work on it is kept, and not committed." },
  retry: {
    ...{ label: "Retry", title: "Retry this step", help: `It starts from its saved work. ${GOES_ON}` },
    fields: [{ name: "answer", label: "Your answer, or how to go on", kind: "text", hint: "Optional" }],
  },
  undo: { label: "Undo", title: "Undo this step?", help: `A new step reverts its commit. ${GOES_ON}` },
  withdraw: { label: "Withdraw" },
  comment: {
    ...{ label: "Comment", title: "Comment on a line", verb: "Add comment" },
    help: "Comments wait here until you send them together.",
    fields: [
      { name: "text", label: "Your comment", kind: "text", required: true },
      { name: "line", label: "Line", kind: "choice" },
    ],
  },
  request: { label: "Send as requests", operation: "steer" },
  follow: { label: "Continue with these", operation: "continue" },
};

const STEP_STATES: Readonly<Record<string, readonly string[]>> = {
  steer: UNFINISHED,
  skip: UNFINISHED,
  edit_plan: UNFINISHED,
  retry: ["parked", "skipped", "stuck"],
  undo: ["committed"],
};

/** Whether a run allows an operation now, and with `step`, on that step. */
export function allows({ allowed }: RunView, operation: string, step?: StepView): boolean {
  if (!allowed?.includes(operation)) return false;
  return step === undefined || (STEP_STATES[operation]?.includes(step.state) ?? true);
}

const FLAGS: Readonly<Record<string, string>> = {
  "--max-cost": "cost limit",
  "--max-time": "time limit",
  "--parallel": "number of steps at once",
};

/** Each way in which Correx's own sentences send a person to a terminal, and what a page says instead. */
const REWORDINGS: readonly (readonly [RegExp, (...found: string[]) => string])[] = [
  [/Resume with a higher --max-\w+\./g, () => `Raise it under “${CONTROLS.settings.label}”.`],
  [/The time given with --until|^--until/g, () => "The time to stop"],
  [/(?<=^|\. )(?:--max-cost|--max-time|--parallel)\b/g, (flag) => `The ${FLAGS[flag]}`],
  [/(?:--max-cost|--max-time|--parallel)\b/g, (flag) => `the ${FLAGS[flag]}`],
  [/\bresume (?:with )?--reload/g, () => `use “Read the settings again” under “${CONTROLS.settings.label}”`],
  [/Add one with --check, or run "correx init"/g, () => "Add one in the repository's correx.toml"],
  [/`correx land \S+ --rebase`/g, () => "Landing with “Rebase first”"],
  [
    /[`"]?correx (approve|resume|pause|cancel|land|continue|add|skip|retry|undo)\b(?: [\w.][\w.-]*\w| \w)?(?: \d+)?(?: --answer)?(?: "[^"\n]*"| '[^'\n]*')?[`"]?(?! --|[\w .-]* --)/g,
    (_, name) => `“${CONTROLS[name as ControlName].label}”`,
  ],
];

/** One of Correx's own sentences, with a page's controls for its commands and flags. A command that has none stays. */
export function inPageWords(text: string): string {
  return REWORDINGS.reduce((said, [pattern, reword]) => said.replace(pattern, reword), text);
}
