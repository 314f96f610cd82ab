import { decodeXML } from "entities/decode";
import type { Candidate } from "./parse-result.js";

const LEAVES = ["summary", "title", "detail", "after"];

type Draft = { summary?: string; steps: Record<string, string>[] };
type Piece = {
  readonly text: string;
  readonly end: number;
  readonly tag?: string;
  readonly edge?: "open" | "close";
};

/**
 * The `<plan>` elements in prose. Only a plan's own tags are markup, since models write `Array<string>` and
 * `a && b` in a detail unescaped, which an XML parser would refuse or drop.
 */
export function* xmlPlans(text: string): Generator<Candidate> {
  let plan: Draft | undefined;
  let leaf: { readonly tag: string; text: string } | undefined;
  for (const piece of pieces(text)) {
    const { tag = "", edge, end } = piece;
    if (tag === "plan") {
      const syntaxError = leaf && `<${leaf.tag}> is not closed`;
      if (plan && edge === "close") yield { end, value: plan, ...(syntaxError && { syntaxError }) };
      plan = edge === "open" ? { steps: [] } : undefined;
      leaf = undefined;
    } else if (plan && leaf && tag === leaf.tag && edge === "close") {
      Object.assign((tag === "summary" ? plan : plan.steps.at(-1)) ?? {}, { [tag]: leaf.text });
      leaf = undefined;
    } else if (leaf) leaf.text += piece.text;
    else if (plan && edge === "open" && tag === "step") plan.steps.push({});
    else if (plan && edge === "open" && LEAVES.includes(tag)) leaf = { tag, text: "" };
  }
  if (plan?.steps.length) yield { end: text.length, value: plan, syntaxError: "<plan> is not closed" };
}

function* pieces(text: string): Generator<Piece> {
  const markup = /<!\[CDATA\[|<(\/?)(plan|summary|step|title|detail|after)(\s[^<>]{0,200}|\/)?>/g;
  const lastCdataEnd = text.lastIndexOf("]]>");
  let at = 0;
  for (let match = markup.exec(text); match; match = markup.exec(text)) {
    const [whole, slash, tag, attributes] = match;
    if (tag === undefined && lastCdataEnd < markup.lastIndex) continue;
    yield { text: decodeXML(text.slice(at, match.index)), end: match.index };
    at = markup.lastIndex;
    if (tag === undefined) {
      const end = text.indexOf("]]>", at);
      yield { text: text.slice(at, end), end };
      at = end + 3;
      markup.lastIndex = at;
      continue;
    }
    yield { text: whole, end: at, tag, edge: slash ? "close" : "open" };
    if (attributes?.endsWith("/")) yield { text: "", end: at, tag, edge: "close" };
  }
}
