// What a plugin meets, and in which order, beside Babel itself. Each plugin writes down what it sees.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const shinar = require("../../js");
const { BABEL, installed } = require("../support/packages.js");
const { ROOT, run } = require("../support/index.js");

const { root, require: load } = installed(BABEL);
const babel = load("@babel/core");

const ES5 = ["@babel/preset-env", { targets: "ie 11" }];
const COMMONJS = "@babel/plugin-transform-modules-commonjs";
const REACT = ["@babel/preset-react", { runtime: "automatic" }];
const TYPESCRIPT = "@babel/preset-typescript";

/** `configure` gets a function to note things with, and gives the options. */
function assertSameNotes(source, configure) {
  const [actual, expected] = [shinar, babel].map((compiler) => {
    const notes = [];
    const options = configure((...parts) => void notes.push(parts.join(" ")), compiler.types);
    const { code } = compiler.transformSync(source, { cwd: root, filename: "a.tsx", configFile: false, ...options });
    return { notes, code };
  });
  assert.notEqual(expected.notes.length, 0);
  assert.deepEqual(actual.notes, expected.notes);
  return [actual.code, expected.code];
}

const typesIn = (path) => {
  const types = new Set();
  path.traverse({ enter: ({ type }) => void types.add(type) });
  return types;
};

test("each stage has the tree that it has in Babel", () => {
  const source = `import { A, b } from "c"; export const d = (e: A) => <p>{b as any}</p>;`;
  const WATCHED = ["TSTypeAnnotation", "TSAsExpression", "JSXElement", "ArrowFunctionExpression", "ImportDeclaration"];
  assertSameNotes(source, (note) => {
    const look = (when, path) => note(when, ...WATCHED.filter((type) => typesIn(path).has(type)));
    const plugin = (name) => ({
      pre: (file) => look(`${name} pre`, file.path),
      visitor: {
        Program: {
          enter: (path) => look(`${name} enter ${path.node.body[0].specifiers.length}`, path),
          exit: (path) => look(`${name} exit`, path),
        },
      },
      post: (file) => look(`${name} post`, file.path),
    });
    return { plugins: [plugin("early")], presets: [{ plugins: [plugin("late")] }, ES5, REACT, TYPESCRIPT] };
  });
});

test("a visitor is not called inside a type, and meets a cast's expression with its real parent", () => {
  const source = `interface I { a: B } declare const C: D; const e: F<typeof g> = (h(i) as J)! satisfies K; C;
    class L { m: M; declare n: N; constructor(private o: O) {} }`;
  assertSameNotes(source, (note) => {
    const visitor = {
      "CallExpression|TSAsExpression|TSInterfaceDeclaration|ClassProperty": (path) => note(path.type, path.parent.type),
      ReferencedIdentifier: ({ node, scope }) =>
        void (node.name !== "o" && note(node.name, scope.hasBinding(node.name))),
      ClassMethod: ({ node }) => note(node.params[0].type),
    };
    return { plugins: [{ visitor }], presets: [[TYPESCRIPT, { allowDeclareFields: true }]] };
  });
});

test("visitors meet what the transforms make", () => {
  assertSameNotes(`import a from "a"; import "b"; <a.b><i /><u><s /></u></a.b>;`, (note) => {
    const CallExpression = ({ node }) => void (node.arguments[0]?.value && note(node.arguments[0].value));
    return { plugins: [{ visitor: { CallExpression } }, COMMONJS], presets: [REACT] };
  });
});

test("paths that a plugin has kept still work at the end", () => {
  const source = `import { a } from "a"; for (const x of [1]) log(() => [mark(x), <p id={[mark(2)]} />]); class B { c() { mark(3); } }`;
  const outputs = assertSameNotes(`${source} log(new B().c());`, (note, t) => {
    const kept = new Set();
    const visitor = {
      CallExpression: (path) => void (path.node.callee.name === "mark" && kept.add(path)),
      Program: {
        exit(program) {
          for (const path of kept) {
            note(path.toString(), path.findParent((outer) => outer === program) !== null, path.scope.hasBinding("log"));
            path.get("callee").replaceWith(t.identifier("log"));
          }
        },
      },
    };
    return { plugins: [{ visitor }], presets: [ES5, ["@babel/preset-react", { pragma: "Array" }]] };
  });
  assert.deepEqual(...outputs.map((code) => run(code, { require: () => ({}) })));
});

