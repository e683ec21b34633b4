// Names the numbers with which a render function tells Vue's runtime what can change.
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Range } from "@codemirror/state";
import { Decoration, WidgetType } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { type Sight, inSight } from "../code/in-sight.ts";
import { make } from "../dom.ts";

type Flag = [name: string, meaning: string];

/** By their bits. */
const FLAGS: Flag[] = [
  ["TEXT", "the text can change"],
  ["CLASS", "the class can change"],
  ["STYLE", "the style can change"],
  ["PROPS", "the listed props can change"],
  ["FULL_PROPS", "the names of the props can change"],
  ["NEED_HYDRATION", "it has listeners or props to set when hydrating"],
  ["STABLE_FRAGMENT", "the children keep their order"],
  ["KEYED_FRAGMENT", "the children are matched by their keys"],
  ["UNKEYED_FRAGMENT", "the children are matched by their places"],
  ["NEED_PATCH", "it has a ref, a directive or a hook"],
  ["DYNAMIC_SLOTS", "its slots can change"],
  ["DEV_ROOT_FRAGMENT", "it is a fragment only because of comments"],
];
const CACHED: Flag = ["CACHED", "it never changes"];

/** Which argument is the flags. After modules are compiled, a callee may be `(0, _vue.createVNode)`. */
const HELPERS: [RegExp, number][] = [
  [/[_.]create(Element)?(VNode|Block)\)?$/, 3],
  [/[_.]createTextVNode\)?$/, 1],
];

class Label extends WidgetType {
  constructor(readonly value: number) {
    super();
  }

  eq(other: Label) {
    return other.value === this.value;
  }

  toDOM() {
    const flags = this.value < 0 ? [CACHED] : FLAGS.filter((_, bit) => (this.value >> bit) & 1);
    const title = flags.map(([name, meaning]) => `${name}: ${meaning}`).join("\n");
    return make("span", { className: "badge flag", title }, flags.map(([name]) => name).join(", "));
  }
}

/** Its place among the arguments of a call, and the callee. */
function callOf(argument: SyntaxNode) {
  const callee = argument.parent?.name === "ArgList" ? argument.parent.prevSibling : null;
  return (
    callee && { callee, place: argument.parent?.getChildren(",").filter((comma) => comma.to <= argument.from).length }
  );
}

function decorate(state: EditorState, { from, to }: Sight) {
  const labels: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter({ name, node }) {
      if (name !== "Number") return;
      const argument = node.parent?.name === "UnaryExpression" ? node.parent : node;
      const [call, value] = [callOf(argument), Number(state.sliceDoc(argument.from, argument.to))];
      const isFlags =
        call &&
        HELPERS.some(
          ([helper, place]) => place === call.place && helper.test(state.sliceDoc(call.callee.from, call.callee.to)),
        );
      if (isFlags && value) labels.push(Decoration.widget({ widget: new Label(value), side: 1 }).range(argument.to));
    },
  });
  return labels;
}

export const patchFlags = inSight(decorate, syntaxTree);
