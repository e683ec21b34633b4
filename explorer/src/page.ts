// Joins the editor, the controls and the views, and asks the server whenever one of them changes.
import type { EditorState } from "@codemirror/state";
import { type State, writeAddress } from "./address.ts";
import { difference } from "./code/common.ts";
import { Editor } from "./code/editor.ts";
import { Controls } from "./controls.ts";
import { type Document, normalize } from "./documents.ts";
import { byId, make } from "./dom.ts";
import { type Memory, remember } from "./memory.ts";
import { type DocumentId, type Reply, type Request, type ViewId, compile, open } from "./protocol.ts";
import { showOrigin, showOutcome, warn } from "./status.ts";
import { Tabs } from "./tabs.ts";
import { AstView } from "./views/ast.ts";
import { OutputView } from "./views/output.ts";
import { ScopesView } from "./views/scopes.ts";
import { StepsView } from "./views/steps.ts";
import { TokensView } from "./views/tokens.ts";
import type { View } from "./views/view.ts";

const VIEW_LABELS: [ViewId, string][] = [
  ["tokens", "Tokens"],
  ["ast", "AST"],
  ["scopes", "Scopes"],
  ["steps", "Steps"],
  ["output", "Output"],
];
/** How long the state must rest before it goes into the address. */
const SAVE_DELAY_MS = 250;
/** How long typing must rest before the plugins run, if the view does not need them. */
const PLUGINS_DELAY_MS = 250;

