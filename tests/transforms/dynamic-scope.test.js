// Direct `eval` and `with` look variables up by name, so they have to find those that the output has renamed.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertEs5, assertSameBehavior, compile, run, runInEngine } = require("../support/index.js");

const EVAL = {
  "reads and writes a variable that has been renamed": `
    let a = "outer";
    { let a = 1; for (const code of ["a", "a += 1", "typeof a", "({ a: 5 }).a"]) log(eval(code)); log(a, eval("a")); }
    log(a, eval("a"));`,
  "sees the variables of its own iteration": `
    var all = [];
    for (let i = 0; i < 2; i++) all.push(() => eval("i"));
    for (const i of [7]) all.push((code) => eval(code));
    log(all.map((f) => f("i")));`,
  "sees the this and arguments of the code around an arrow": `
    function f() { return (() => eval("[this.a, arguments[0]]"))(); }
    class A {} class B extends A { constructor() { super(); eval("this.b = 1"); } }
    log(f.call({ a: 1 }, 2), new B().b);`,
  "stays direct after an await": `(async (a) => { const b = 2; log(eval(await "a + b")); })(1);`,
  "passes on what is not a string, and what is thrown": `
    let a; { let a = NaN; const b = { a }; log(eval(b) === b, eval("a"));
      try { eval("a = 2; throw 3"); } catch (error) { log(a, error); } }`,
};
for (const [name, source] of Object.entries(EVAL)) {
  test(`eval ${name}`, () => {
    assertSameBehavior(source);
    assertSameBehavior(`"use strict"; ${source}`);
  });
}

test("a sloppy eval still declares its variables and functions in the code around it", () =>
  assertSameBehavior(`
    for (const name of ["one", "two"]) eval("var " + name + " = name; function get() { return name; }");
    log(one, two, get());`));

test("eval sees the imports of a module that has become CommonJS", () => {
  const code = compile(`import b, { a } from "m"; import * as all from "m"; log(eval("a + b + all.a"), eval(text));`);
  assertEs5(code);
  const module = { __esModule: true, a: 1, default: 10 };
  assert.deepEqual(run(code, { require: () => module, exports: {}, text: "[a]" }), ["12 [ 1 ]"]);
});

test("an eval that needs no renamed variable is left as it is", () => {
  assert.match(compile(`import a from "a"; { const b = eval("require")(a); }`), /= eval\("require"\)\(/);
  assert.match(compile(`function f(code) { const a = 1; return eval(code); }`), /return eval\(code\);/);
});

test("eval finds renamed variables in an engine that has only ES5", (t) => {
  const code = compile(`let a = 1; { let a = 2; eval("a++"); log(a); }`);
  assert.deepEqual(runInEngine(t, "duk", code), ["3"]);
});

test("the object of a with is asked for the names of the source", () =>
  assertSameBehavior(`
    let a = "outer", f;
    { let a = "block", f = () => "own"; const later = [];
      for (const object of [{}, { a: 1, f() { return this.a; } }, { a: 2, [Symbol.unscopables]: { a: true } }]) {
        with (object) { log(a, f(), { a }); a += 1; later.push(() => a); }
        log(a, object.a);
      }
      with ({ a: 3 }) with ({}) log(a, delete a, a);
      log(later.map((get) => get()));
    }`));

test("a let inside a with does not reach its object", () =>
  assertSameBehavior(`(function (object) { with (object) { let a = 2; log(a); } log(object); })({ a: 1 });`));
