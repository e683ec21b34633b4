// Each transform or plugin that has changed something, and the diff of the chosen one.
import type { Editor } from "../code/editor.ts";
import { Pane } from "../code/pane.ts";
import { make, milliseconds, span } from "../dom.ts";
import { diff, setSigns } from "./diff.ts";
import { Rows } from "./rows.ts";
import type { Source, View } from "./view.ts";

interface Step {
  id: string;
  name: string;
  reason: string;
  ms: number;
  added: number;
  removed: number;
  /** For each change, the start and end of its lines before the step and after it, counted from 0. */
  hunks: [number, number, number, number][];
}

/** Follows a line of the source through the steps, and gives those that change it or what it has become. */
function stepsAt(steps: Step[], line: number) {
  let [start, end] = [line, line + 1];
  return steps.filter(({ hunks }) => {
    const touched = hunks.filter(([from, to]) => start < end && from < end && to > start);
    const moved = (at: number) => {
      const hunk = hunks.findLast(([, to]) => to <= at);
      return hunk ? at + hunk[3] - hunk[1] : at;
    };
    // A change that keeps the number of its lines is taken to keep their order, so it does not widen the range.
    const [first, last] = [touched.at(0), touched.at(-1)].map((it) =>
      it && it[1] - it[0] !== it[3] - it[2] ? it : undefined,
    );
    if (start < end)
      [start, end] = [
        first && first[0] <= start ? first[2] : moved(start),
        last && last[1] >= end ? last[3] : moved(end - 1) + 1,
      ];
    return touched.length > 0;
  });
}

interface Data {
  steps: Step[];
  selected: number;
  signs: string;
  lines: string;
}

export class StepsView implements View<Data> {
  readonly element: HTMLElement;
  readonly #list: Rows<Step>;
  readonly #pane = new Pane("Diff", diff);
  readonly #caption = make("div", { className: "step" });
  readonly #previous = make("button", { type: "button", ariaLabel: "Previous step", title: "Previous step" }, "↑");
  readonly #next = make("button", { type: "button", ariaLabel: "Next step", title: "Next step" }, "↓");
  readonly #empty = make("p", { className: "empty" }, "Nothing changes this code: the targets can run it as it is.");
  #shown?: string;
  /** Those that change the line of the cursor. */
  #here: Step[] = [];

  constructor(
    private readonly editor: Editor,
    choose: (id: string) => void,
  ) {
    const list = (this.#list = new Rows<Step>({
      label: "Steps",
      role: "listbox",
      render: (step, index) => {
        const { name, reason, ms, added, removed } = step;
        const here = this.#here.includes(step) && span("badge here", "at cursor");
        const size = span("aside", span("plus", `+${added}`), " ", span("minus", `−${removed}`));
        const main = span("main", here, span("", name.replaceAll(/(^| )transform-/g, "$1")), span("reason", reason));
        return make(
          "div",
          { title: `${name}: ${reason}` },
          span("aside", String(index + 1)),
          main,
          size,
          span("aside", milliseconds(ms)),
        );
      },
      point: (step, isChosen) => step && isChosen && choose(step.id),
    }));
    this.#previous.onclick = () => list.choose(list.active - 1);
    this.#next.onclick = () => list.choose(list.active + 1);
    const bar = make("div", { className: "detail" }, this.#caption, this.#previous, this.#next);
    this.element = make("div", { className: "steps" }, this.#empty, list.element, bar, this.#pane.view.dom);
  }

  show({ steps, selected, signs, lines }: Data, { language, isNew }: Source) {
    const step = steps.at(selected);
    this.#empty.hidden = step !== undefined;
    this.#list.show(steps, step ? selected : -1);
    if (!step) return;
    this.#caption.replaceChildren(make("strong", {}, step.name), span("reason", step.reason));
    this.#previous.ariaDisabled = String(selected === 0);
    this.#next.ariaDisabled = String(selected === steps.length - 1);
    this.#pane.show(lines, language === "ts" ? "ts" : "tsx", setSigns(signs, lines));
    if (step.id === this.#shown && !isNew) return;
    this.#shown = step.id;
    this.#list.reveal(selected);
    this.#pane.scrollTo(0);
  }

  cursor(at: number) {
    const { rows } = this.#list;
    this.#here = this.editor.takesMarks ? stepsAt(rows, this.editor.state.doc.lineAt(at).number - 1) : [];
    this.#list.show(rows);
  }

  /** Another step's diff cannot be had until the error is fixed. */
  freeze(isStale: boolean) {
    for (const control of [this.#list.element, this.#previous, this.#next]) control.inert = isStale;
  }
}
