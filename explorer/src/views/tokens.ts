// The tokens, with their type, value and range.
import { plainMarks } from "../code/common.ts";
import type { Editor } from "../code/editor.ts";
import { make, span, spell } from "../dom.ts";
import type { Range } from "../protocol.ts";
import { type Packed, unpack } from "./packed.ts";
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
  script: Packed;
  template: TemplateNode | null;
}

/** One of a script stays packed until it is drawn. */
type Row = Token | unknown[];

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
  readonly #list: Rows<Row>;
  #shapes: Packed[1] = [];

  constructor(editor: Editor) {
    this.#list = new Rows<Row>({
      label: "Tokens",
      role: "listbox",
      render: (row) => {
        const { type, value, start, end } = this.#token(row);
        const label = typeof type === "string" ? type : type.label;
        const colour = COLOURS.find(([pattern]) => pattern.test(label))?.[1] ?? "";
        return make(
          "div",
          {},
          span(colour, label),
          span("", spell(value)),
          span("aside", editor.placeOf(start)),
          span("aside", `${start}–${end}`),
        );
      },
      point: (row, isChosen) => editor.mark(plainMarks(row ? [this.#range(row)] : []), isChosen),
      enter: (row) => editor.enter(this.#range(row)),
    });
    const head = make(
      "div",
      { className: "head", ariaHidden: "true" },
      span("", "Type"),
      span("", "Value"),
      span("aside", "Line"),
      span("aside", "Range"),
    );
    this.element = make("div", { className: "tokens" }, head, this.#list.element);
  }

  show({ script: [packed, shapes], template }: Data, { text, language }: Source) {
    const script = packed as Row[];
    this.#shapes = shapes;
    if (language !== "vue") return this.#list.show(script);
    const tokens = script.slice(0, -1).map((row) => this.#token(row));
    this.#list.show(
      (template ? tokensOf(template, text, tokens) : tokens).sort((one, other) => one.start - other.start),
    );
  }

  cursor(at: number) {
    const { rows } = this.#list;
    this.#list.reveal(lastAtMost(rows.length, (index) => this.#token(rows[index]).start, at));
  }

  #token(row: Row) {
    return Array.isArray(row) ? unpack<Token>([row, this.#shapes]) : row;
  }

  #range(row: Row): Range {
    const { start, end } = this.#token(row);
    return [start, end];
  }
}
