import { shellWord, type WordedProposal } from "@correx/control";
import { CATALOG } from "../catalog/catalog.js";

/** The proposals of the last answer, which the person takes one at a time. */
export class OpenProposals {
  #waiting: WordedProposal[] = [];

  /** What the person is being asked, if anything. */
  get question(): string | undefined {
    return this.#waiting[0] && `${this.#waiting[0].question} (y/n)`;
  }

  offer(proposals: readonly WordedProposal[]): void {
    this.#waiting = [...proposals];
  }

  /** Reads a line as the reply. Any but a yes or a no drops every proposal, and is left to the caller. */
  reply(line: string): WordedProposal | "declined" | undefined {
    const proposal = this.#waiting.shift();
    if (proposal && /^y(es)?$/i.test(line.trim())) return proposal;
    if (proposal && /^(no?)?$/i.test(line.trim())) return "declined";
    this.#waiting = [];
    return undefined;
  }
}

/** The command that performs a proposal. */
export function commandFor(
  run: string,
  { operation, input }: Pick<WordedProposal, "operation" | "input">,
): string {
  const specs = Object.values(CATALOG).flat();
  const spec = specs.find(({ name }) => name === operation);
  const fields = new Map(
    Object.entries(Object(input)).filter(([, value]) => value !== undefined && value !== false),
  );
  const word = (value: unknown): string =>
    shellWord(typeof value === "object" ? JSON.stringify(value) : String(value));
  if (operation === "withdraw") return `correx steer ${run} --withdraw ${word(fields.get("note"))}`;
  if (operation === "edit_plan") return `printf %s ${word(fields.get("text"))} | correx plan ${run} --file -`;
  const flags = Object.keys(spec?.flags ?? {}).flatMap((usage) => {
    const [, flag = ""] = /--([\w-]+)/.exec(usage) ?? [];
    const name = flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    const value = fields.get(spec?.fields?.[name] ?? name);
    return value === undefined ? [] : [value === true ? `--${flag}` : `--${flag} ${word(value)}`];
  });
  const last = fields.get(spec?.args[1]?.slice(1, -1) ?? "");
  const words =
    last === undefined
      ? flags
      : String(last).startsWith("-")
        ? [...flags, "--", word(last)]
        : [word(last), ...flags];
  return ["correx", operation, run, ...words].join(" ");
}