test("scopes are those of the source, whatever has been edited before they are first read", () => {
  assertSameNotes("let a = 1; a++; f(a, a); function g(b) { return b + a; }", (note, t) => {
    const visitor = {
      CallExpression(path) {
        path.node.arguments = [];
        path.parentPath.insertAfter(
          t.functionDeclaration(t.identifier("h"), [], t.blockStatement([t.returnStatement(t.identifier("a"))])),
        );
      },
      Program: {
        exit({ scope }) {
          const { references, constant, referencePaths } = scope.getBinding("a");
          note(references, constant, ...referencePaths.map((path) => path.parent.type), ...Object.keys(scope.bindings));
          scope.crawl();
          note(scope.getBinding("a").references);
        },
      },
    };
    return { plugins: [{ visitor }] };
  });
});

test("requeueing, skipping, stopping and edits to siblings", () => {
  const source = "one(); two(a); three(b); four(c); five(d); { six(); seven(); } eight();";
  assertSameNotes(source, (note, t) => {
    const call = (name) => t.expressionStatement(t.callExpression(t.identifier(name), []));
    const EDITS = {
      one: (path) => path.insertAfter(call("inserted")),
      two: (path) => path.getNextSibling().replaceWith(call("sibling")),
      sibling: (path) => path.getSibling(0).replaceWith(call("earlier")),
      four: (path) => (path.replaceWith(call("skipped")), path.skip()),
      five: (path) => path.replaceWithMultiple([call("first"), call("second")]),
      six: (path) => path.getNextSibling().remove(),
      eight: (path) => path.parent.body.push(call("unseen")),
      second: (path) => path.stop(),
    };
    const visitor = {
      ExpressionStatement: {
        enter(path) {
          const { name } = path.node.expression.callee;
          note("enter", name, path.key);
          EDITS[name]?.(path);
        },
        exit: (path) => note("exit", path.node.expression.callee.name),
      },
      Identifier: ({ node }) => note(node.name),
    };
    return { plugins: [{ visitor }] };
  });
});

test("`passPerPreset` gives each preset a traversal of its own", () => {
  assertSameNotes("const a = () => <b />;", (note) => {
    const watcher = (name) => ({
      plugins: [
        {
          visitor: {
            "JSXElement|ArrowFunctionExpression|VariableDeclaration": (path) => note(name, path.node.kind ?? path.type),
          },
        },
      ],
    });
    const classic = ["@babel/preset-react", { pragma: "h" }];
    return { passPerPreset: true, presets: [watcher("first"), classic, watcher("second"), ES5, watcher("third")] };
  });
});

test("a visitor meets a node that an earlier hook has assigned, although the source has none of its kind", () => {
  for (const presets of [[], [TYPESCRIPT], ["@babel/preset-flow"]]) {
    for (const hook of ["pre", "Program"]) {
      assertSameNotes("function f() { return [a]; }", (note, t) => {
        const assign = ({ node }) => void (node.body[0].body.body[0].argument.elements[0] = t.numericLiteral(7));
        const visitor = { NumericLiteral: ({ node }) => note(node.value), Program: hook === "pre" ? {} : assign };
        return { presets, plugins: [{ pre: hook === "pre" ? ({ path }) => assign(path) : undefined, visitor }] };
      });
    }
  }
});

