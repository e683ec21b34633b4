// A project on Babel 8, compared with Babel 8 itself.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const shinar = require("../../js");
const { isNode24, runOnNode24 } = require("../support/node-24.js");
const { installed } = require("../support/packages.js");
const { assertEs5, project, runInEngine } = require("../support/index.js");

const PACKAGES = {
  "@babel/core": "8.1.9",
  "@babel/plugin-transform-runtime": "8.1.6",
  "@babel/preset-env": "8.1.5",
  "@babel/preset-react": "8.1.5",
  "@babel/preset-typescript": "8.1.8",
  "@babel/runtime": "8.1.8",
  "@babel/runtime-corejs3": "8.1.8",
  "babel-plugin-formatjs": "13.0.8",
  "babel-plugin-polyfill-corejs3": "1.0.0",
  "core-js": "3.52.0",
};

const TYPED = `
import type { A } from "a";
export import Alias = N.M;
import fs = require("fs");
namespace N.M.O { export const big = 0x10n + 1_0n; }
declare global { var w: 1n }
export const enum E { A = 1, B = A << 1 }
interface I<in out T extends object = {}> extends J<T>, N.K { (a: T): void; new (): I; m<U>(b?: U): U; [k: string]: 1 }
type F = (new (a: 1) => void) | ((b: (A | B)[]) => typeof this.c<T>);
type M<T> = { readonly [K in keyof T as \`get\${K}\`]?: import("m").X<K> };
type C<T> = T extends (infer U extends string)[] ? \`plain\` : never;
abstract class D<const T> extends B<T> implements I<T>, N.K { abstract n<U>(a: U): T; constructor(private p: T) { super() } }
const g = f<A>, h = tag<A>\`x\`, j = <X<A> a="1" />;
new Map<A, B>(f<A>(1), f?.<A>(2), import("lazy", { with: {} }), import("other"));
`;

const MODERN = `
class A { #n = 1; static s = 2; get n() { return this.#n; } m() { return [...new Set([1, 1, 2])]; } }
class B extends A { f = 3; m() { return super.m().concat(this.f); } }
function* count() { for (const key in { a: 1 }) yield key; try { yield* [1, 2]; } finally { log("closed"); } }
async function* later() { yield await Promise.resolve(1); }
const { a, ...rest } = { a: 1, b: 2, ["c" + 1]: 3 }, [first, second] = count();
log(new B().n, new B().m().join(), A.s, a, JSON.stringify({ ...rest }), first, second, String.raw\`\\n\${1}\`);
(async () => { for await (const value of later()) log(value, typeof Symbol.iterator !== "undefined"); })();
`;

/** A tree without what is empty or says nothing of its shape. */
function outline(node) {
  if (Array.isArray(node)) return node.map(outline);
  if (typeof node !== "object" || node === null) return node;
  const isKept = ([key, value]) =>
    !["loc", "extra", "global"].includes(key) && (Array.isArray(value) ? value.length > 0 : value || value === 0);
  return Object.fromEntries(
    Object.entries(node)
      .filter(isKept)
      .map(([key, value]) => [key, outline(value)]),
  );
}

