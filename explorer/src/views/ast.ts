// The syntax tree, a row for each node. Nothing here recurses, as a tree may be 120,000 nodes high.
import { plainMarks } from "../code/common.ts";
import type { Editor } from "../code/editor.ts";
import { span, spell } from "../dom.ts";
import type { Range } from "../protocol.ts";
import { type Node, childrenOf, fieldsOf, rangeOf, typeOf } from "./nodes.ts";
import { type Packed, unpack } from "./packed.ts";
import { Rows, treeRow } from "./rows.ts";
import { type Source, type View, contains } from "./view.ts";

interface Data {
  script: Packed;
  template: Node | null;
}

/** What is known of a place in the tree. It outlives the node, which each keystroke replaces. */
class Fold {
  isOpen?: boolean;
  #inner?: Map<string, Fold>;

  at(key: string) {
    const fold = (this.#inner ??= new Map()).get(key) ?? new Fold();
    this.#inner.set(key, fold);
    return fold as Fold;
  }
}

interface Row {
  key: string;
  node: Node;
  depth: number;
  fold: Fold;
}

/** In a text up to this long, a few levels are open from the start. */
const SHORT = 4000;

export class AstView implements View<Data> {
  readonly element: HTMLElement;
  readonly #list: Rows<Row>;
  #root: Row = { key: "", node: {}, depth: 0, fold: new Fold() };
  #openDepth = 0;

  constructor(private readonly editor: Editor) {
    this.#list = new Rows<Row>({
      label: "AST",
      role: "tree",
      render: (row) => this.#render(row),
      point: (row, isChosen) => editor.mark(plainMarks(row ? [rangeOf(row.node) ?? [0, 0]] : []), isChosen),
      enter: ({ node }) => editor.enter(rangeOf(node) ?? [editor.cursor, editor.cursor]),
      fold: (index, opens) => this.#fold(index, opens),
    });
    this.element = this.#list.element;
  }

  show({ script: file, template }: Data, { text, language }: Source) {
    const { program } = unpack<{ program: Node & { body: Node[] } }>(file);
    const script =
      program.body.length > 0 ? { ...program, start: program.body[0].start, end: program.body.at(-1)?.end } : null;
    this.#root.node =
      language === "vue" ? { type: "Component", start: 0, end: text.length, template, script } : program;
    this.#openDepth = text.length < SHORT ? 3 : language === "vue" ? 2 : 1;
  }

  /** Opens the way to the smallest node that holds the selection, and marks it. */
  cursor(_: number, isTyping: boolean) {
    const { from, to } = this.editor.state.selection.main;
    let { node, fold } = this.#root;
    for (let next; (next = childAt(node, [from, to])); node = next[1]) {
      fold.isOpen = true;
      fold = fold.at(next[0]);
    }
    this.#list.show(this.#flatten());
    this.#list.reveal(this.#list.rows.findIndex((row) => row.fold === fold));
    if (!isTyping) this.editor.mark(plainMarks(node === this.#root.node ? [] : [rangeOf(node) ?? [0, 0]]));
  }

  #isOpen({ fold, depth }: Row) {
    return fold.isOpen ?? depth < this.#openDepth;
  }

  #flatten() {
    const [rows, pending] = [[] as Row[], [this.#root]];
    for (let row; (row = pending.pop()); rows.push(row)) {
      if (!this.#isOpen(row)) continue;
      for (const [key, node] of childrenOf(row.node).reverse())
        pending.push({ key, node, depth: row.depth + 1, fold: row.fold.at(key) });
    }
    return rows;
  }

  #fold(index: number, opens?: boolean) {
    const [list, row] = [this.#list, this.#list.rows[index]];
    const isLeaf = childrenOf(row.node).length === 0;
    if (!isLeaf && opens !== this.#isOpen(row)) {
      row.fold.isOpen = !this.#isOpen(row);
      list.show(this.#flatten());
    } else if (opens === false) {
      list.choose(list.rows.findLastIndex((other, place) => place < index && other.depth < row.depth));
    } else if (!isLeaf) {
      list.choose(index + 1);
    }
  }

  #render(row: Row) {
    const { key, node, depth } = row;
    const fields = fieldsOf(node).map(([name, value]) => {
      const isFlag = value === true && name !== "value";
      return isFlag
        ? span("keyword", name)
        : span("faint", `${name}: `, span(typeof value === "string" ? "string" : "constant", spell(value)));
    });
    const main = span("main", key !== "" && span("faint", key), span("type", typeOf(node)), ...fields);
    return treeRow(
      depth,
      childrenOf(node).length > 0 ? this.#isOpen(row) : undefined,
      main,
      span("aside", rangeOf(node)?.join("–")),
    );
  }
}

/** Of two that touch, the one that starts there, or else the smaller. */
function childAt(node: Node, [from, to]: Range) {
  let best: { child: [string, Node]; cost: number } | undefined;
  for (const child of childrenOf(node)) {
    const range = rangeOf(child[1]);
    if (!range || !contains(range, from) || !contains(range, to)) continue;
    const cost = range[1] - range[0] + (range[1] === from ? 2 ** 32 : 0);
    if (!best || cost < best.cost) best = { child, cost };
  }
  return best?.child;
}
