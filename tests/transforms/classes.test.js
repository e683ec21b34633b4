"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertSameBehavior, compile, run } = require("../support/index.js");

const plugins = (...names) => ({ plugins: names.map((name) => `@babel/plugin-transform-${name}`) });
const ELEMENTS = plugins("class-properties", "private-methods", "class-static-block", "private-property-in-object");
const CONFIGURATIONS = [
  {},
  ELEMENTS,
  plugins("class-properties"),
  plugins("private-methods"),
  plugins("class-static-block", "private-property-in-object"),
  plugins("classes", "object-super"),
  { ...ELEMENTS, assumptions: { privateFieldsAsSymbols: true } },
];

const PRELUDE = `function fails(action) { try { action(); log("no error"); } catch (error) { log(error.name); } }`;

const PROGRAMS = {
  "a private method sees what it saw in its class": `
    const outer = "outer";
    class A { a = this.#a(); constructor(outer) { log(this.#a(), this.#b); } #a() { return outer; } get #b() { return this.a; } }
    class B { #self() { return B; } self() { return this.#self(); } }
    const b = new B();
    B = null;
    log(new A("inner").a, b.self().name);`,
  "members are hidden, and the prototype is fixed": `
    class A { m() {} get a() { return 1; } set a(value) {} static s() {} 1() {} ["b"]() {} }
    var { enumerable, writable } = Object.getOwnPropertyDescriptor(A.prototype, "m");
    log(Object.getOwnPropertyNames(A.prototype), enumerable, writable, Object.keys(A), new A().a);
    log(Object.getOwnPropertyDescriptor(A, "prototype").writable);
    fails(() => A());
    fails(() => { class B extends 1 {} });
    fails(() => new (class extends null {})());`,
  "built-in classes can be extended": `
    class List extends Array { last() { return this[this.length - 1]; } }
    class Failure extends Error { constructor(code) { super("failed"); this.code = code; } }
    var list = new List(); list[2] = 5;
    log(list.length, list.last(), Array.isArray(list), new Failure(1) instanceof Failure, new Failure(1).message);`,
  "super in every position": `
    class A { get v() { return this._v; } set v(value) { this._v = value; } m(...rest) { return [this._v, rest]; } static s() { return this.name; } }
    class B extends A {
      field = super.m(0);
      static field = super.s();
      #hidden() { return super.v; }
      run(key) {
        log(super.v = 1, super[key] += 2, super.v++, ++super[key], super.v ||= 9, super.v &&= "7", super.v--, this.#hidden());
        [super.v, { a: super[key] = 3 }] = [2, {}];
        for (super.v of [4]) log(super.m(1, 2), super.m?.(3), super.none?.(), super.m\`a\`, (() => super.m())());
        super.own = 1;
        log(Object.keys(this));
        fails(() => delete super.v);
      }
    }
    new B().run("v");
    log(B.field, new B().field);`,
  "super in an object finds each object's own prototype": `
    var objects = [];
    for (var i = 0; i < 2; i++) objects.push(Object.setPrototypeOf({ m() { return super.i; } }, { i }));
    log(objects.map((object) => object.m()));`,
  "this needs super(), and that runs once": `
    class A {}
    fails(() => new (class extends A { constructor() { this.a = 1; super(); } })());
    fails(() => new (class extends A { constructor() { super(this); } })());
    fails(() => new (class extends A { constructor() { super[super()]; } })());
    fails(() => new (class extends A { constructor() { super(); super(); } })());
    fails(() => new (class extends A { constructor() {} })());
    fails(() => new (class extends A { constructor(a = super(), b = this) {} })());`,
  "what a derived constructor returns is checked last": `
    class A {}
    fails(() => new (class extends A { constructor() { super(); return 1; } })());
    fails(() => new (class extends A { constructor() { try { return 0; } catch { super(); } } })());
    fails(() => new (class extends A { constructor() { return void super(); } })());
    log(new (class extends A { constructor(a, b) { return { a, b }; } })(1, 2));`,
  "fields come right after any super(), and before the parameters of a base class": `
    class A { a = 1; constructor(b = this.a, ...rest) { log(b, rest); } }
    class B extends A { c = this.a + 1; constructor(x) { if (x) log(super().c); else (() => super(2, 3))(); log(this.c); } }
    new B(true); new B(false);
    log(A.length, B.length);`,
  "a field does not see the variables of the constructor": `
    var a = "outer", b = "outer";
    class A { x = [a, b, new.target]; constructor(a) { var b = "inner"; log(this.x, a, b); } }
    new A("parameter");`,
  "a field is defined, not assigned": `
    class A { set a(value) { log("setter"); } }
    class B extends A { a = 1; b; static name = "other"; }
    log(Object.entries(new B()), B.name);`,
  "keys are evaluated once, in order, where the class stands": `
    var note = (text) => (log(text), text);
    function* make() {
      return class extends (note("heritage"), Object) {
        static [note("a")]() {} [yield] = note("instance"); get [this.key]() { return 0; } static [arguments[0]] = note("static"); [note("e")]() {}
      };
    }
    var steps = make.call({ key: "c" }, "d"); steps.next();
    var A = steps.next("b").value;
    log(Object.keys(new A()), Object.keys(new A()), Object.keys(A), Object.getOwnPropertyNames(A.prototype));`,
  "each evaluation of a class has its own private names and keys": `
    var all = [], make = (key, made = class { [key] = 1; #a; static has(o) { return #a in o; } }) => made;
    for (var key of ["a", "b"]) all.push(class { [key] = 1; #a; static has(o) { return #a in o; } });
    for (var key of ["c", "d"]) { class A { [key] = 1; #a; static has(o) { return #a in o; } } all.push(A); }
    all.push(make("e"), make("f"));
    while (all.push(class { [all.length] = 1; #a; static has(o) { return #a in o; } }) < 8);
    for (var A of all) log(Object.keys(new A()), all.map((B) => A.has(new B())));`,
  "private names in every position": `
    class A {
      #a = 1; static #s = 2; #f = function () { return this.#a; };
      #m(...rest) { return [this.#a, rest]; } static #sm() { return this.#s; }
      get #g() { return this.#a; } set #g(value) { this.#a = value; } get #only() { return 0; }
      run(none, o) {
        log(o.#a++, --o.#a, o.#a **= 2, o.#g += 1, o.#g++, o.#a ??= 0, o.#g &&= "5", o.#a++, A.#s++, A.#s *= 2, A.#sm());
        [o.#a, { b: this.#g = 7, ...A.#s }] = [6, { c: 1 }];
        for (this.#a in { key: 1 }) log(o.#m(1), o.#f(), o.#m\`a\`, o.#m?.(), o.#f?.(), A.#s);
        log(none?.#a, none?.b.#m(), o?.#m(2), o?.#f?.(), (o?.#f)(), ({ o })?.o.#g.length, delete none?.#a.b);
        log(#a in o, #m in {}, #s in A, #g in o, #sm in o);
        fails(() => ({}).#a); fails(() => ({}).#m()); fails(() => o.#s); fails(() => { o.#m = 1; }); fails(() => { o.#only = 1; }); fails(() => #a in 1);
      }
    }
    var a = new A(); a.run(null, a);`,
  "an inner class hides a private name, but not in its heritage": `
    class A {
      #a = Object; #b = "b";
      run(outer) { return new (class extends outer.#a { #a = "inner"; values = [this.#a, outer.#b]; })().values; }
    }
    var a = new A(); log(a.run(a));`,
  "static code runs in order, with the class for this": `
    var A = class Inner {
      static a = this.#m(); static #m() { return Inner.name; }
      static { var local = 1; log(this.a, this.b, local); }
      static b = () => this;
      static { log(Inner.b() === Inner, typeof local); }
    };`,
  "the code of a class is strict wherever it goes": `
    class A {
      static f = function () { return this; }; static #m() { return this; } m() { return this; }
      static { log((0, A.f)(), (0, A.#m)(), (0, A.prototype.m)()); fails(() => { undeclared = 1; }); }
    }`,
  "classes and their functions keep their names": `
    var a = class { static own = this.name; }, b = class { m() { return b; } static s = 1; }, key = Symbol("key"), m = 1;
    var o = { "c d": class { static s = 1; }, [key]: class { static own = this.name; } };
    class E { m() { return m; } delete() {} [m + 1]() {} f = () => {}; [key] = function () {}; #g = () => {}; #h() {} names() { return [this.#g.name, this.#h.name]; } }
    var e = new E();
    log(a.own, b.name, o["c d"].name, o[key].own, (class {}).name, (class { static s = 1; }).name);
    log(e.m.name, e.m(), e.delete.name, e[2].name, e.f.name, e[key].name, e.names());
    { class E { static self() { return E; } } log(E.self().name); }`,
  "inside a class its name is constant": `
    class A { static self() { return A; } static write() { A = 1; } static s = A; static #p = 1; static p() { return this.#p; } }
    var Original = A; A = null;
    log(Original.self() === Original, Original.s === Original, Original.p());
    fails(Original.write);
    fails(() => class B extends B {});
    var probe, C = class D extends (probe = () => D, Object) {};
    log(probe() === C);`,
  "new.target is the class or function that new was called on": `
    class A { constructor() { log((() => new.target.name)()); } m() { return new.target; } }
    class B extends A { constructor() { log(new.target === B); super(); } }
    function F() { log(new.target === F); }
    log(new B().m()); new F(); F();`,
};

