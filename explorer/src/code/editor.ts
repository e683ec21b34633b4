// The editor of the source.
import { history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import type { Fault, Range } from "../protocol.ts";
import { LANGUAGES, type Language, type Mark, basics, difference, mark, pointing } from "./common.ts";

export interface Listeners {
  edit(): void;
  cursor(at: number): void;
  hover(at: number | null): void;
}

export class Editor {
  readonly #view: EditorView;
  #hasFault = false;
  /** It is off while the view is about another text, whose places would be wrong here. */
  takesMarks = false;

  constructor(
    parent: HTMLElement,
    private readonly listeners: Listeners,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** A text with its own cursor and history, to be given to `state`. */
  stateOf(doc: string, language: Language) {
    const { edit, cursor, hover } = this.listeners;
    const extensions = [
      basics("Source"),
      LANGUAGES[language],
      [
        lintGutter(),
        lineNumbers(),
        highlightActiveLineGutter(),
        bracketMatching(),
        indentOnInput(),
        history(),
        keymap.of(historyKeymap),
      ],
      pointing(hover, cursor),
      EditorView.updateListener.of(({ docChanged }) => docChanged && edit()),
    ];
    return EditorState.create({ doc, extensions });
  }

  get state() {
    return this.#view.state;
  }

  set state(state: EditorState) {
    this.#view.setState(state);
    this.#hasFault = true;
  }

  get cursor() {
    return this.state.selection.main.head;
  }

  /** It can be undone. */
  replace(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.state.doc.length, insert } });
    this.#view.focus();
  }

  /** Takes a newer version of the text, and keeps the cursor and the focus where they are. */
  load(text: string) {
    this.#view.dispatch({ changes: difference(this.state.doc.toString(), text) });
  }

  mark(marks: Mark[], reveals = false) {
    mark(this.#view, this.takesMarks ? marks : [], reveals);
  }

  /** Selects a place that a view has given. */
  enter(range: Range) {
    if (this.takesMarks) this.select(range);
  }

  /** Moves the focus there. */
  select(range: Range) {
    const [head, anchor] = range.map((at) => Math.min(at, this.state.doc.length));
    this.#view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.#view.focus();
  }

  /** As `line:column`, both from 1. */
  placeOf(at: number) {
    const line = this.state.doc.lineAt(Math.min(at, this.state.doc.length));
    return `${line.number}:${at - line.from + 1}`;
  }

  showFault(fault: Fault | null) {
    if (!fault && !this.#hasFault) return;
    this.#hasFault = Boolean(fault);
    const diagnostics = [];
    if (fault?.at != null) {
      const from = Math.min(fault.at, this.state.doc.length);
      const to = Math.max(this.state.wordAt(from)?.to ?? 0, Math.min(from + 1, this.state.doc.lineAt(from).to));
      diagnostics.push({ from, to, severity: "error" as const, message: fault.message });
    }
    this.#view.dispatch(setDiagnostics(this.state, diagnostics));
  }
}
