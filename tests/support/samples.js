// The sources that the tests of the parser, the printer and the bridge share. To test new syntax, add a line here.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** Each line is a program. In it, `⏎` stands for a line break, `´` for a backtick and `§` for a dollar sign. */
const programs = (lines) =>
  lines.raw[0]
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("´", "`").replaceAll("§", "$"));

const SCRIPTS = programs`
  #!/usr/bin/env node⏎"use strict"; 'another';⏎("not a directive");
  0; 1.5e-3; .5; 5.; 0x1F; 0o17; 0b11; 017; 089; 1_000.0_1; 10n; 0xFn; 1..a; 1 .a; 1e21.a;
  a = ["\x41\u0042\u{1F600}\0\n", '\'"', "\101", "a\⏎b", null, true, false];
  var café, 𠮷 = "😀", \u0061b, a\u{62}c;⏎café.𠮷;
  /[/]\/(?<a>b)/giu.test(a); a / b / c; a /= b; if (a) /b/.test(c); a++ / 2; a / /b/; /a/ in b;
  ´a§{b}c§{´d§{e}´}⏎´; tag´\unicode§{a}´; a.b´´´´; new a´b´;
  a + b * c ** d ** e - f % g << h >>> i >> j < k == l & m ^ n | o && p || q; (a ?? b) || c; a !== b === c != d;
  a = b += c -= d *= e **= f %= g <<= h >>= i >>>= j &= k |= l ^= m &&= n ||= o ??= p;
  - -a; + +a; a - -b; a + ++b; a-- > b; a < !--b; !~a; typeof void delete a.b; (-a) ** b; a instanceof b;
  a ? b : c ? d : e; (a, b) ? (c, d) : e; a ?.5 : 1;
  a.b[c](d, ...e,); new a; new a.b(c); new (a())(); new new a()(); (new a).b; a.class;
  a?.b.c?.[d]?.(e); (a?.b).c; (a?.b)(); delete a?.b;
  [, a, , ...b, ,]; ({ a, b: c, [d]: e, 1: f, "g": h, 2n: i, ...j, get, set: 1, async });
  ({ a() {}, get b() {}, set b(c) {}, async d() {}, *e() {}, async *[f]() {}, get() { super.a; } });
  [a, b = 1, [c], { d }, e.f, ...g] = h; ({ a = 1, b: [c] = d, [e]: f, ...g } = h); [(a)] = b; (a) = b;
  var { a, b: { c } = {}, ...d } = e, [, f = 1, ...[g]] = h; let i; const j = 1;
  a => a; () => ({}); (a, { b }, [c] = d, ...e) => {}; async a => await a; async (a,) => b => c; async(a);
  function a(b, c = 1, ...d) { return new.target; } (function () {})(); (async function* e() { yield* await f; yield; });
  class A extends (b, c) { constructor() { super(); } static a() {} get b() {} static async *c() {} ; "d"() {} }
  (class { a; b = 1; static c; [d] = 2; #e; static #f() {} get #g() { return #e in this && this?.#e; } static {} });
  class A { static; get; set⏎a(b) {} async⏎c() {} static static() {} }
  if (a) if (b) c; else d; if (a) { if (b) c; } else if (d); else {}
  for (;;) break; for (var a = 0, b; a < 1; a++) continue; for (a in b); for (const [a] of b); for (var c = (d in e);;);
  async function f() { for await (a of b); for ((async) of b); }
  a: b: while (c) { do continue a; while (d); break b; }
  switch (a) { case 1: case 2: b; default: c; case 3: {} } with (a) b; debugger;
  try { throw a; } catch { } try {} catch ({ a }) {} finally {}
  a⏎++b⏎c⏎(d)⏎function e() { return⏎f }
  var let, yield, await, async, of, static; let⏎a; (let)[0] = 1; async⏎function b() {}
  if (a) function b() {} c: function d() {} for (var e = 1 in f); try {} catch (g) { var g; }
  { using a = b, c = d; } async function f() { await using a = b; for (using c of d); } using⏎x;
  /* a */ b( /* c */ d, // e⏎ f /* g */ ); // h⏎function i(/* j */) { /* k */ }⏎/** l */⏎[/* m */];
  function f() { return ( // a⏎ b ); throw /* c */ d; }
  import("a"); import("a", { with: b });
`;