for (const [name, source] of Object.entries(PROGRAMS)) {
  test(name, () => {
    for (const options of CONFIGURATIONS) assertSameBehavior(PRELUDE + source, options);
  });
}

test("a parent that is not compiled is constructed, and one that is a plain function is called", () => {
  const parents = `
    class Native { constructor() { this.target = new.target.name; } }
    function Aware() { this.target = new.target.name; }
    function Plain() { this.target = "plain"; }`;
  const source = `
    for (const Parent of [Native, Aware, Plain, new Proxy(Native, {})]) {
      class Middle extends Parent { static [Symbol.hasInstance]() { return false; } }
      class Last extends Middle {}
      log(new Last().target);
    }`;
  assert.deepEqual(run(parents + compile(source, { sourceType: "script" })), run(parents + source));
});

test("classes work without Reflect", () => {
  for (const name of ["built-in classes can be extended", "super in every position"]) {
    const source = PRELUDE + PROGRAMS[name];
    assert.deepEqual(run(`delete this.Reflect;\n${compile(source, { sourceType: "script" })}`), run(source));
  }
});

test("an ordinary constructor has no checks of this", () => {
  const code = compile("class A extends B { constructor(a) { super(a); this.a = () => this; if (a) return; } }");
  assert.doesNotMatch(code, /assertThisInitialized|initializeThis|possibleConstructorReturn/);
});

