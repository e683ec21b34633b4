// Makes elements. A string is always a text node, so no text can become markup.

type Child = Node | string | false | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export const span = (className: string, ...children: Child[]) => make("span", { className }, ...children);

export const byId = (id: string) => document.getElementById(id) as HTMLElement;

/** A value as a line of JSON that is not too long for a row. */
export function spell(value: unknown) {
  const text = JSON.stringify(typeof value === "string" ? value.slice(0, 120) : value) ?? "";
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}

export const milliseconds = (ms: number) => `${ms.toFixed(ms < 1 ? 3 : 1)} ms`;

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
