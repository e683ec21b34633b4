// The tokens, with their type, value and range.
import { plainMarks } from "../code/common.ts";
import type { Editor } from "../code/editor.ts";
import { make, span, spell } from "../dom.ts";
import { Rows } from "./rows.ts";
import { type TemplateNode, tokensOf } from "./template.ts";
import { type Source, type View, lastAtMost } from "./view.ts";

/** As Babel has it, where the type of a comment is a string. */
export interface Token {
  type: { label: string } | string;
  value?: unknown;
  start: number;
  end: number;
}

interface Data {
  script: Token[];
  template: TemplateNode | null;
}

const COLOURS: [RegExp, string][] = [
  [/^(string|template|regexp|jsxText|text)$/, "string"],
  [/^(num|bigint)$/, "constant"],
  [/^(name|jsxName|attribute|expression)$/, "name"],
  [/Tag/, "type"],
  [/^(comment|eof)/i, "faint"],
  [/^[a-z]+$/, "keyword"],
];

export class TokensView implements View<Data> {
  readonly element: HTMLElement;
  readonly #list: Rows<Token>;

  constructor(editor: Editor) {
    this.#list = new Rows<Token>({
      label: "Tokens",
      role: "listbox",
      render({ type, value, start, end }) {
        const label = typeof type === "string" ? type : type.label;
        const colour = COLOURS.find(([pattern]) => pattern.test(label))?.[1] ?? "";
        return make("div", {}, span(colour, label), span("", spell(value)), span("aside", editor.placeOf(start)), span("aside", `${start}–${end}`));
      },
      point: (token, isChosen) => editor.mark(plainMarks(token ? [[token.start, token.end]] : []), isChosen),
      enter: ({ start, end }) => editor.select([start, end]),
    });
    const head = make("div", { className: "head", ariaHidden: "true" }, span("", "Type"), span("", "Value"), span("aside", "Line"), span("aside", "Range"));
    this.element = make("div", { className: "tokens" }, head, this.#list.element);
  }

  show({ script, template }: Data, { text, language }: Source) {
    if (language !== "vue") return this.#list.show(script);
    const tokens = script.slice(0, -1);
    this.#list.show((template ? tokensOf(template, text, tokens) : tokens).sort((one, other) => one.start - other.start));
  }

  cursor(at: number) {
    const { rows } = this.#list;
    this.#list.reveal(lastAtMost(rows.length, (index) => rows[index].start, at));
  }
}
