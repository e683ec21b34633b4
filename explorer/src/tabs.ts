// A row of tabs, which is one stop for Tab and is walked with the arrows.
import { make } from "./dom.ts";

export class Tabs<Id extends string> {
  readonly element: HTMLElement;
  readonly #buttons = new Map<Id, HTMLElement>();

  constructor(ariaLabel: string, labels: [Id, string][], choose: (id: Id) => void) {
    for (const [id, label] of labels) {
      const onclick = () => {
        this.select(id);
        choose(id);
      };
      this.#buttons.set(id, make("button", { type: "button", role: "tab", title: label, onclick }, label));
    }
    const buttons = [...this.#buttons.values()];
    const onkeydown = (event: KeyboardEvent) => {
      const index = buttons.indexOf(event.target as HTMLElement);
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % buttons.length, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons.at(next)?.focus();
      buttons.at(next)?.click();
    };
    this.element = make("div", { className: "tabs", role: "tablist", ariaLabel, onkeydown }, ...buttons);
  }

  select(chosen: Id) {
    for (const [id, button] of this.#buttons)
      Object.assign(button, { ariaSelected: String(id === chosen), tabIndex: id === chosen ? 0 : -1 });
  }
}