const MODULES = programs`
  import a, { b, c as d, default as e, "f g" as h } from "a"; import i, * as j from "a"; import "a";
  import a from "a" with { type: "json" }; export * from "a" with { "type": "json" };
  export * as a from "a"; export * as "b c" from "a"; export { d as "e", default } from "a"; export {};
  export var a; export const { b } = c; export function d() {} export class E {} export { a as f };
  export default function () {}
  export default async function* a() {}
  export default class {}
  export default (function () {});
  export default (a, b);
  await a; for await (b of import.meta.c);
`;

const PROPOSALS = programs`
  @a @b.c(d) @(e[0]) class A { @f g() {} @h static i = 1; accessor j; static accessor #k = 2; }
  export @a class A {} (@b class {});
  export a from "a"; import source b from "a"; import defer * as c from "a";
`;

const JSX = programs`
  <a b c="&amp; d" e={f} {...g} h:i='"' j=<k /> data-l="m" />;
  <A.B.C>text &nbsp;&#x41;{a}{/* b */}{...c}<></>⏎  more</A.B.C>;
  <this.a />; <a:b></a:b>; a < b > c; () => <a /> / 2;
`;

const TYPESCRIPT = programs`
  let a: any | unknown | never | void | null | undefined | string | number | boolean | bigint | symbol | object;
  type A = "a" | -1 | 2n | true | ´b§{C}d´; type B = intrinsic; declare const c: unique symbol;
  type A<in out T extends B = C> = (T | U)[] & readonly V[] & keyof W["a"] & typeof x.y<Z>;
  type A = [a: B, c?: D, ...e: F[]]; type G = [H?, ...I];
  type A = B extends (infer C extends D)[] ? C : E extends F ? G : H;
  type A = { readonly [K in B as C]?: D }; type E = { -readonly [K in B]-?: D }; type F = { +readonly [K in B]+?: D };
  type A = <T>(this: B, c?: T, ...d: E[]) => void; type F = abstract new () => G; type H = (() => I) | J;
  type A = import("a").B<C>; type D = typeof import("a"); type E = F<G<H<{ i: J }>>>;
  interface A<T> extends B, C.D<T> { a?: B; readonly [b: string]: C; c<U>(): this; (d): E; new (f): G; get h(): I; set h(j); }
  function a(b): b is C; function a(b): asserts b; function a<const T>(b?: T): asserts this is D {}
  abstract class A<T> extends B<T> implements C, D<E> { abstract a(): void; protected abstract b: C; declare readonly c; d!: E; e?: F; }
  class A extends B { constructor(private a, public readonly b = 1) {} static override c?<T>(): void; [d: string]: E; }
  enum A { B, C = 1 << 2, "d" = C } const enum E {} declare enum F {}
  namespace A.B { export const c = 1; } declare module "a" { export default b; } declare module "b"; declare global { var d; }
  declare function a(): void; declare class B {} declare let c: D; let e!: F;
  import type A from "a"; import { type B, type C as D } from "a"; export type { A }; export type * from "a";
  import a = require("a"); import b = a.c; export import d = b.e; export as namespace F; export = a;
  export interface A {} export type B = C; export default interface D {} export declare const e: F;
  a as B as const; a satisfies B; <A>b; a!.b![c]!; (a as B) = c; (a as B).c; a?.b!.c;
  a<B>(c); new A<B>; a<B>´c´; const d = a<B>; a < b || c > d;
  a?.<B>();
  <T,>(a: T): T => a; async <T>(a?) => {}; a ? (b): C => d : e; a ? (b) : c;
  try {} catch (a: unknown) {} type⏎b; declare⏎c; namespace⏎d;
`;

