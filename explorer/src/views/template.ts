// The tree of a Vue template as the server gives it: in Vue's shape, with each `loc` as a range, and no empty list.
import type { Range } from "../protocol.ts";
import type { Token } from "./tokens.ts";

export const NODE_TYPES = [
  "Root",
  "Element",
  "Text",
  "Comment",
  "Expression",
  "Interpolation",
  "Attribute",
  "Directive",
];
export const TAG_TYPES = ["element", "component", "slot", "template"];

interface Leaf {
  type: 2 | 3 | 4;
  content: string;
  loc: Range;
}

export type TemplateNode =
  | Leaf
  | { type: 1; tag: string; props?: TemplateNode[]; children?: TemplateNode[]; loc: Range }
  | { type: 5; content: Leaf; loc: Range }
  | { type: 6; name: string; value?: Leaf; loc: Range }
  | { type: 7; rawName: string; exp?: Leaf; loc: Range };

/** The parser of templates makes nodes straight from the text, so their tokens are read off those. */
export function tokensOf(node: TemplateNode, text: string, tokens: Token[] = []) {
  const add = (label: string, start: number, end: number, value = text.slice(start, end)) =>
    tokens.push({ type: { label }, value, start, end });
  const [start, end] = node.loc;
  switch (node.type) {
    case 1: {
      add("startTag", start, start + 1 + node.tag.length, node.tag);
      for (const inner of [...(node.props ?? []), ...(node.children ?? [])]) tokensOf(inner, text, tokens);
      const close = text.lastIndexOf("<", end - 1);
      if (text.startsWith(`</${node.tag}`, close)) add("endTag", close, end, node.tag);
      break;
    }
    case 5:
      add("{{", start, start + 2);
      tokensOf(node.content, text, tokens);
      add("}}", end - 2, end);
      break;
    case 6:
      add("attribute", start, start + node.name.length);
      if (node.value) add("string", ...node.value.loc, node.value.content);
      break;
    case 7:
      add("directive", start, start + node.rawName.length);
      if (node.exp) tokensOf(node.exp, text, tokens);
      break;
    default:
      add(NODE_TYPES[node.type].toLowerCase(), start, end, node.content);
  }
  return tokens;
}
