"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const vm = require("node:vm");
const { assertSameBehavior, compile } = require("../support/index.js");

const programs = {
  "templates turn each value into a string in turn": `
    let a = { toString() { a = "changed"; return "first"; }, valueOf: () => "wrong" };
    log(\`\${a}, \${a}\\n\${1}\${2}\`, \`\`);`,
  "a tag gets one frozen array for each place": `
    const tag = (strings) => strings, f = () => tag\`a\\n\${1}\\u\`;
    log([...f()], [...f().raw], f() === f(), tag\`a\` === tag\`a\`, Object.isFrozen(f()));`,
  "computed keys keep their order and accessors": `
    const key = "k", o = { a: 1, [key]: 2, get [key + 1]() { return this.a; }, set [key + 1](a) { this.a = a; }, b() {}, a: 3 };
    o.k1++;
    log(Object.keys(o), o.k1);`,
  "only a plain __proto__ sets the prototype": `
    const __proto__ = { a: 1 };
    log({ __proto__ }.a, { ["__proto__"]: __proto__ }.a, { [0]: 0, __proto__: __proto__ }.a, Object.keys({ __proto__() {} }));`,
  "the last of two equal keys wins": `log({ a: 1, "a": 2, get b() { return 1; }, b: 3, 1: 4, 1.0: 5 });`,
  "numbers, strings and names keep their values": `
    var 𠮷 = { 𠮷: 0b11 + 0o17 + 1_000 }, \\u{61} = "\\u{1F600}\\\\u{61}\u2028";
    log(𠮷.𠮷, a, Object.keys({ 𠮷 }), 0b1.toString());`,
  "reserved words": `var char = { default: 1, int: 2 }; log(char.default, char.int, { char });`,
  typeof: `log(typeof Symbol(), typeof undeclared, typeof null === "object");`,
  "named groups": `
    const date = /(?<year>\\d{4})-(?<month>\\d\\d)(?<none>x)?\\k<month>?/g, text = "2020-01 2021-02";
    log([...text.matchAll(date)].map((match) => ({ ...match.groups })), text.replace(date, "$<month>0$$<year>"));
    log(text.replace(date, (...all) => all.at(-1).year), text.split(date));`,
};
for (const [name, source] of Object.entries(programs)) test(name, () => assertSameBehavior(source));

const TEXTS = [
  "",
  "a",
  "A",
  "k",
  "\u212A",
  "ſ",
  "é",
  "É",
  "α",
  "1",
  "-",
  "\n",
  "ab",
  "a\nb",
  "😀",
  "😀😀",
  "a😀",
  "\uD83D",
  "𐐀",
  "𐐨",
  "1️⃣",
  "🇰🇷",
];
const PATTERNS = String.raw`/^.$/u /^..$/su /a.b/s /[^😀]/u /^😀{2}$/u /^[\u{1F600}-\u{1F64F}a]+$/u /\uD83D/u /k/iu /^\W$/iu /𐐀/iu
  /^\S$/u /\p{Lu}/u /^\P{L}$/u /\p{Script=Greek}/u /[\p{L}--[a-z]]/v /[\w&&\d]/v /^[\q{ab|}\-]$/v /^\p{RGI_Emoji}$/v /[^é]/iv /a/y`;
for (const literal of PATTERNS.split(/\s+/)) {
  test(`${literal} matches what it did`, () =>
    assertSameBehavior(`log(${JSON.stringify(TEXTS)}.map((text) => text.match(${literal})?.[0]));`));
}

test("modifiers and repeated names, which Node 20 lacks", () => {
  const run = (source) => vm.runInNewContext(compile(source));
  assert.equal(run(`["aB", "AB", "ab"].map((text) => /(?i:a)B/.test(text)).join()`), "true,true,false");
  assert.equal(run(`["aB", "Ab"].map((text) => /a(?-i:b)/i.test(text)).join()`), "false,true");
  assert.equal(run(String.raw`/(?m:^b$)(?s:.)/.test("a\nb\n")`), true);
  assert.equal(run(String.raw`/(?:(?<n>a)|(?<n>b))\k<n>/.exec("abb").groups.n`), "b");
});

test("what ES5 cannot say is an error", () => {
  assert.throws(() => compile("𠮷;"), /global variable/);
  assert.throws(() => compile(String.raw`/\p{Nothing}/u;`), /unknown Unicode property/);
});
