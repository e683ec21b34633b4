// Code to read. It has a cursor, for the keyboard's sake.
import { Compartment, EditorState, type Extension, type StateEffect, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { LANGUAGES, type Language, basics } from "./common.ts";

export class Pane {
  readonly view: EditorView;
  readonly #language = new Compartment();
  #text = "";

  constructor(label: string, extensions: Extension) {
    this.view = new EditorView({
      extensions: [basics(label), EditorState.readOnly.of(true), this.#language.of([]), extensions],
    });
    this.view.contentDOM.inputMode = "none";
  }

  /** Replaces only what differs, which keeps the place that is being read, and most of the parse. */
  show(text: string, language: Language, ...effects: StateEffect<unknown>[]) {
    const old = this.#text;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old.charCodeAt(head) === text.charCodeAt(head)) head++;
    while (head + tail < shorter && old.charCodeAt(old.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail))
      tail++;
    this.#text = text;
    const grammar = LANGUAGES[language];
    if (this.#language.get(this.view.state) !== grammar) effects.push(this.#language.reconfigure(grammar));
    const insert = Text.of(text.slice(head, text.length - tail).split("\n"));
    this.view.dispatch({ changes: { from: head, to: old.length - tail, insert }, effects });
  }

  /** Puts a line, counted from 0, at the top. */
  scrollTo(line: number) {
    const { doc } = this.view.state;
    this.view.dispatch({
      effects: EditorView.scrollIntoView(doc.line(Math.min(line + 1, doc.lines)).from, { y: "start", yMargin: 28 }),
    });
  }
}