test("`_blockHoist` orders statements, and `post` has the last word", () => {
  const outputs = assertSameNotes(`import "required"; log("source");`, (note, t) => {
    const statement = (text, _blockHoist) =>
      Object.assign(t.expressionStatement(t.callExpression(t.identifier("log"), [t.stringLiteral(text)])), {
        _blockHoist,
      });
    const plugin = {
      visitor: {
        Program: (path) =>
          void path.pushContainer("body", [statement("last", 0), statement("two", 2), statement("four", 4)]),
      },
      post({ path }) {
        note(path.node.body.length);
        path.node.body.unshift(statement("post", 0));
      },
    };
    return { plugins: [plugin, COMMONJS] };
  });
  assert.deepEqual(...outputs.map((code) => run(`var require = log; ${code}`)));
});

test("the scopes of real code are Babel's", () => {
  const files = [
    "internal/Observable.ts",
    "internal/ajax/ajax.ts",
    "internal/operators/timeout.ts",
    "internal/util/pipe.ts",
  ];
  const sources = files.map((file) => fs.readFileSync(`${ROOT}/node_modules/rxjs/src/${file}`, "utf8"));
  sources.push(fs.readFileSync(`${ROOT}/node_modules/acorn/dist/acorn.mjs`, "utf8"));
  const at = (path) => `${path.type}@${path.node.start}`;
  for (const [source, isCrawledFirst] of sources.flatMap((text) => [true, false].map((flag) => [text, flag]))) {
    assertSameNotes(source, (note) => {
      const describe = ([{ path, parent, globals }, bindings]) => {
        note(at(path), parent && at(parent.path), ...Object.keys(globals));
        for (const [name, { kind, constant, path: own, references, referencePaths, constantViolations }] of bindings) {
          note(name, kind, constant, at(own), references, ...referencePaths.map(at), ...constantViolations.map(at));
        }
      };
      function Program(program) {
        // Without this, each scope finds its declarations by itself, before anything asks for the crawl.
        if (isCrawledFirst) program.scope.hasGlobal("x");
        const scopes = new Set([program.scope]);
        program.traverse({ Scope: ({ scope }) => void scopes.add(scope) });
        [...scopes].map((scope) => [scope, Object.entries(scope.bindings)]).forEach(describe);
      }
      return { filename: "a.ts", plugins: [{ visitor: { Program } }], presets: [TYPESCRIPT] };
    });
  }
});

test("a parameter property is a binding of its constructor", () => {
  assertSameNotes("class A extends B { constructor(private a, readonly b = 1) { super(a, b); } }", (note) => {
    function CallExpression({ node, scope }) {
      for (const { name } of node.arguments) note(name, scope.getBinding(name).kind, scope.getBinding(name).path.type);
    }
    return { filename: "a.ts", plugins: [{ visitor: { CallExpression } }], presets: [TYPESCRIPT] };
  });
});

test("`ast: true` gives the compiled tree, with the positions of the source", () => {
  const source = `import { name } from "a";\n\nexport const greet = (who: string = "you") => <p>{\`\${name} \${who}\`}</p>; // done\nlog(greet());`;
  const options = { cwd: root, filename: "a.tsx", configFile: false, ast: true, code: false };
  options.presets = [ES5, ["@babel/preset-react", { pragma: "Array" }], TYPESCRIPT];
  const parsed = babel.parseSync(source, options);
  for (const { ast, code } of [
    shinar.transformSync(source, options),
    shinar.transformFromAstSync(parsed, source, options),
  ]) {
    assert.equal(code, null);
    const lines = {};
    shinar.types.traverseFast(
      ast,
      (node) => void (node.loc && node.value && (lines[node.value] = node.loc.start.line)),
    );
    assert.deepEqual([lines.a, lines.you], [1, 3]);
    const generated = load("@babel/generator").default(ast).code;
    assert.match(generated, /\/\/ done/);
    assert.deepEqual(run(generated, { exports: {}, require: () => ({ name: "Hi" }) }), ["[ 'p', null, 'Hi you' ]"]);
  }
});

