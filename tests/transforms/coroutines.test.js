"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { compile, needing, run, runInEngine, assertSameBehavior } = require("../support/index.js");

/** Resumes a generator in every way at every step. */
const DRIVE = `
  function drive(start) {
    for (const method of ["next", "throw", "return"]) for (let at = 0; at < 7; at++) {
      const generator = start();
      for (let step = 0; step < 9; step++) {
        try { log(generator[step === at ? method : "next"](step)); } catch (error) { log("threw", typeof error === "number" ? error : error.name); }
      }
    }
  }`;

const GENERATORS = {
  "try, catch and finally": `function* () {
    try { try { yield 1; return yield 2; } catch (e) { yield e; throw e; } finally { yield 3; } } finally { log("outer"); }
  }`,
  "jumps through and out of finally": `function* () {
    outer: for (let i = 0; i < 3; i++) {
      try { if (yield i) continue outer; break; } finally { if (i === 1) continue; yield "f"; }
    }
    for (;;) try { return "lost"; } finally { break; }
    yield "end";
  }`,
  "switch, labels and for-in": `function* () {
    const object = { a: 1, b: 2, c: 3 };
    for (var key in object) block: {
      delete object.b;
      switch (yield key) { case 1: yield "one"; case yield "test": break block; default: for (;;) if (key) break block; }
      yield "unreached";
    }
  }`,
  "the order of operands": `function* () {
    let a = 1;
    const o = { f(...values) { return [this === o, ...values]; } }, list = [a];
    a += (a = 10, yield a);
    log(a, o.f(a++, ...list, (list.pop(), yield), a), { [a]: yield, b: (yield) || (yield) }, \`\${a}\${yield}\`);
  }`,
  delegation: `function* () {
    function* inner() { try { return yield* [1, 2]; } finally { yield "closing"; } }
    log(yield* inner(), arguments.length);
  }`,
};

for (const [name, generator] of Object.entries(GENERATORS)) {
  const program = `${DRIVE} drive(${generator});`;
  test(`generators: ${name}`, () => void assertSameBehavior(program));
  for (const version of ["7.0.0", "7.29.0"]) {
    // There, @babel/runtime itself is not as the standard says.
    if (name === "jumps through and out of finally" || name === "delegation") continue;
    test(`generators on @babel/runtime ${version}: ${name}`, () => {
      const options = {
        sourceType: "script",
        presets: ["@babel/preset-env"],
        plugins: [["@babel/plugin-transform-runtime", { version }]],
      };
      const code = compile(program, options);
      assert.match(code, /require\("@babel\/runtime\/(helpers\/)?regenerator"\)/);
      assert.deepEqual(run(code, { require }), run(program));
    });
  }
}

test("generators run in an engine that has only ES5", needing("mujs"), (t) => {
  const code = compile("function* a() { yield 1; yield* [2]; } for (const b of a()) log(b); log([...a()].length);");
  assert.deepEqual(runInEngine(t, "mujs", code), ["1", "2", "2"]);
});

for (const [target, options] of [
  ["ES5", {}],
  ["ES2016", { presets: [["@babel/preset-env", { targets: "chrome 54" }]] }],
]) {
  test(`async functions, for ${target}`, () => {
    assertSameBehavior(
      `class A { async m() { return "m"; } }
      class B extends A { async m(a, b = this.c.d) { return [await super.m(), a, await (async () => arguments.length)()]; } }
      async function redeclares(a) { var a; return a; }
      const arrow = async (a, { b } = {}, ...rest) => [a, b, rest];
      (async () => {
        log(await new B().m(1, 2), await redeclares(3), await arrow(4, { b: 5 }, 6), arrow.length, B.prototype.m.length, redeclares.name);
        log(await new B().m().catch((error) => error.name));
        try { await Promise.reject(7); } catch (error) { log(error); } finally { log(await 8); }
      })();
      log("first");`,
      options,
    );
  });

  test(`async generators and for-await, for ${target}`, () => {
    assertSameBehavior(
      `async function* inner() { try { log(yield 1); yield Promise.resolve(2); } finally { log("inner", await 0); } return 3; }
      async function* outer() { try { log(yield* inner()); yield* [Promise.resolve(4)]; return Promise.reject(5); } catch (error) { yield error; } }
      (async () => {
        loop: for await (const a of outer()) { for (;;) { log(a); continue loop; } }
        for await (const a of outer()) break;
        const queued = outer();
        log(await Promise.all([queued.next(), queued.next("sent"), queued.return(6), queued.next()]));
      })();`,
      options,
    );
  });
}

test("using disposes in reverse, and keeps every error", () => {
  const code = compile(
    `Symbol.dispose ??= Symbol.for("Symbol.dispose"); Symbol.asyncDispose ??= Symbol.for("Symbol.asyncDispose");
    const open = (name, error) => ({ [Symbol.dispose]() { log(name); if (error) throw error; } });
    try { using a = open("a", 1), none = null, b = open("b"); throw 2; } catch (error) { log(error.error, error.suppressed); }
    for (using c of [open("c")]) log("body");
    (async () => { { await using d = { async [Symbol.asyncDispose]() { await 0; log("d"); } }; } log("after"); })();`,
    { sourceType: "script", plugins: ["@babel/plugin-transform-explicit-resource-management"] },
  );
  assert.deepEqual(run(code), ["'b'", "'a'", "1 2", "'body'", "'c'", "'d'", "'after'"]);
});

test("the names in a block with using keep their meaning in the try that it becomes", () => {
  const options = { sourceType: "script", plugins: ["@babel/plugin-transform-explicit-resource-management"] };
  for (const [source, expected] of [
    ["((error) => { using a = null; var _using = 1; let _error = 2; log(error, _using, _error); })(0)", "0 1 2"],
    ["((f) => { using a = null; log(f()); function f() { return 1; } })(0)", "1"],
    ["{ const a = [null]; try { for (using a of a); } catch (error) { log(error.name); } }", "'ReferenceError'"],
    ["{ for (using a of ((a) => a)([null])) log(a); }", "null"],
  ])
    assert.deepEqual(run(compile(source, options)), [expected], source);
});
