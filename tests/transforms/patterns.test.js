"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertSameBehavior, compile, run } = require("../support/index.js");

const only = (name) => ({ plugins: [`@babel/plugin-transform-${name}`] });

const TOOLS = `
  function note(value) { log(value); return value; }
  function counting(length) {
    var n = 0, iterable = {};
    iterable[Symbol.iterator] = function () {
      return { next: function () { log("next"); return { done: n >= length, value: n++ }; }, return: function () { log("closed"); return {}; } };
    };
    return iterable;
  }`;

const programs = {
  destructuring: {
    "nests, with defaults and rests": `
      const { a, b: [c, , d = a, ...e], 0: f = 1, ...g } = { a: 1, b: "wx", h: 2 };
      log(a, c, d, e, f, g);`,
    "assigns in order, and gives its value": `
      var a = 1, b = 2, o = {}, source = { get p() { log("get"); } };
      [a, b] = [b, a];
      log(a, b, ({ [note("p")]: note(o).q = note("default") } = source) === source, o);`,
    "takes no more than it needs, and closes the iterator": `var [a, b] = counting(5), [] = counting(5), [c, d] = counting(1); log(a, b, c, d);`,
    "steps between targets that run code, and closes however it is left": `
      var o = {}, a;
      [note(o).p, , a = note("unused"), ...o[note("rest")]] = counting(5);
      log(o, a);
      try { [a, o[o.missing()]] = counting(5); } catch (e) { log(e.name); }
      function* g() { [a, o[yield]] = counting(5); }
      var running = g();
      log(running.next(), running.return(1));`,
    "refuses what cannot be taken apart": `
      for (const f of [() => { const {} = null; }, () => { const { ...a } = undefined; }, () => { const [a] = {}; }])
        try { f(); } catch (e) { log(e.name); }`,
    "stands in loop heads and catch": `
      var a; for ([a] in { xy: 1 }) log(a);
      for (const { length } of ["abc"]) { const a = length; log(a); }
      try { throw [1]; } catch ([b]) { log(b); }`,
    "reads from a variable that it assigns to": `var a = { a: 1, b: 2 }, b; ({ a, b } = a); log(a, b);`,
    "heeds a changed array iterator": `
      const original = Array.prototype[Symbol.iterator];
      Array.prototype[Symbol.iterator] = counting(1)[Symbol.iterator].bind();
      var logs = log; log = function () {};
      try { var [a] = [7]; } finally { Array.prototype[Symbol.iterator] = original; }
      logs(a);`,
  },
  "object-rest-spread": {
    "leaves out computed and numeric keys": `
      let key = "a"; const symbol = Symbol();
      const { [key]: a, [(key = "b")]: b, 0x10: c, ...rest } = { a: 1, b: 2, 16: 3, d: 4, [symbol]: 5 };
      log(a, b, c, Object.keys(rest), rest[symbol]);`,
    "in the head of a loop does not see the variables of the body": `
      const key = "a", fallback = 7;
      for (const { [key]: a, b = fallback, ...rest } of [{ a: 1, c: 2 }]) { const key = 0, a = 3; class fallback {} log(a, b, rest); }
      try { throw { a: 4, c: 5 }; } catch ({ [key]: a, ...rest }) { let key = 6; log(a, key, rest); }`,
    "in the head of a loop hides an outer variable from the value of the loop": `
      const a = [{ a: 1 }];
      try { for (const { a, ...rest } of a) log(rest); } catch (e) { log(e.name); }
      for (const { b, ...rest } of a.map((b) => b)) log(rest);`,
    "nests in arrays and parameters": `
      function f([a, { b, ...c }, d = b], e = c) { return [a, b, c, d, e]; }
      log(f.length, f([1, { b: 2, z: 3 }]));`,
    "copies values when it is reached, and keeps accessors of its own": `
      const a = { n: 1, get g() { return this.n; } }, copy = { ...a, m: a.n++, ...null, get own() { return this.m; }, ..."x" };
      copy.m = 9;
      log(copy.n, copy.g, copy.own, copy[0]);`,
  },
  spread: {
    "in arrays makes a copy without holes": `const a = [1, , 2]; log([...a], [0, ...a, ..."😀", [3]], [...a] === a, 1 in [...a]);`,
    "keeps this": `
      const o = { m(...all) { return [this === o, all]; } }, get = () => note(0) || o;
      log(o.m(...[1], 2), get()["m"](...counting(2)), o?.m(...[]), o.no?.(...[]));`,
    constructs: `log(new Date(...[2020, 1], 2).getDate());`,
    "reads an array before what follows changes it": `log(((...a) => [...a, a.pop()])(1, 2));`,
  },
  "for-of": {
    "closes the iterator on every early exit": `
      for (const a of counting(2)) log(a);
      for (const a of counting(2)) break;
      outer: again: for (const a of counting(2)) for (const b of counting(2)) continue outer;
      try { for (const a of counting(2)) throw undefined; } catch (e) { log(e); }`,
    "follows an array that grows": `var a = [1], o = {}; for (o.p of a) if (a.length < 3) a.push(o.p + 1); log(a, o);`,
    "refuses a result that is no object": `
      try { for (const a of { [Symbol.iterator]: () => ({ next: () => 1 }) }) break; } catch (e) { log(e.name); }`,
  },
};
for (const [transform, sources] of Object.entries(programs)) {
  for (const [name, source] of Object.entries(sources)) {
    test(`${transform} ${name}`, () => {
      assertSameBehavior(TOOLS + source);
      assertSameBehavior(TOOLS + source, only(transform));
    });
  }
}