export class Page {
  readonly #panel = byId("view");
  readonly #editor: Editor;
  readonly #controls: Controls;
  readonly #views: Record<ViewId, View>;
  /** The view, while its places are those of the editor's text. */
  #linked?: View;
  /** The document, view and part that the panel has. */
  #shown = "";
  #isAsking = false;
  #isOutdated = false;
  #saving?: ReturnType<typeof setTimeout>;
  /** The timer of {@link #checkLater}, unless something has changed since. */
  #checking?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly documents: Map<DocumentId, Document>,
    private readonly state: State,
    private readonly drafts: Memory["drafts"],
  ) {
    const editor = (this.#editor = new Editor(byId("editor"), {
      edit: () => this.#refresh(),
      cursor: (at) => this.#linked?.cursor?.(at, false),
      hover: (at) => this.#linked?.hover?.(at),
    }));
    this.#controls = new Controls(byId("controls"), state, () => this.#refresh());
    this.#views = {
      tokens: new TokensView(editor),
      ast: new AstView(editor),
      scopes: new ScopesView(editor),
      steps: new StepsView(editor, (step) => this.#set({ step })),
      output: new OutputView(editor, state.part, (part) => this.#set({ part })),
    };
    const files = new Tabs(
      "Documents",
      [...documents].map(([id, { label }]) => [id, label]),
      (id) => this.#open(id),
    );
    const views = new Tabs("Views", VIEW_LABELS, (view) => this.#set({ view }));
    files.select(state.document);
    views.select(state.view);
    byId("documents").replaceWith(files.element);
    byId("views").replaceWith(views.element);
    byId("revert").onclick = () => this.#revert();
    byId("paused")
      .querySelector("button")
      ?.addEventListener("click", () => {
        this.#document.isForeign = false;
        this.#refresh();
      });

    for (const document of documents.values()) {
      const draft = drafts[document.key];
      document.isForeign = draft?.isForeign;
      document.state = editor.stateOf(draft?.text ?? document.original, document.language);
    }
    editor.state = this.#document.state as EditorState;
    addEventListener("pagehide", () => this.#remember());
    addEventListener("beforeunload", (event) => this.#remember() || event.preventDefault());
    this.#refresh();
  }

  /** Compiles again, as something has changed on disk. FILE takes its `saved` text, unless it has edits. */
  update(saved?: string) {
    const file = this.documents.get("file");
    if (file && saved !== undefined && normalize(saved) !== file.original) {
      const [old, original] = [this.#stateOf(file), normalize(saved)];
      const isEdited = ![file.original, original].includes(old.doc.toString());
      file.original = original;
      if (isEdited) warn(`${file.label} has changed on disk. Your edits are kept, and Revert loads the new text.`);
      else if (file === this.#document) this.#editor.load(original);
      else file.state = old.update({ changes: difference(old.doc.toString(), original) }).state;
    }
    this.#refresh();
  }

  #stateOf(document: Document) {
    return document === this.#document ? this.#editor.state : (document.state as EditorState);
  }

  get #document() {
    return this.documents.get(this.state.document) as Document;
  }

  #set(change: Partial<State>) {
    Object.assign(this.state, change);
    this.#editor.mark([]);
    this.#refresh();
  }

  #open(id: DocumentId) {
    this.#document.state = this.#editor.state;
    this.state.document = id;
    this.#editor.state = this.#document.state as EditorState;
    this.#set({ step: "" });
  }

  async #revert() {
    const document = this.#document;
    const file = this.state.document === "file" ? await open().catch(() => null) : null;
    if (file) document.original = normalize(file.text);
    if (document !== this.#document) return;
    warn();
    if (!document.isForeign) return this.#editor.replace(document.original);
    // With a new history, or undoing would bring the link's text before the plugins.
    [document.isForeign, this.#editor.state] = [false, this.#editor.stateOf(document.original, document.language)];
    this.#refresh();
  }

  /** One request is under way at a time, and the next has whatever has changed meanwhile. */
  async #refresh() {
    [this.#isOutdated, this.#linked, this.#panel.ariaBusy] = [true, undefined, "true"];
    this.#editor.takesMarks = false;
    clearTimeout(this.#checking);
    this.#checking = undefined;
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.#save(), SAVE_DELAY_MS);
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#isOutdated) {
        this.#isOutdated = false;
        const request = this.#request();
        const reply = await compile(request);
        if ((["document", "view", "step", "part"] as const).every((key) => request[key] === this.state[key]))
          this.#show(reply, request);
        if (reply.isDeferred && !this.#isOutdated) this.#checkLater(request);
      }
    } finally {
      [this.#isAsking, this.#panel.ariaBusy] = [false, "false"];
    }
  }

  /** Shows whether the file compiles with its plugins, for a view that has come without them. */
  #checkLater(request: Request) {
    const timer = setTimeout(async () => {
      const reply = await compile({ ...request, mayDefer: false });
      if (this.#checking === timer) showOutcome(this.#editor, reply);
    }, PLUGINS_DELAY_MS);
    this.#checking = timer;
  }

  #request(): Request {
    const { document, view, step, part, adjustments, vue } = this.state;
    return {
      document,
      view,
      step,
      part,
      text: this.#editor.state.doc.toString(),
      adjustments: { ...adjustments, native: Boolean(this.#document.isForeign) },
      vue: Object.fromEntries(vue.map((mode) => [mode, true])),
      mayDefer: true,
    };
  }

  #show(reply: Reply, { text, document, part, view: id }: Request) {
    const { settings, view: data } = reply;
    const { language, original, isForeign } = this.#document;
    byId("revert").hidden = text === original;
    if (settings) {
      this.#controls.show(settings, language);
      showOrigin(settings);
      byId("paused").hidden = !isForeign || !settings.items.some(({ inNode }) => inNode);
    }
    if (!this.#isOutdated) showOutcome(this.#editor, reply);

    // Through an error, the last good state stays in sight, dimmed.
    const [view, key, panel] = [this.#views[id], `${document} ${id} ${part}`, this.#panel];
    panel.classList.toggle("stale", !data && this.#shown === key);
    panel.ariaLabel = new Map(VIEW_LABELS).get(id) ?? null;
    view.freeze?.(!data);
    if (!data && this.#shown === key) return;
    const isNew = this.#shown !== key;
    this.#shown = data ? key : "";
    if (!data)
      return panel.replaceChildren(
        make("p", { className: "empty" }, "There is nothing to show until the error is fixed."),
      );
    if (panel.firstChild !== view.element) panel.replaceChildren(view.element);
    this.#editor.takesMarks = !this.#isOutdated;
    view.show(data, { text, language, isNew });
    view.cursor?.(this.#editor.cursor, true);
    if (!this.#isOutdated) this.#linked = view;
  }

  /** Tells whether all edits are safe. */
  #remember() {
    for (const document of this.documents.values()) {
      const [text, { key, original, isForeign = false }] = [this.#stateOf(document).doc.toString(), document];
      if (text === original) delete this.drafts[key];
      else this.drafts[key] = { text, isForeign };
    }
    return remember({ state: this.state, drafts: this.drafts }) || Object.keys(this.drafts).length === 0;
  }

  #save() {
    this.#remember();
    const { key, file } = this.#document;
    void writeAddress({ state: this.state, text: this.drafts[key]?.text, file });
  }
}
