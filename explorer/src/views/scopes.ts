// The scopes and their variables, whose declarations and uses are marked in the source.
import { type Mark, plainMarks } from "../code/common.ts";
import type { Editor } from "../code/editor.ts";
import { count, make, span } from "../dom.ts";
import type { Range } from "../protocol.ts";
import { Rows, treeRow } from "./rows.ts";
import { type View, contains } from "./view.ts";

interface Binding {
  name: string;
  kind: string;
  notes: string[];
  declaration: Range | null;
  references: Range[];
}

interface Scope {
  title: string;
  range: Range | null;
  depth: number;
  bindings: Binding[];
}

interface Row {
  scope: Scope;
  binding?: Binding;
}

function marksOf({ scope, binding }: Row): Mark[] {
  if (!binding) return plainMarks(scope.range ? [scope.range] : []);
  const declaration: Mark[] = binding.declaration ? [{ range: binding.declaration, kind: "declaration" }] : [];
  return [...declaration, ...plainMarks(binding.references)];
}

export class ScopesView implements View<Scope[]> {
  readonly element: HTMLElement;
  readonly #list: Rows<Row>;
  readonly #empty = make("p", { className: "empty" }, "The code has no variables.");

  constructor(private readonly editor: Editor) {
    this.#list = new Rows<Row>({
      label: "Scopes",
      role: "tree",
      render({ scope: { title, range, depth }, binding }) {
        if (!binding)
          return treeRow(
            depth,
            undefined,
            span("main scope", title),
            span("aside", range?.map((at) => editor.placeOf(at)).join("–")),
          );
        const { name, kind, notes, references } = binding;
        const main = span(
          "main",
          span("name", name),
          span("keyword", kind),
          ...notes.map((note) => span("badge", note)),
        );
        return treeRow(depth + 1, undefined, main, span("aside", count(references.length, "reference")));
      },
      point: (row, isChosen) => editor.mark(row ? marksOf(row) : [], isChosen),
      enter: (row) =>
        marksOf(row)
          .slice(0, 1)
          .forEach(({ range }) => editor.enter(range)),
    });
    this.element = make("div", {}, this.#empty, this.#list.element);
  }

  show(scopes: Scope[]) {
    this.#empty.hidden = scopes.length > 0;
    this.#list.show(scopes.flatMap((scope) => [{ scope }, ...scope.bindings.map((binding) => ({ scope, binding }))]));
  }

  /** Goes to the variable there, or else to the innermost scope. */
  cursor(at: number) {
    const { rows } = this.#list;
    const isHere = (range: Range | null) => range !== null && contains(range, at);
    const index = rows.findIndex(
      ({ binding }) => binding && (isHere(binding.declaration) || binding.references.some(isHere)),
    );
    this.#list.reveal(index < 0 ? rows.findLastIndex(({ scope, binding }) => !binding && isHere(scope.range)) : index);
    this.editor.mark(index < 0 ? [] : marksOf(rows[index]));
  }
}
