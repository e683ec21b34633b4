"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertSameBehavior, compile, run } = require("../support/index.js");

const alone = (options = {}) => ({ plugins: [["@babel/plugin-transform-block-scoping", options]] });
const withClosures = (source) => `var all = []; ${source}; log(all.map((f) => f()));`;
const attempts = (...bodies) =>
  bodies.map((body) => `try { log((() => { ${body} })()); } catch (e) { log(e.name); }`).join("\n");

const programs = {
  "blocks keep their variables apart": `let a = 1; { let a = 2; { const a = 3; log({ a }); } log(a); } { let Math = 4; } log(a, Math.abs(-1));`,
  "a let without a value starts anew in each iteration": `for (let i = 0; i < 2; i++) { let a; log(a); a = i; }`,
  "closures see their own iteration": withClosures(`
    for (let i = 0; i < 2; i++) all.push(() => i);
    for (const key in { a: 1, b: 2 }) all.push(() => key);
    for (const [a] of [[1], [2]]) all.push(() => a);
    var n = 0; do { let m = n; all.push(() => m); } while (++n < 2)`),
  "what the body assigns reaches the next iteration": withClosures(`
    for (let i = 0; i < 9; i++) { all.push(() => i); try { if (i % 2) continue; } finally { i += 2; } }`),
  "closures in the head of a loop": withClosures(`
    for (let i = 0, first = () => i; all.push(() => i), i < 2; all.push(() => i), i++) all.push(first)`),
  "jumps cross closures": withClosures(`
    function f(stop) {
      outer: for (let i = 0; i < 4; i++) for (let j = 0; j < 4; j++) {
        all.push(() => [i, j]);
        switch (j) { case 0: break; case 1: continue; default: if (i === 0) continue outer; }
        if (i === 1 && j) break;
        if (i === 2 && j) { if (stop) return "returned"; break outer; }
      }
    }
    log(f(true), f(false))`),
  "a var, this and arguments outlive the closure": withClosures(`
    function f() { for (let i = 0; i < 2; i++) { var a = i, b; for (var c in this); all.push(() => i + arguments[0]); } return [a, b, c]; }
    log(f.call({ key: 1 }, 10))`),
  "yield in a closure": withClosures(`
    function* g() { for (let i = 0; i < 3; i++) { all.push(() => i); if (yield i) return "end"; } }
    var running = g(); log(running.next(), running.next(), running.next(true))`),
  "functions in blocks": `
    (function () { "use strict"; { log(f()); function f() { return 1; } } log(typeof f); })();
    (function () { log(typeof f); { function f() { f = 2; } f(); log(f); } log(typeof f); })();
    (function () { let f = 1; if (f) function f() {} log(f); })();
    (function () { switch (1) { case 0: function f() { return 3; } case 1: log(f()); } })();`,
  "constants cannot be assigned to": attempts(
    "const a = 1; a = log('first');",
    "const a = 1; a++;",
    "const a = 1; [a] = [2];",
    "const a = 1; for (a in { b: 1 });",
    "const a = 1; return a ||= 2;",
  ),
  "a use before the declaration throws": attempts(
    "a; let a;",
    "typeof a; const a = 1;",
    "a = 1; let a;",
    "let a = a;",
    "let { a = b, b } = {};",
    "let { a, b = a } = { a: 1 }; return b;",
    "for (const a of [a]);",
    "const f = () => a; let a = 1; return f();",
  ),
};
for (const [name, source] of Object.entries(programs)) {
  test(name, () => {
    assertSameBehavior(source);
    assertSameBehavior(source, alone());
  });
}

test("with tdz, closures check too", () =>
  assertSameBehavior(
    attempts(
      "f(); let a; function f() { return a; }",
      "const f = () => { a = 1; }; f(); let a;",
      "const f = () => a++; let a = 1; f(); return a;",
    ),
    alone({ tdz: true }),
  ));

test("with tdz: false, an early use reads undefined, but a constant still cannot be assigned to", () => {
  const source = "log(a); const a = 1; try { a = 2; } catch (error) { log(error.name); }";
  assert.deepEqual(run(compile(source, alone({ tdz: false }))), ["undefined", "'TypeError'"]);
});