test("arrays, strings and arguments need neither Symbol nor Reflect", () => {
  const source = `(function () {
    for (const a of arguments) log(a);
    const [first, ...others] = "a😀b", { b, ...rest } = { ...{ b: 1, c: 2 } };
    log(first, others, b, rest, [...arguments[0]], typeof b);
    try { [...{}]; } catch (e) { log(e.name); }
  })([1, 2]);`;
  assert.deepEqual(run(`Symbol = Reflect = Object.getOwnPropertySymbols = undefined; ${compile(source)}`), run(source));
});

test("a default that calls a function runs between the steps of the iterator", () => {
  assertSameBehavior(`
    function* steps() { try { for (let n = 0; ; n++) yield void log("step", n); } finally { log("closed"); } }
    const fail = () => { throw log("fail"); };
    const first = 1, [a = log("a"), , b = log("b")] = steps(), { c: [d = log("d"), e] } = { c: steps() };
    try { let [f = fail(), g] = steps(); } catch {}
    function* h([i = log("i"), j]) { log("body"); }
    h(steps());
    const kept = [];
    for (const [k = kept.length + Number(0), l] of [steps(), steps()]) kept.push(() => k);
    try { a = 1; } catch (error) { log(error.name, kept.map((get) => get())); }`);
});

test("for-of does not close an iterator whose value throws", () => {
  assertSameBehavior(`
    const result = { get done() { return log("done") }, get value() { throw 1; } };
    const iterable = { [Symbol.iterator]: () => ({ next: () => result, return: () => log("closed") }) };
    try { for (const a of iterable); } catch (error) { log(error); }`);
});

const COUNTING = `
  function* count() { try { for (let i = 0; ; i++) { log("step", i); yield; } } finally { log("closed"); } }
  const note = (value) => (log("default", value), value), fail = () => { throw 1; };`;

test("an array pattern takes its values one at a time wherever it stands", () =>
  assertSameBehavior(`${COUNTING}
    var a, b;
    outer: for (let [i = note(0), end = note(2)] = count(), j = i; i < end; i++) { log(i, j); continue outer; }
    if ([a = note(1), b] = count()) log(a);
    const c = ([a = note(2), b] = count()), d = 1;
    (() => [a = note(3), b] = count())();
    try { while ([a = fail(), b] = count()); } catch (error) { log(error); }`));

test("an array pattern takes its values one at a time if the iterator could tell", () => {
  const source = `
    function* reusing() { const cell = { n: 0 }; try { for (;;) { cell.n++; yield cell; } } finally { cell.n = -1; } }
    const [{ n: first }, { n: second }] = reusing();
    const object = {};
    let a = 0, b, fallback = 0;
    function* watching() { for (;;) { log(a, object.c); fallback++; yield; } }
    [a, b] = watching();
    (() => [object.c = 1, object.d] = watching())();
    const [e = fallback, f = fallback] = watching();
    log(first, second, e, f);`;
  assertSameBehavior(source);
  assertSameBehavior(source, { plugins: ["@babel/plugin-transform-destructuring"] });
});

test("a pattern in the key of a method takes its values one at a time, and the output is ES5", () => {
  const method = "{ [([a = note(1), b] = count(), 'm')]() {} }";
  assert.doesNotMatch(assertSameBehavior(`${COUNTING} var a, b, o = ${method}; log(o, ${method});`), /=>/);
});

test("an array literal needs no steps, even if the value of the assignment is used", () =>
  assertSameBehavior(`const o = {}, all = ([o.a, o.b = 2] = [1]); log(all, o);`));

test("an array pattern that takes its values one at a time works where no statement is around it", () => {
  const heritage = `${COUNTING} var a, b; class A extends ([a = note(1), b] = count(), Object) {}`;
  assertSameBehavior(heritage);
  const alone = { plugins: ["@babel/plugin-transform-destructuring"] };
  const others = `class B { x = [this.a = note(2), this.b] = count(); [([a = note(3)] = count(), "m")]() {} }
    function f(c, d = [c = note(4), b] = count()) { log(c, d === undefined); } f(); log(new B().a);`;
  assertSameBehavior(`${heritage} ${others}`, alone);
  assert.throws(() => compile("function* g() { class A extends ([a = yield] = b) {} }", alone), /statement of its own/);
  const assignment = "([a = note(1), b] = count(), a)";
  const exports = {};
  const logged = run(compile(`${COUNTING} var a, b; export default ${assignment};`), { exports });
  assert.deepEqual([logged, exports.default], [run(`${COUNTING} var a, b; ${assignment}`), 1]);
});

test("an exported array pattern takes its values one at a time", () => {
  const declaration = "const [a = note(1), b] = count(); log(a);";
  const exports = {};
  assert.deepEqual(run(compile(`${COUNTING} export ${declaration}`), { exports }), run(COUNTING + declaration));
  assert.deepEqual({ ...exports }, { a: 1, b: undefined });
});

test("a for-of calls the next that its iterator had at the start, and closes it only when it leaves early", () =>
  assertSameBehavior(`
    class Steps {
      constructor(...steps) { this.steps = steps; }
      [Symbol.iterator]() { return this; }
      next() { this.next = null; return this.steps.shift()(); }
      return() { log("closed"); throw "closing"; }
    }
    const one = () => ({ value: 1 }), fail = () => { throw "failed"; };
    for (const last of [() => ({ done: true }), fail, () => 1, () => ({ get value() { fail(); } })]) {
      try { for (const value of new Steps(one, last)) log(value); } catch (error) { log(error.name ?? error); }
    }
    try { for (const value of new Steps(one)) break; } catch (error) { log(error); }
    try { for (const value of new Steps(one)) fail(); } catch (error) { log(error); }
    const grow = (list, add) => { for (const value of list) { log(value); if (value < 2) list[add](value + 1); } };
    grow([0], "push"); grow(new Set([0]), "add");`));
