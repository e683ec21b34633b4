// Colours the lines of a diff, and the words that differ in them.
import { presentableDiff } from "@codemirror/merge";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, lineNumbers } from "@codemirror/view";
import { type Sight, inSight, linesIn } from "../code/in-sight.ts";

/** One of ` `, `-`, `+` and `@` for each line. */
export const setSigns = StateEffect.define<string>();

const signs = StateField.define<string>({
  create: () => "",
  update: (old, { effects }) => effects.find((effect) => effect.is(setSigns))?.value ?? old,
});

const LINES: Record<string, Decoration | undefined> = {
  "-": Decoration.line({ class: "removed" }),
  "+": Decoration.line({ class: "added" }),
  "@": Decoration.line({ class: "gap" }),
};
const WORD = Decoration.mark({ class: "changed" });
/** In a longer change, the words that stay are there by chance. */
const MAX_CHANGE = 1500;

function decorate(state: EditorState, sight: Sight) {
  const [all, { doc }] = [state.field(signs), state];
  const [first, last] = [doc.lineAt(sight.from).number, doc.lineAt(sight.to).number];
  const decorations = linesIn(state, sight).flatMap(({ number, from }) => LINES[all[number - 1]]?.range(from) ?? []);
  for (const { 1: removed, 2: added, index } of all.matchAll(/(?<!-)(-+)(\++)/g)) {
    const [middle, end] = [index + removed.length, index + removed.length + added.length];
    if (end < first || index >= last || doc.line(end).to - doc.line(index + 1).from > MAX_CHANGE) continue;
    const [before, after] = [doc.line(index + 1).from, doc.line(middle + 1).from];
    for (const { fromA, toA, fromB, toB } of presentableDiff(
      doc.sliceString(before, after - 1),
      doc.sliceString(after, doc.line(end).to),
    )) {
      if (fromA < toA) decorations.push(WORD.range(before + fromA, before + toA));
      if (fromB < toB) decorations.push(WORD.range(after + fromB, after + toB));
    }
  }
  return decorations;
}

const GUTTER: Record<string, string | undefined> = { "-": "−", "+": "+", "@": "⋯" };

export const diff: Extension = [
  signs,
  inSight(decorate, (state) => state.field(signs)),
  lineNumbers({ formatNumber: (number, state) => GUTTER[state.field(signs)[number - 1]] ?? " " }),
];
