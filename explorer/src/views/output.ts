// The output, linked with the source both ways.
import { lineNumbers } from "@codemirror/view";
import { mark, plainMarks, pointing } from "../code/common.ts";
import type { Editor } from "../code/editor.ts";
import { Pane } from "../code/pane.ts";
import { make } from "../dom.ts";
import type { Part } from "../protocol.ts";
import { Tabs } from "../tabs.ts";
import { Links, type SourceMap } from "./links.ts";
import { patchFlags } from "./patch-flags.ts";
import type { Source, View } from "./view.ts";

interface Code {
  code: string;
  map: SourceMap;
}

interface Data {
  module?: Code;
  compiled?: Code | null;
  css?: string;
}

export class OutputView implements View<Data> {
  readonly element: HTMLElement;
  readonly #pane: Pane;
  readonly #tabs: Tabs<Part>;
  readonly #copy = make("button", { type: "button" });
  #shown?: [Data, Source];
  /** Made when one is first followed, which typing does not do. */
  #links?: Links;

  constructor(
    private readonly editor: Editor,
    part: Part,
    choose: (part: Part) => void,
  ) {
    const follow = (at: number | null) => this.#follow("output", at);
    this.#pane = new Pane("Output", [lineNumbers(), patchFlags, pointing(follow, follow)]);
    this.#tabs = new Tabs<Part>(
      "Parts of the output",
      [
        ["module", "Render function"],
        ["compiled", "After the steps"],
        ["css", "CSS"],
      ],
      choose,
    );
    this.#tabs.select(part);
    this.#copy.onclick = async () => {
      const copying = navigator.clipboard.writeText(this.#pane.text);
      this.#copy.textContent = await copying.then(() => "Copied").catch(() => "The browser refused to copy");
    };
    const bar = make("div", { className: "parts" }, this.#tabs.element, this.#copy);
    this.element = make("div", { className: "output" }, bar, this.#pane.view.dom);
  }

  show(data: Data, source: Source) {
    [this.#shown, this.#links] = [[data, source], undefined];
    this.#copy.textContent = "Copy";
    this.#tabs.element.hidden = source.language !== "vue";
    const part = data.css !== undefined ? "css" : data.compiled !== undefined ? "compiled" : "module";
    if (part === "css") this.#pane.show(data.css || "/* The component has no style. */", "css");
    else this.#pane.show(data[part]?.code ?? "", source.language === "js" ? "js" : "tsx");
    if (!source.isNew) return;
    const { cursor } = this.editor;
    const near = cursor > 0 ? (this.#links ??= this.#link())?.outputNear(cursor) : undefined;
    if (near !== undefined) return this.#pane.scrollTo(this.#pane.view.state.doc.lineAt(near).number - 1);
    // Past the helpers, to the user's code or the render function.
    const [first, mappings] = (part === "css" ? undefined : data[part]?.map.at(-1)) ?? [0, ""];
    this.#pane.scrollTo(part === "module" ? first : mappings.search(/[^;]|$/));
  }

  cursor(at: number, isTyping: boolean) {
    if (!isTyping) this.#follow("source", at);
  }

  hover(at: number | null) {
    this.#follow("source", at);
  }

  #follow(side: "source" | "output", at: number | null) {
    if (!this.editor.takesMarks) at = null;
    const ranges = (at === null ? this.#links : (this.#links ??= this.#link()))?.follow(side, at);
    this.editor.mark(plainMarks(ranges?.source ?? []), side === "output");
    mark(this.#pane.view, plainMarks(ranges?.output ?? []), side === "source");
  }

  #link() {
    if (!this.#shown) return undefined;
    const [{ module, compiled }, { text }] = this.#shown;
    if (!module) return compiled ? Links.of(compiled.map, compiled.code, text, false) : undefined;
    const links = Links.of(module.map, module.code, text, true);
    if (compiled === undefined) return links;
    return compiled ? Links.of(compiled.map, compiled.code, module.code, false).through(links) : undefined;
  }
}
