// The options. Each shows what the project's configuration says until it is changed.
import type { State } from "./address.ts";
import type { Language } from "./code/common.ts";
import { make, span } from "./dom.ts";
import { PRESETS, type Preset, type Settings, type VueMode } from "./protocol.ts";

const QUERIES = ["ie 11", "chrome 60", "safari 13", "defaults", "last 1 chrome version", "node 20"];
const MODULES = { es: "ES modules", commonjs: "CommonJS", amd: "AMD", umd: "UMD", systemjs: "SystemJS" };
const VUE_MODES: [VueMode, string][] = [
  ["production", "production"],
  ["ssr", "SSR"],
  ["separate", "separate render"],
];

const packageOf = (preset: Preset) => `@babel/preset-${preset}`;
const shorten = (name: string) => name.replace(/^(@babel\/plugin-|babel-plugin-|[./].*[\\/](?!index\.))/, "");
const toggled = <T>(items: T[], item: T, isIn: boolean) => [
  ...items.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];

export class Controls {
  /** What the form was last built for. */
  #key = "";
  /** Each brings one control in line with the state. */
  #updates: (() => void)[] = [];

  constructor(
    private readonly form: HTMLElement,
    private readonly state: State,
    private readonly changed: () => void,
  ) {
    form.onsubmit = (event) => event.preventDefault();
  }

  /** The form is built again only when it must be, since that loses the focus. */
  show(settings: Settings, language: Language) {
    const key = JSON.stringify([settings, language]);
    if (key === this.#key) return;
    [this.#key, this.#updates] = [key, []];
    const plugins = [...new Set(settings.items.map(({ name }) => name))].filter(
      (name) => !PRESETS.map(packageOf).includes(name),
    );
    const has = (preset: Preset) => () => this.#isOn(settings, packageOf(preset), preset);
    const ownsReact = settings.items.some(({ name }) => name === packageOf("react"));
    const hasJsx = () => language !== "ts" && (has("react")() || (settings.compilesJsx && !ownsReact));
    const groups: (HTMLElement | false)[] = [
      this.#targets(settings, has("env")),
      group(
        "Presets",
        PRESETS.map((preset) => this.#item(settings, packageOf(preset), preset)),
      ),
      this.#select("Modules", "modules", MODULES, settings.modules, has("env")),
      language === "vue"
        ? group(
            "Vue",
            VUE_MODES.map(([mode, label]) => this.#mode(mode, label)),
          )
        : this.#select("JSX runtime", "jsx", { automatic: "automatic", classic: "classic" }, settings.jsx, hasJsx),
      plugins.length > 0 &&
        group(
          "Plugins",
          plugins.map((name) => this.#item(settings, name)),
        ),
      this.#reset(),
    ];
    this.form.replaceChildren(...groups.filter((element) => element !== false));
    this.#update();
  }

  #update() {
    for (const update of this.#updates) update();
  }

  #edit(edit: (state: State) => void) {
    edit(this.state);
    this.#update();
    this.changed();
  }

  #isOn({ items }: Settings, name: string, preset?: Preset) {
    const { add, omit } = this.state.adjustments;
    return !omit.includes(name) && (items.some((item) => item.name === name) || add.some((added) => added === preset));
  }

  #targets({ targets }: Settings, isEnabled: () => boolean) {
    const input = make("input", {
      type: "text",
      placeholder: targets ? `Empty means ${targets}` : "Empty means ES5",
      title: "A browserslist query",
      spellcheck: false,
      autocomplete: "off",
    });
    input.setAttribute("list", "queries");
    const current = () => this.state.adjustments.targets ?? targets ?? "";
    input.oninput = () => {
      const query = input.value.trim();
      this.#edit(({ adjustments }) => (adjustments.targets = query && query !== targets ? query : undefined));
    };
    input.onblur = () => (input.value = current());
    this.#updates.push(() => {
      input.disabled = !isEnabled();
      if (document.activeElement !== input) input.value = current();
    });
    return make(
      "label",
      {},
      span("caption", "Targets"),
      input,
      make("datalist", { id: "queries" }, ...QUERIES.map((value) => make("option", { value }))),
    );
  }

  #select(
    caption: string,
    key: "modules" | "jsx",
    labels: Record<string, string>,
    own: string,
    isEnabled: () => boolean,
  ) {
    const select = make(
      "select",
      { ariaLabel: caption },
      ...Object.entries(labels).map(([value, label]) => make("option", { value }, label)),
    );
    select.onchange = () => this.#edit(({ adjustments }) => Object.assign(adjustments, { [key]: select.value }));
    this.#updates.push(() => {
      // A preset-env that the page adds has Babel's default.
      const isAdded = key === "modules" && this.state.adjustments.add.includes("env");
      Object.assign(select, {
        value: this.state.adjustments[key] ?? (isAdded ? "commonjs" : own),
        disabled: !isEnabled(),
      });
    });
    return make("label", {}, span("caption", caption), select);
  }

  #item(settings: Settings, name: string, preset?: Preset) {
    const isOwn = settings.items.some((item) => item.name === name);
    return this.#chip(
      preset ?? shorten(name),
      name,
      () => this.#isOn(settings, name, preset),
      ({ adjustments }, isOn) => {
        adjustments.omit = toggled(adjustments.omit, name, !isOn && isOwn);
        if (preset) adjustments.add = toggled(adjustments.add, preset, isOn && !isOwn);
      },
    );
  }

  #mode(mode: VueMode, label: string) {
    return this.#chip(
      label,
      "",
      () => this.state.vue.includes(mode),
      (state, isOn) => (state.vue = toggled(state.vue, mode, isOn)),
    );
  }

  #chip(label: string, title: string, isOn: () => boolean, set: (state: State, isOn: boolean) => void) {
    const box = make("input", { type: "checkbox", onchange: () => this.#edit((state) => set(state, box.checked)) });
    this.#updates.push(() => (box.checked = isOn()));
    return make("label", { className: "chip", title }, box, label);
  }

  #reset() {
    const onclick = () => this.#edit((state) => Object.assign(state, { adjustments: { add: [], omit: [] }, vue: [] }));
    const button = make(
      "button",
      { type: "button", title: "Go back to the project's configuration", onclick },
      "Reset",
    );
    this.#updates.push(
      () =>
        (button.hidden = ![...Object.values(this.state.adjustments), this.state.vue].some((value) => value?.length)),
    );
    return button;
  }
}

const group = (caption: string, chips: HTMLElement[]) =>
  make("div", { role: "group", ariaLabel: caption }, span("caption", caption), ...chips);
