type Child = string | Child[];

const render = (child: Child): string => (typeof child === "string" ? child : child.map(render).join(""));

/** What JSX is compiled to here, in place of React. */
export function html(tag: string, _attributes: null, ...children: Child[]): string {
  return `<${tag}>${render(children)}</${tag}>`;
}

declare global {
  namespace JSX {
    type Element = string;
    type IntrinsicElements = Record<string, object>;
  }
}
