// Code to read. It has a cursor, for the keyboard's sake.
import { Compartment, EditorState, type Extension, type StateEffect, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { LANGUAGES, type Language, basics, difference } from "./common.ts";

export class Pane {
  readonly view: EditorView;
  readonly #language = new Compartment();
  #text = "";

  readonly #extensions: Extension;

  constructor(label: string, extensions: Extension) {
    this.#extensions = [
      basics(label),
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ inputmode: "none" }),
      extensions,
    ];
    this.view = new EditorView();
  }

  get text() {
    return this.#text;
  }

  /** Replaces only what differs, which keeps the place that is being read, and most of the parse. */
  show(text: string, language: Language, ...effects: StateEffect<unknown>[]) {
    const [old, grammar] = [this.#text, LANGUAGES[language]];
    this.#text = text;
    // An edit to a view that has not been laid out would stretch its viewport over the new text, and draw all of it.
    if (old === "" || !this.view.inView) {
      const extensions = [this.#extensions, this.#language.of(grammar)];
      this.view.setState(EditorState.create({ doc: Text.of(text.split("\n")), extensions }));
      return this.view.dispatch({ effects });
    }
    if (this.#language.get(this.view.state) !== grammar) effects.push(this.#language.reconfigure(grammar));
    this.view.dispatch({ changes: difference(old, text), effects });
  }

  /** Puts a line, counted from 0, at the top. */
  scrollTo(line: number) {
    const { doc } = this.view.state;
    this.view.dispatch({
      effects: EditorView.scrollIntoView(doc.line(Math.min(line + 1, doc.lines)).from, { y: "start", yMargin: 28 }),
    });
  }
}
