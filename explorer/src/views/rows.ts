// A list of any length, of which only the rows in sight are elements.
import { make } from "../dom.ts";

/** As in `styles/views.css`. */
const HEIGHT = 24;
const SPARE = 6;

export interface Behavior<Row> {
  label: string;
  role: "listbox" | "tree";
  render(row: Row, index: number): HTMLElement;
  /** The row under the pointer, or else the one that the user has chosen. `isChosen` if that is what has changed. */
  point(row: Row | undefined, isChosen: boolean): void;
  /** Enter, or a double click. */
  enter?(row: Row): void;
  /** The arrows to the right and left, or a click on the row's `.twisty`, which gives neither. */
  fold?(index: number, opens?: boolean): void;
}

export class Rows<Row> {
  readonly element: HTMLElement;
  readonly #content = make("div", { role: "presentation" });
  rows: Row[] = [];
  active = -1;
  #hovered = -1;
  /** Measured when it changes, so that drawing forces no layout. */
  #sight = { top: 0, height: 0 };

  constructor(private readonly behavior: Behavior<Row>) {
    const { label: ariaLabel, role } = behavior;
    const element = (this.element = make("div", { className: "rows", role, ariaLabel, tabIndex: 0 }, this.#content));
    const measure = () => {
      const isNew = this.#sight.height === 0;
      this.#sight = { top: element.scrollTop, height: element.clientHeight };
      if (isNew) this.reveal(this.active);
      else this.#draw();
    };
    new ResizeObserver(measure).observe(element);
    element.onscroll = measure;
    element.onkeydown = (event) => this.#press(event);
    element.onmousemove = (event) => this.#hover(indexOf(event));
    element.onmouseleave = () => this.#hover(-1);
    element.onmousedown = (event) => this.#click(event);
  }

  show(rows: Row[], active = Math.min(this.active, rows.length - 1)) {
    [this.rows, this.active, this.#hovered] = [rows, active, -1];
    this.#content.style.height = `${rows.length * HEIGHT}px`;
    this.#sight.top = Math.max(0, Math.min(this.#sight.top, rows.length * HEIGHT - this.#sight.height));
    this.#draw();
  }

  /** Makes a row the active one, and scrolls to it. */
  reveal(index: number) {
    this.active = index;
    const { top, height } = this.#sight;
    const at = index * HEIGHT;
    if (index >= 0 && height > 0 && (at < top || at + HEIGHT > top + height)) {
      const isFar = at < top - HEIGHT || at > top + height + HEIGHT;
      this.element.scrollTop = isFar ? at - height / 2 : at < top ? at : at + HEIGHT - height;
      this.#sight.top = this.element.scrollTop;
    }
    this.#draw();
  }

  /** The same, at the user's wish. */
  choose(index: number) {
    if (this.rows.length === 0) return;
    this.reveal(Math.max(0, Math.min(index, this.rows.length - 1)));
    this.behavior.point(this.rows[this.active], true);
  }

  #draw() {
    const { top, height } = this.#sight;
    const first = Math.max(0, Math.floor(top / HEIGHT) - SPARE);
    const id = (index: number) => `${this.behavior.label}-${index}`;
    const elements = this.rows.slice(first, first + Math.ceil(height / HEIGHT) + 2 * SPARE).map((row, offset) => {
      const [index, role] = [first + offset, this.behavior.role === "tree" ? "treeitem" : "option"];
      const element = Object.assign(this.behavior.render(row, index), {
        id: id(index),
        role,
        ariaSelected: String(index === this.active),
      });
      element.classList.add("row");
      element.dataset.index = String(index);
      element.style.top = `${index * HEIGHT}px`;
      return element;
    });
    this.#content.replaceChildren(...elements);
    this.element.setAttribute("aria-activedescendant", this.active < 0 ? "" : id(this.active));
  }

  #hover(index: number) {
    if (index === this.#hovered) return;
    this.#hovered = index;
    this.behavior.point(this.rows[index < 0 && document.activeElement === this.element ? this.active : index], false);
  }

  #click(event: MouseEvent) {
    const index = indexOf(event);
    if (index < 0 || event.button !== 0) return;
    // The browser would give the focus to a row that is about to be replaced.
    event.preventDefault();
    this.element.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    this.choose(index);
    if ((event.target as HTMLElement).matches(".twisty")) this.behavior.fold?.(index);
    else if (event.detail === 2) this.behavior.enter?.(this.rows[index]);
  }

  #press(event: KeyboardEvent) {
    if (event.altKey || event.metaKey) return;
    const { active, behavior } = this;
    const page = Math.floor(this.#sight.height / HEIGHT) - 1;
    const next = {
      ArrowUp: active - 1,
      ArrowDown: active + 1,
      PageUp: active - page,
      PageDown: active + page,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (next !== undefined) this.choose(next);
    else if (active < 0) return;
    else if (event.key === "Enter") behavior.enter?.(this.rows[active]);
    else if (behavior.fold && (event.key === "ArrowRight" || event.key === "ArrowLeft"))
      behavior.fold(active, event.key === "ArrowRight");
    else return;
    event.preventDefault();
  }
}

const indexOf = ({ target }: MouseEvent) =>
  Number((target as HTMLElement).closest<HTMLElement>(".row")?.dataset.index ?? -1);

/** A row of a tree. Very deep ones are indented no further. */
export function treeRow(depth: number, isOpen: boolean | undefined, ...children: (Node | false)[]) {
  const ariaExpanded = isOpen === undefined ? null : String(isOpen);
  const row = make(
    "div",
    { ariaLevel: String(depth + 1), ariaExpanded },
    make("span", { className: "twisty" }),
    ...children,
  );
  row.style.setProperty("--depth", String(Math.min(depth, 24)));
  return row;
}