test("loose mode assigns members and calls the parent directly", () => {
  const source = `
    class A { a = 1; #b = 2; m() { return this.a + this.#b; } get c() { return 3; } static s() { return 4; } }
    class B extends A { m() { return super.m() + this.c; } static s() { return super.s(); } }
    log(new B().m(), B.s());`;
  const code = assertSameBehavior(source, { presets: [["@babel/preset-env", { targets: "ie 11", loose: true }]] });
  assert.doesNotMatch(code, /classCallCheck|callSuper|superPropGet|WeakMap|_defineProperty/);
});

test("the fixes for single engines change nothing that runs", () => {
  const source = `
    var one = 1;
    class A { #a = one; b = one + 1; [class { static toString() { return "c"; } }] = 3; static name = "B"; }
    log(Object.entries(new A()), A.name);`;
  const fixes = [
    "firefox-class-in-computed-class-key",
    "safari-class-field-initializer-scope",
    "v8-static-class-fields-redefine-readonly",
  ];
  const code = assertSameBehavior(source, { plugins: fixes.map((name) => `@babel/plugin-bugfix-${name}`) });
  assert.doesNotMatch(code, /= one[ ;]|\[class|static name/);
});

test("the heritage and the keys of a class are strict in a sloppy script", () =>
  assertSameBehavior(`
    class A extends (function () { log(this); return Object; })() { [(function () { return typeof this; })()]() {} }
    log(Object.getOwnPropertyNames(A.prototype));
    try { class B extends (undeclared = Object) {} } catch (error) { log(error.name); }
    try { (class { [(Object.freeze({ a: 1 }).a = 2)] = 1; }); } catch (error) { log(error.name); }`));

test("the static elements of many classes in one file each find their own class", () => {
  const classes = Array.from(
    { length: 12 },
    (_, n) => `class C${n} { static own = this; static #n = ${n}; static n = C${n}.#n; }`,
  );
  const logs = classes.map((_, n) => `log(C${n}.own.name, C${n}.n);`);
  assertSameBehavior([...classes, ...logs].join("\n"), ELEMENTS);
});
