import MarkdownIt, { type Token } from "markdown-it";
import { createElement, memo, type ReactNode } from "react";

/** HTML stays text, and an image is only a link. */
const parser = new MarkdownIt({ html: false, breaks: true }).disable("image");
parser.validateLink = (url) => /^https?:\/\//i.test(url);

/** Markdown as elements. No text is ever read as HTML, and nothing is fetched. */
export const Markdown: (props: { text: string }) => ReactNode = memo(({ text }: { text: string }) =>
  createElement("div", { className: "markdown" }, ...nodesOf(parser.parse(text, {}).values())),
);

/** The nodes up to the token that closes the enclosing one. */
function nodesOf(tokens: Iterator<Token>): ReactNode[] {
  const nodes: ReactNode[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting !== -1; next = tokens.next()) {
    const { type, tag, nesting, hidden, content, children } = next.value;
    const href = next.value.attrGet("href");
    const props: object = href
      ? { href, target: "_blank", rel: "noreferrer" }
      : { start: next.value.attrGet("start") };
    if (children || hidden) nodes.push(...nodesOf(children?.values() ?? tokens));
    else if (nesting === 1)
      nodes.push(createElement(/^h\d/.test(tag) ? "h3" : tag, props, ...nodesOf(tokens)));
    else if (tag === "code") nodes.push(createElement(type === "code_inline" ? tag : "pre", null, content));
    else nodes.push(tag ? createElement(tag) : content);
  }
  return nodes;
}

/** Markdown's words without its marks, for a line of a list. */
export function unmarked(text: string): string {
  const wordsOf = ({ children, content, tag }: Token): string =>
    children?.map(wordsOf).join("") ?? (content || (tag === "br" || tag === "p" ? " " : ""));
  return parser.parse(text, {}).map(wordsOf).join("").replace(/\s+/g, " ").trim();
}