const TSX = programs`
  <A<B> c={d as E} />; <T,>(a: T) => <b />; <T extends U>() => {};
`;

const FLOW = programs`
  let a: any | mixed | empty | void | null | string | number | boolean | symbol | bigint | *;
  type A = 2n;
  type A = "a" | -1 | true; type B = ?C[] & typeof d.e; type F = [G, H]; type I = J["k"]?.["l"]; type M = (?N)[];
  type A = { +a: B, -c?: D, [e: F]: G, [H]: I, (j: K): L, m<T>(): N, get o(): P, [[q]]: R, ...S, ... }; type T = {| a: B |};
  type A<+T: B = C> = <U>(d: E, f?: G, ...h: I) => J.K<L>; type M = N => O; type P = interface { q: R };
  opaque type A: B = C; interface D<T> extends E<T> { f(): this }
  declare var a: B; declare function c(d: E): boolean %checks(d); declare type F = G; declare opaque type H; declare interface I {}
  declare class A<T> extends B<T> mixins C { static d: E; proto f: G; h(): this }
  declare module "a" { declare module.exports: B; } declare module C { declare export default D; declare export var e: F; declare export * from "a"; }
  function a<T>(this: B, c?: T, { d }: E = {}, ...f: G): H {} function i(j): %checks { return !!j; }
  class A<T> extends B<T> implements C<T>, D { +e: F; static g: H = 1; declare i: J; k<U>(): void {} #l: M; }
  import type A from "a"; import typeof B from "a"; import { type C, typeof D as E } from "a"; export type { A }; export type F = G;
  (a: B); ((a: any): C).d; a<B>(c); new A<_>(); <T>(a: T): T => a; a ? (b): C => d : e;
  enum A { B, C } enum D of string { E = "e", ... } enum F { G = 1 } enum H { I = true } enum J of symbol { K }
`;

const samples = (codes, syntax) => codes.map((code) => ({ name: code, code, ...syntax }));

/** Short programs that between them have every kind of node, by language. */
const SNIPPETS = {
  scripts: samples(SCRIPTS, { sourceType: "script" }),
  modules: samples(MODULES),
  proposals: samples(PROPOSALS, {
    plugins: [
      "decorators",
      "decoratorAutoAccessors",
      "exportDefaultFrom",
      "sourcePhaseImports",
      "deferredImportEvaluation",
    ],
  }),
  JSX: samples(JSX, { plugins: ["jsx"] }),
  TypeScript: [
    ...samples(TYPESCRIPT, { plugins: ["typescript"] }),
    ...samples(TSX, { plugins: ["typescript", "jsx"] }),
  ],
  Flow: samples(FLOW, { plugins: [["flow", { all: true }]] }),
};

/** Every `step`th file with this ending in a folder of `node_modules`. */
function filesOf(folder, ending, step, syntax) {
  const root = path.join(__dirname, "../../node_modules", folder);
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => name.endsWith(ending));
  return names
    .sort()
    .filter((_, index) => index % step === 0)
    .map((name) => ({
      name: path.join(folder, name),
      code: fs.readFileSync(path.join(root, name), "utf8"),
      ...syntax,
    }));
}

/** Real code, from the packages that `npm ci` installs. */
const PACKAGES = {
  three: filesOf("three/src", ".js", 20),
  rxjs: filesOf("rxjs/src", ".ts", 6, { plugins: ["typescript"] }),
  "core-js": filesOf("core-js/internals", ".js", 10, { sourceType: "script" }),
  "@types/node": filesOf("@types/node", ".d.ts", 12, { plugins: [["typescript", { dts: true }]] }),
};

const SAMPLES = { ...SNIPPETS, ...PACKAGES };

module.exports = { PACKAGES, SAMPLES, SNIPPETS, programs };