function define() {
  const { root, require: load } = installed(PACKAGES);
  const babel = load("@babel/core");
  const setUp = (t, files = {}) => {
    const app = project(t, { "package.json": { devDependencies: { "@babel/core": "catalog:" } }, ...files });
    fs.symlinkSync(path.join(root, "node_modules"), app.at("node_modules"), "junction");
    return app;
  };
  /** The results of shinar and of Babel. */
  const both = (app, source, options) =>
    [shinar, babel].map((core) => core.transformSync(source, { cwd: app.root, filename: "a.tsx", ...options }));
  const TSX = { parserOpts: { plugins: ["typescript", "jsx"] } };
  const reprint = (code) =>
    babel.transformSync(code, { ...TSX, configFile: false, minified: true, comments: false }).code;
  const assertSameCode = (...given) => {
    const [ours, theirs] = both(...given).map(({ code }) => reprint(code));
    assert.equal(ours, theirs);
    return ours;
  };

  // What the host has learned from a tree of Babel 7 must not hold for those that follow.
  test.before((t) => {
    const plugins = [() => ({ visitor: { Identifier() {} } })];
    shinar.transformSync(TYPED, { ...TSX, cwd: project(t, {}).root, plugins });
  });

  test("the tree is Babel 8's", (t) => {
    const options = { ...TSX, cwd: setUp(t).root };
    const [ours, theirs] = [shinar, babel].map((core) => outline(core.parseSync(TYPED, options).program));
    assert.deepEqual(ours, theirs);
  });

  test("visitors meet the same nodes", (t) => {
    const note = ({ type }, { file }) => void (file.metadata.seen ??= []).push(type);
    const spy = () => ({ visitor: { "TypeScript|Standardized|JSX": note } });
    const [ours, theirs] = both(setUp(t), TYPED, { ...TSX, plugins: [spy] });
    assert.deepEqual(ours.metadata, theirs.metadata);
  });

  test("edits to the nodes that are new in Babel 8 reach the output", (t) => {
    const edit = ({ types, template, assertVersion }) => (
      assertVersion(8),
      {
        visitor: {
          Identifier: ({ node }) =>
            void (node.name = { __proto__: null, T: "T2", K: "K2", O: "O2", Alias: "Other" }[node.name] ?? node.name),
          ImportExpression: ({ node }) => void (node.source = types.stringLiteral(`./${node.source.value}`)),
          TSEnumBody: (body) => void body.pushContainer("members", types.tsEnumMember(types.identifier("Z"))),
          BigIntLiteral: ({ node }) => void (node.value += 1n),
          TSClassImplements: ({ node }) => void (node.typeArguments = null),
          TSUnionType: ({ node }) => void node.types.push(types.tsNullKeyword()),
          Program: (program) =>
            void program.pushContainer(
              "body",
              template.ast("enum Q { R } class S extends U<V> implements W<X> {}", { plugins: ["typescript"] }),
            ),
        },
      }
    );
    assertSameCode(setUp(t), TYPED, { ...TSX, plugins: [edit] });
  });

  test("edited TypeScript runs as it does with Babel 8", (t) => {
    const source = `namespace A.B { export const c = 1n; } export import D = A.B; enum E { F }
      class G<T> extends Map<T, T> implements H {} console.log(D.c, E, new G<1>().size, String.raw<1>\`x\`);`;
    const edit = ({ types }) => ({
      visitor: {
        Program(program) {
          program.traverse({
            TSEnumBody: ({ node }) => void node.members.push(types.tsEnumMember(types.identifier("Z"))),
          });
        },
        BigIntLiteral: ({ node }) => void (node.value = 2n),
      },
    });
    const [ours, theirs] = both(setUp(t), source, { plugins: [edit], presets: ["@babel/preset-typescript"] }).map(
      ({ code }) => execFileSync(process.execPath, ["--input-type=module", "-e", code], { encoding: "utf8" }),
    );
    assert.equal(ours, theirs);
  });

  test("a plugin for Babel 7 alone is refused, but not in a project on Babel 7 in the same process", (t) => {
    const plugins = [(api) => (api.assertVersion(7), { visitor: { enter() {} } })];
    assert.throws(() => shinar.transformSync("", { cwd: setUp(t).root, plugins }), /requires Babel "7"/);
    assert.equal(shinar.transformSync(TYPED, { ...TSX, cwd: project(t, {}).root, plugins }).code.trim(), TYPED.trim());
  });

  test("an .mjs config imports official presets, beside formatjs 13", (t) => {
    const app = setUp(t, {
      "babel.config.mjs": `
        import env from "@babel/preset-env";
        import react from "@babel/preset-react";
        import typescript from "@babel/preset-typescript";
        import formatjs from "babel-plugin-formatjs";
        export default { presets: [env, [react, { runtime: "classic" }], typescript], plugins: [formatjs] };`,
      "a.tsx": `import { FormattedMessage, defineMessage } from "react-intl";
        export const seen = new Map<A, B>(), message = defineMessage({ defaultMessage: "Hi {name}", description: "d" });
        export const view = (props: P) => <FormattedMessage {...props} defaultMessage="Bye" description="e" />;`,
    });
    const code = assertSameCode(app, app.read("a.tsx"), {});
    assert.match(code, /new Map[;,(][^]*id:"\w/);
    const env = { ...process.env, PATH: path.dirname(process.execPath) };
    assert.equal(reprint(app.shinar(["a.tsx"], { env }).stdout), code);
  });

  test("Babel 8's own parser and generator serve where shinar's cannot", (t) => {
    const options = { parserOpts: { plugins: ["typescript", "doExpressions"] } };
    const [ours, theirs] = both(setUp(t), "class A extends B<C> { d = do { import('e') } }", options);
    assert.equal(ours.code, theirs.code);
  });

  test("a tool that imports the API gets that of Babel 8", (t) => {
    const script = `const core = require(${JSON.stringify(require.resolve("../../js"))});
      console.log(parseInt(core.version), core.types === require("@babel/types"), core.template.expression.ast("import(a)").type)`;
    const output = execFileSync(process.execPath, ["-e", script], { cwd: setUp(t).root, encoding: "utf8" });
    assert.equal(output, "8 true ImportExpression\n");
  });

  test("JSX in development has its source only if that is asked for", (t) => {
    const app = setUp(t);
    assertSameCode(app, "<a {...b} />", { presets: ["@babel/preset-react"] });
    const [{ code }] = both(app, "<a />", { presets: [["@babel/preset-react", { developmentSourceSelf: true }]] });
    assert.match(code, /lineNumber: 1/);
  });

  test("targets", (t) => {
    const app = setUp(t);
    for (const options of [
      {},
      { browserslistConfigFile: false },
      { targets: { esmodules: true } },
      { targets: { esmodules: true, browsers: "chrome 40, firefox 100, ie 11" } },
    ]) {
      const [ours, theirs] = [shinar, babel].map((core) => core.loadPartialConfigSync({ cwd: app.root, ...options }));
      assert.deepEqual(ours.options.targets, theirs.options.targets);
    }
  });

  const forEs5 = (...plugins) => ({
    filename: "a.js",
    targets: "ie 11",
    presets: [["@babel/preset-env", { modules: "commonjs" }]],
    plugins,
  });
  const runIn = (app, code) => {
    app.write("out.js", `var log = function () { console.log([].join.call(arguments, " ")); };\n${code}`);
    return execFileSync(process.execPath, [app.at("out.js")], { encoding: "utf8" });
  };

  test("helpers come from @babel/runtime 8", (t) => {
    const app = setUp(t);
    const source = `import * as os from "os"; import fs from "fs"; log(typeof os.EOL, typeof fs.stat); ${MODERN}`;
    const [ours, theirs] = both(app, source, forEs5("@babel/plugin-transform-runtime"));
    assert.match(ours.code, /@babel\/runtime\/helpers\/regenerator"/);
    assert.equal(runIn(app, ours.code), runIn(app, theirs.code));
  });

  for (const method of ["usage-global", "usage-pure"]) {
    for (const more of [[], ["@babel/plugin-transform-runtime"]]) {
      test(`polyfill-corejs3 covers what helpers need, with ${[method, ...more]}`, (t) => {
        const app = setUp(t);
        const [{ code }] = both(
          app,
          MODERN,
          forEs5(["polyfill-corejs3", { method, version: "3.48", exclude: ["es.symbol.description"] }], ...more),
        );
        assertEs5(code);
        const absolute = (call, name) => `require(${JSON.stringify(load.resolve(name))})`;
        const lines = runInEngine(t, "mujs", code.replace(/require\("(.+?)"\)/g, absolute));
        assert.deepEqual(lines, runIn(app, MODERN).trimEnd().split("\n"));
      });
    }
  }
}

if (isNode24) define();
else test("a project on Babel 8, on Node 24", () => runOnNode24(__filename));