test("a plugin that only looks changes no byte of real code", () => {
  const visitor = {
    "Expression|Statement"() {},
    Identifier: (path) => void path.scope.getBinding(path.node.name),
    Program: { exit() {} },
  };
  const folder = `${ROOT}/node_modules/rxjs/src/internal`;
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".ts"))) {
    for (const presets of [[TYPESCRIPT], [ES5, TYPESCRIPT]]) {
      const compile = (plugins) =>
        shinar.transformFileSync(`${folder}/${name}`, { configFile: false, presets, plugins }).code;
      assert.equal(compile([{ visitor, post() {} }]), compile([]), name);
    }
  }
});

test("a visitor of functions meets an arrow once, although it is lowered", () => {
  assertSameNotes("f(() => 1, ...[(a) => a]);", (note) => ({
    presets: [ES5],
    plugins: [{ visitor: { Function: ({ node }) => void (node.loc && note(node.start)) } }],
  }));
});

test("an inner traversal does not meet what is inserted beside a statement that the program's path has added", () => {
  assertSameNotes(`import "a"; f(); g();`, (note, t) => {
    const Program = (program) =>
      program.traverse({
        CallExpression({ node }) {
          note(node.callee.name);
          if (node.callee.name !== "f") return;
          const [added] = program.unshiftContainer("body", t.importDeclaration([], t.stringLiteral("b")));
          added.insertAfter(t.expressionStatement(t.callExpression(t.identifier("h"), [])));
        },
      });
    return { plugins: [{ visitor: { Program } }] };
  });
});

test("a plugin instruments a method once, whether it takes the method or waits for the lowered function", () => {
  const source = `class A { constructor() {} b() {} static get c() {} } new A().b(); A.c;`;
  for (const takesMethods of [true, false]) {
    const plugin = ({ template }) => ({
      visitor: {
        Function(path) {
          if (!path.node.loc || (path.isMethod() && !takesMethods)) return;
          path.get("body").unshiftContainer("body", template.statement.ast(`log(${path.node.start})`));
        },
      },
    });
    const options = { cwd: root, configFile: false, presets: [ES5], plugins: [plugin] };
    const [actual, expected] = [shinar, babel].map((compiler) => run(compiler.transformSync(source, options).code));
    assert.equal(expected.length, 3);
    assert.deepEqual(actual, expected);
  }
});

test("a visitor of the calls that JSX becomes may edit the code around them", () => {
  const source = `log(<a><b /><c /></a>); log(<d><e /></d>); log([<f />, <g />]);`;
  const edits = [
    (path, t) => path.replaceWith(t.arrayExpression([path.node])),
    (path, t) => path.getStatementParent().insertBefore(t.expressionStatement(t.cloneNode(path.node.arguments[0]))),
    (path) => path.node.arguments[0].value === "b" && path.getStatementParent().getNextSibling().remove(),
  ];
  for (const edit of edits) {
    const [actual, expected] = assertSameNotes(source, (note, t) => {
      const met = new Set();
      const CallExpression = (path) => {
        if (path.node.callee.name !== "h" || met.has(path.node)) return;
        met.add(path.node);
        note(path.node.arguments[0].value);
        edit(path, t);
      };
      return { presets: [["@babel/preset-react", { pragma: "h" }]], plugins: [{ visitor: { CallExpression } }] };
    }).map((code) => run(code, { h: (tag, _, ...children) => `${tag}(${children})` }));
    assert.deepEqual(actual, expected);
  }
});

test("what a visitor inserts around or inside the call that JSX becomes is visited before `Program.exit`", () => {
  const source = `function f() { first(); return g(<p a={1} />, later()); }`;
  const edits = [
    (path, mark) => path.getStatementParent().insertBefore(mark()),
    (path, mark) => path.getStatementParent().getPrevSibling().insertAfter(mark()),
    (path, mark) => path.getNextSibling().replaceWith(mark().expression),
    (path, mark) => path.get("arguments.1.properties.0.value").replaceWith(mark().expression),
    (path, mark) => path.getFunctionParent().get("body").unshiftContainer("body", mark()),
    (path, mark) => path.scope.getProgramParent().path.unshiftContainer("body", mark()),
  ];
  for (const edit of edits) {
    assertSameNotes(source, (note, t) => {
      const mark = () => t.expressionStatement(t.callExpression(t.identifier("mark"), []));
      const CallExpression = (path) => {
        const { name } = path.node.callee;
        if (name === "h") edit(path, mark);
        if (name === "mark") note("mark");
      };
      const visitor = { CallExpression, Program: { exit: () => note("exit") } };
      return { presets: [["@babel/preset-react", { pragma: "h" }]], plugins: [{ visitor }] };
    });
  }
});

