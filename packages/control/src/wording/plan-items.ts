/** What a person may reword of a step. */
export interface StepText {
  readonly title?: string;
  readonly detail?: string;
  /** Such as `1, 2`. */
  readonly dependsOn?: string;
}

/** The text of `correx plan` in pieces, and which of them is a step's. Details are indented, so none begins a piece. */
function piecesOf(plan: string, step: number): { pieces: string[]; at: number } {
  const pieces = plan.split(/^(?=- \[.\] \d+\. |<!-- )/m);
  const at = pieces.findIndex((piece) => piece.startsWith(`- [ ] ${step}. `));
  if (at === -1) throw new Error(`Step ${step} has just been settled, so it cannot change.`);
  return { pieces, at };
}

/** An unfinished step as the plan's text has it. */
export function stepInPlan(plan: string, step: number): StepText {
  const { pieces, at } = piecesOf(plan, step);
  const [, title, dependsOn, detail = ""] =
    /^.{6}\d+\. (.*)\n(?: {2}Depends on: ([\d, ]+)\n)?([\s\S]*)/.exec(pieces[at] ?? "") ?? [];
  return { title, dependsOn, detail: detail.replace(/^ {2}/gm, "").trim() };
}

/** The plan's text with one step reworded. */
export function withStepText(
  plan: string,
  step: number,
  { title = "", detail, dependsOn }: StepText,
): string {
  const { pieces, at } = piecesOf(plan, step);
  const body = [dependsOn && `Depends on: ${dependsOn}`, detail].filter(Boolean).join("\n");
  return pieces
    .with(at, `- [ ] ${step}. ${title.replace(/\s+/g, " ")}\n${body.replace(/^/gm, "  ")}\n`)
    .join("");
}

/** The plan's text with one step in the place of another. */
export function withStepMoved(plan: string, step: number, other: number): string {
  const { pieces, at } = piecesOf(plan, step);
  return pieces
    .toSpliced(at, 1)
    .toSpliced(piecesOf(plan, other).at, 0, pieces[at] ?? "")
    .join("");
}
