// Decorations that are made only for the lines in sight, so that their cost does not grow with the text.
import type { EditorState, Range } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

export type Sight = EditorView["viewport"];
type Decorate = (state: EditorState, sight: Sight) => Range<Decoration>[];

/** `dependsOn` gives what they follow besides the text. */
export function inSight(decorate: Decorate, dependsOn?: (state: EditorState) => unknown) {
  const compute = ({ state, viewport }: EditorView) => Decoration.set(decorate(state, viewport), true);
  const create = (view: EditorView) => ({
    decorations: compute(view),
    update({ docChanged, viewportChanged, startState, state }: ViewUpdate) {
      if (docChanged || viewportChanged || dependsOn?.(startState) !== dependsOn?.(state))
        this.decorations = compute(view);
    },
  });
  return ViewPlugin.define(create, { decorations: ({ decorations }) => decorations });
}

export function linesIn({ doc }: EditorState, { from, to }: Sight) {
  const first = doc.lineAt(from).number;
  return Array.from({ length: doc.lineAt(to).number - first + 1 }, (_, index) => doc.line(first + index));
}

const MAX_HANG = 16;

/** The rest of a wrapped line stays to the right of its start. Tabs would lose their stops. */
export const hangingIndent = inSight((state, sight) =>
  linesIn(state, sight).flatMap(({ from, text }) => {
    const hang = Math.min(MAX_HANG, text.search(/[^ ]|$/) + 4);
    return text.startsWith("\t") ? [] : Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from);
  }),
);