test("an exported variable is still referenced once the module is CommonJS", () => {
  const source = "export const a = 1, { b } = {}; let c = 2; export { c as d }; export function e() {} const f = a;";
  assertSameNotes(source, (note) => {
    const look = ({ scope }) => note(...[..."abcef"].map((name) => scope.getBinding(name).referenced));
    return { plugins: [COMMONJS, { visitor: { Program: { exit: look } }, post: look }] };
  });
});

test("a converted module is a script, and its `require` calls are visited after the uses of its imports", () => {
  const source = `import { a } from "m"; export default a; log(a);`;
  for (const format of ["commonjs", "amd", "systemjs"]) {
    const options = { cwd: root, configFile: false, plugins: [`@babel/plugin-transform-modules-${format}`] };
    for (const ast of [false, true]) {
      const [actual, expected] = [shinar, babel].map((core) => core.transformSync(source, { ...options, ast }));
      assert.equal(actual.sourceType, expected.sourceType);
      assert.equal(actual.ast?.program.sourceType, expected.ast?.program.sourceType);
    }
  }
  assertSameNotes(source, (note) => {
    const met = new Set();
    const meet = (what) => what && !met.has(what) && (met.add(what), note(what));
    const visitor = {
      CallExpression: ({ node }) => void meet(node.callee.name === "require" && "require"),
      MemberExpression: (path) => void meet(path.node.property.name === "a" && path.key),
    };
    return { plugins: [{ visitor, post: (file) => note(file.path.node.sourceType) }, COMMONJS] };
  });
});

test("a plugin that is listed after TypeScript meets no export of types, and no field that is only a type", () => {
  const source = `export type * as a from "a"; export type { b } from "b"; export class C { d: D; e = 1 }
    namespace F { export const g = 1; }`;
  assertSameNotes(source, (note) => {
    const visitor = {
      ExportNamedDeclaration: ({ node }) => note(node.exportKind, node.declaration?.type),
      Class: ({ node }) => note(node.body.body.length),
    };
    return { plugins: [{ visitor }], presets: [{ plugins: [{ visitor: { ...visitor } }] }, TYPESCRIPT] };
  });
});

test("TypeScript keeps or removes an import by what plugins have told its binding", () => {
  const importsAfter = (source, edit) =>
    [shinar, babel].map((core) => {
      const plugins = [{ visitor: { Program: (path, { file }) => void edit(path, core.types, file) } }];
      const options = { cwd: root, filename: "a.tsx", configFile: false, presets: ["@babel/preset-react", TYPESCRIPT] };
      return core.transformSync(source, { ...options, plugins }).code.match(/(?<=from ")[^"]+/g);
    });
  const reference = (path) => path.scope.getBinding("a").reference(path.get("body.1"));
  assert.deepEqual(importsAfter(`import { a } from "m"; f();`, reference), [["m"], ["m"]]);
  const split = (path, t) => {
    const own = ({ local: { name } }) =>
      t.importDeclaration([t.importDefaultSpecifier(t.identifier(name))], t.stringLiteral(name));
    path.get("body.0").replaceWithMultiple(path.node.body[0].specifiers.map(own));
  };
  assert.deepEqual(importsAfter(`import { a, T } from "m"; a as T;`, split), [["a"], ["a"]]);
  const addPragma = (_, t, { ast }) => ast.comments.push({ type: "CommentBlock", value: "* @jsx h " });
  assert.deepEqual(importsAfter(`import { h } from "m"; <p />;`, addPragma), [["m"], ["m"]]);
});
