// Reads a node of Babel's tree or of Vue's, without knowing its type.
import type { Range } from "../protocol.ts";
import { NODE_TYPES, TAG_TYPES } from "./template.ts";

export interface Node {
  type?: string | number;
  start?: number;
  end?: number;
  loc?: Range;
  [field: string]: unknown;
}

/** They are the range, or repeat other fields. */
const HIDDEN = new Set(["type", "start", "end", "loc", "nameLoc", "extra", "constType"]);

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;

export const typeOf = ({ type }: Node) => (typeof type === "number" ? NODE_TYPES[type] : (type ?? ""));

export const rangeOf = ({ start, end, loc }: Node): Range | undefined =>
  start === undefined || end === undefined ? loc : [start, end];

/** Each with the field that it is in, as `body[2]`. */
export function childrenOf(node: Node) {
  const children: [string, Node][] = [];
  for (const key in node) {
    const value = node[key];
    if (HIDDEN.has(key) || !isNode(value)) continue;
    if (!Array.isArray(value)) children.push([key, value]);
    else value.forEach((item, index) => isNode(item) && children.push([`${key}[${index}]`, item]));
  }
  return children;
}

/** The plain fields, less the flags that are off. */
export function fieldsOf(node: Node) {
  const fields = Object.entries(node).filter(([key, value]) => {
    const isOff =
      value === null || (value === false && key !== "value") || (value === 0 && (key === "ns" || key === "tagType"));
    return !HIDDEN.has(key) && !isNode(value) && !isOff;
  });
  return fields.map(([key, value]) => [key, key === "tagType" ? TAG_TYPES[value as number] : value] as const);
}
