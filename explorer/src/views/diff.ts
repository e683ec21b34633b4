// Colours the lines of a diff, and the words that differ in them.
import { presentableDiff } from "@codemirror/merge";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, lineNumbers } from "@codemirror/view";
import { type Sight, inSight, linesIn } from "../code/in-sight.ts";

/** For each line, one of ` `, `-`, `+` and `@`, and what the gutter has beside it. */
interface Margin {
  signs: string;
  labels: string[];
}

const setMargin = StateEffect.define<Margin>();

const margin = StateField.define<Margin>({
  create: () => ({ signs: "", labels: [] }),
  update: (old, { effects }) => effects.find((effect) => effect.is(setMargin))?.value ?? old,
});

/** A removed line has its number before the step, and any other its number after it. A gap starts with its length. */
export function setSigns(signs: string, text: string) {
  let [before, after] = [0, 0];
  const labels = text.split("\n").map((line, index) => {
    const sign = signs[index];
    const length = sign === "@" ? parseInt(line) : 1;
    if (sign !== "+") before += length;
    if (sign !== "-") after += length;
    return sign === "@" ? "⋯" : sign === "-" ? `${before} −` : `${after} ${sign === "+" ? "+" : "\u00A0"}`;
  });
  return setMargin.of({ signs, labels });
}

const LINES: Record<string, Decoration | undefined> = {
  "-": Decoration.line({ class: "removed" }),
  "+": Decoration.line({ class: "added" }),
  "@": Decoration.line({ class: "gap" }),
};
const WORD = Decoration.mark({ class: "changed" });
/** In a longer change, the words that stay are there by chance. */
const MAX_CHANGE = 1500;

function decorate(state: EditorState, sight: Sight) {
  const [all, { doc }] = [state.field(margin).signs, state];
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

export const diff: Extension = [
  margin,
  inSight(decorate, (state) => state.field(margin)),
  lineNumbers({ formatNumber: (number, state) => state.field(margin).labels[number - 1] ?? "" }),
];