test("the test of a loop comes after its head, and that of a case before its statements", () =>
  assertSameBehavior(
    attempts("for (const i = 0; i < 1; i++);", "for (let i = 0; i < 2; i++) log(i);", "switch (1) { case a: let a; }"),
    alone({ tdz: true }),
  ));

test("throwIfClosureRequired refuses only loops that need one", () => {
  const options = alone({ throwIfClosureRequired: true });
  assert.throws(() => compile("for (let i of a) f(() => i);", options), /closure/);
  assert.match(compile("for (let i of a) f(i, () => 1);", options), /for \(var /);
});

test("a block of a script leaves the global of the same name alone", () => {
  const code = compile("for (const name of [1]) { let status = name; }", { sourceType: "script" });
  assert.deepEqual(run(`this.name = this.status = 0; ${code}; log(this.name, this.status);`), ["0 0"]);
});

test("a generator or async function that becomes a state machine still has constants and dead zones", () => {
  const source = `
    function* assigns() { const a = 1; yield; a = 2; }
    async function readsEarly() { log(b); let b = await 1; }
    function* callsEarly() { function read() { return c; } read(); const c = 1; }
    function* makesEarly() { new D(); class D {} }
    for (const generator of [assigns, callsEarly, makesEarly]) try { [...generator()]; } catch (error) { log(error.name); }
    readsEarly().catch((error) => log(error.name));`;
  assertSameBehavior(source, { plugins: ["@babel/plugin-transform-regenerator"] });
});

test("a closure that earlier code visibly runs throws in the dead zone", () =>
  assertSameBehavior(
    attempts(
      "f(); const a = 1; function f() { return a; }",
      "const a = f(); function f() { return g(); } function g() { return a; }",
      "const f = () => a, g = () => f(); g(); let a;",
      "function F() { this.a = a; } new F(); let a;",
      "f(false); const a = 1; return f(true); function f(reads) { return reads && a; }",
    ),
  ));

test("so does a method, an accessor, a constructor or a callback", () =>
  assertSameBehavior(
    attempts(
      "const o = { m() { return a; } }; o.m(); let a;",
      "const o = { get g() { return a; } }; const b = o.g; let a;",
      "const o = {}; o.f = () => a; const b = o.f(); let a;",
      "class A { m() { return this.n(); } n() { return a; } } const b = new A().m(); let a;",
      "class A { x = a; } class B extends A {} const b = new B(); let a;",
      "class A { constructor() { this.x = a; } } const b = new A(); let a;",
      "class A { static x = a; } let a;",
      "const b = [1].map(() => a); let a;",
      "const call = (f) => f(), read = () => a, b = call(read); let a;",
      "const f = () => a, b = f.call(null); let a;",
      "const o = { m() { return a; } }, b = o.m.call(o); let a;",
      "class A { #m() { return a; } n() { return this.#m(); } } const b = new A().n(); let a;",
      "const tag = () => a, b = tag`c`; let a;",
      "const o = { m(reads) { return reads && a; } }; o.m(false); let a = 1; return o.m(true);",
    ),
  ));

test("a function that is assigned to a checked variable has its name", () =>
  assertSameBehavior(`
    const api = { get() { a = () => 1; b ??= class {}; [c = function () {}] = []; log(a.name, b.name, c.name); } };
    new Map().get(1); let a, b, c; api.get();`));

test("an exported variable has a dead zone, whose marker other modules do not see", () => {
  const exports = {};
  const source = `
    function read() { try { log(a, exports.a); } catch (error) { log(error.name, exports.a); } }
    read(); export const a = 1; read();`;
  assert.deepEqual(run(compile(source), { exports }), ["'ReferenceError' undefined", "1 1"]);
});

test("a function or class keeps its name when its variable is renamed", () => {
  const source = `
    let Promise; Promise = class {};
    let Symbol; [Symbol = () => {}] = [];
    let a; { let a = () => a; log(a.name); a = function () {}; log(a.name); }
    async function f() {}
    log(Promise.name, Symbol.name);`;
  const inFunction = `(function () { ${source} })();`;
  assertSameBehavior(inFunction);
  assertSameBehavior(inFunction, { presets: [["@babel/preset-env", { targets: "chrome 54" }]] });
  assertSameBehavior(inFunction, alone());
});
