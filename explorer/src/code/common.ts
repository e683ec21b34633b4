// What the editor and the read-only panes share: languages, colours, marks and keys.
import { defaultKeymap } from "@codemirror/commands";
import { cssLanguage } from "@codemirror/lang-css";
import { jsxLanguage, tsxLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { vue } from "@codemirror/lang-vue";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { type Extension, StateEffect, StateField, Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Range } from "../protocol.ts";
import { hangingIndent } from "./in-sight.ts";

export const LANGUAGES = {
  js: jsxLanguage,
  ts: typescriptLanguage,
  tsx: tsxLanguage,
  vue: vue().language,
  css: cssLanguage,
};
export type Language = keyof typeof LANGUAGES;

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.string, tags.regexp, tags.attributeValue], class: "string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.unit], class: "constant" },
  { tag: [tags.typeName, tags.className, tags.tagName], class: "type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.attributeName], class: "name" },
  { tag: tags.comment, class: "faint" },
]);

export interface Mark {
  range: Range;
  kind: "mark" | "declaration";
}

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

/** Replaces the marks. With `reveals`, it scrolls to the first. */
export function mark(view: EditorView, list: Mark[], reveals = false) {
  const valid = list.filter(({ range: [start, end] }) => start < end && end <= view.state.doc.length);
  if (valid.length === 0 && view.state.field(marks).size === 0) return;
  const decorations = valid.map(({ range, kind }) => Decoration.mark({ class: kind }).range(...range));
  const scroll = reveals && valid.length > 0 ? [scrollTo(view, valid[0].range[0])] : [];
  view.dispatch({ effects: [setMarks.of(Decoration.set(decorations, true)), ...scroll] });
}

/** A place that is far away comes to the middle. */
function scrollTo(view: EditorView, at: number) {
  const [{ top, bottom }, { scrollTop, clientHeight }] = [view.lineBlockAt(at), view.scrollDOM];
  return EditorView.scrollIntoView(at, {
    y: bottom < scrollTop || top > scrollTop + clientHeight ? "center" : "nearest",
    yMargin: 24,
  });
}

/** The one change that turns `old` into `text`, less what they share at each end. */
export function difference(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old.charCodeAt(head) === text.charCodeAt(head)) head++;
  while (head + tail < shorter && old.charCodeAt(old.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail))
    tail++;
  return { from: head, to: old.length - tail, insert: Text.of(text.slice(head, text.length - tail).split("\n")) };
}

export const plainMarks = (ranges: Range[]): Mark[] => ranges.map((range) => ({ range, kind: "mark" }));

/** Tells where the pointer is, if it is on text, and where the cursor has moved to. */
export function pointing(hover: (at: number | null) => void, cursor: (at: number) => void): Extension {
  return [
    EditorView.domEventHandlers({
      mousemove({ clientX: x, clientY: y }, view) {
        const at = view.posAtCoords({ x, y });
        const edge = at === null ? null : view.coordsAtPos(at);
        if (at === null || !edge || Math.abs(edge.left - x) > 2 * view.defaultCharacterWidth) hover(null);
        else hover(x < edge.left ? at - 1 : at);
      },
      mouseleave: () => hover(null),
    }),
    EditorView.updateListener.of(
      ({ selectionSet, docChanged, state }) => selectionSet && !docChanged && cursor(state.selection.main.head),
    ),
  ];
}

/** Tab is not bound, so that it moves the focus. */
export const basics = (label: string): Extension => [
  marks,
  highlightSpecialChars(),
  syntaxHighlighting(colours),
  keymap.of([...defaultKeymap, ...searchKeymap]),
  EditorView.lineWrapping,
  hangingIndent,
  EditorView.contentAttributes.of({ "aria-label": label }),
];
