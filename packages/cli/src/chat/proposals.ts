import { shellWord, type WordedProposal } from "@correx/control";
import { CATALOG, flagsOf } from "../catalog/catalog.js";

/** The command that performs a proposal. */
export function commandFor(
  run: string,
  { operation, input }: Pick<WordedProposal, "operation" | "input">,
): string {
  const specs = Object.values(CATALOG).flat();
  const spec = specs.find(({ name }) => name === operation);
  const fields = new Map(Object.entries(Object(input)));
  const word = (value: unknown): string =>
    shellWord(typeof value === "object" ? JSON.stringify(value) : String(value));
  if (operation === "withdraw") return `correx steer ${run} --withdraw ${word(fields.get("note"))}`;
  if (operation === "edit_plan") return `printf %s ${word(fields.get("text"))} | correx plan ${run} --file -`;
  const flags = (spec ? flagsOf(spec) : []).flatMap(({ flag, field }) => {
    const value = fields.get(field);
    if (flag.startsWith("--no-")) return value === false ? [flag] : [];
    return value === undefined || value === false ? [] : [value === true ? flag : `${flag} ${word(value)}`];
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
