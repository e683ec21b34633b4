// The output, linked with the source both ways.
import { lineNumbers } from "@codemirror/view";
import { mark, plainMarks, pointing } from "../code/common.ts";
import type { Editor } from "../code/editor.ts";
import { Pane } from "../code/pane.ts";
import { make } from "../dom.ts";
import { Tabs } from "../tabs.ts";
import { Links, type SourceMap } from "./links.ts";
import { patchFlags } from "./patch-flags.ts";
import type { Source, View } from "./view.ts";

/** Of a component: what Vue's compiler makes of it, that after the configuration, and its styles. */
export const PARTS = ["module", "compiled", "css"] as const;
export type Part = (typeof PARTS)[number];

interface Code {
  code: string;
  map: SourceMap;
}

interface Data {
  module: Code | null;
  compiled: Code | null;
  css: string | null;
}

export class OutputView implements View<Data> {
  readonly element: HTMLElement;
  readonly #pane: Pane;
  readonly #tabs: Tabs<Part>;
  #shown?: [Data, Source];
  /** Made when one is first followed, which typing does not do. */
  #links?: Links;

  constructor(
    private readonly editor: Editor,
    private part: Part,
    choose: (part: Part) => void,
  ) {
    const follow = (at: number | null) => this.#follow("output", at);
    this.#pane = new Pane("Output", [lineNumbers(), patchFlags, pointing(follow, follow)]);
    this.#tabs = new Tabs<Part>("Parts of the output", [["module", "Render function"], ["compiled", "After the steps"], ["css", "CSS"]], (part) => {
      choose((this.part = part));
      if (this.#shown) this.show(...this.#shown);
      this.#pane.scrollToTop();
    });
    this.#tabs.select(part);
    this.element = make("div", { className: "output" }, this.#tabs.element, this.#pane.view.dom);
  }

  show(data: Data, source: Source) {
    [this.#shown, this.#links] = [[data, source], undefined];
    this.#tabs.element.hidden = !data.module;
    const part = data.module ? this.part : "compiled";
    if (part === "css") this.#pane.show(data.css || "/* The component has no style. */", "css");
    else this.#pane.show(data[part]?.code ?? "", source.language === "js" ? "js" : "tsx");
  }

  cursor(at: number, isTyping: boolean) {
    if (!isTyping) this.#follow("source", at);
  }

  hover(at: number | null) {
    this.#follow("source", at);
  }

  #follow(side: "source" | "output", at: number | null) {
    const ranges = (at === null ? this.#links : (this.#links ??= this.#link()))?.follow(side, at);
    this.editor.mark(plainMarks(ranges?.source ?? []), side === "output");
    mark(this.#pane.view, plainMarks(ranges?.output ?? []), side === "source");
  }

  #link() {
    if (!this.#shown) return undefined;
    const [{ module, compiled }, { text }] = this.#shown;
    if (!module) return compiled ? Links.of(compiled.map, compiled.code, text, false) : undefined;
    const links = Links.of(module.map, module.code, text, true);
    if (this.part === "module") return links;
    return this.part === "compiled" && compiled ? Links.of(compiled.map, compiled.code, module.code, false).through(links) : undefined;
  }
}
