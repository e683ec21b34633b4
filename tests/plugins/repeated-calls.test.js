// Tools such as Metro call the API many times for one module. What shinar keeps between those calls must not show.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const shinar = require("../../js/index.js");

const NO_CONFIG = { configFile: false, babelrc: false };

const renaming = (_, { to }) => ({ visitor: { Identifier: ({ node }) => void (node.name = to) } });

test("each call has its own plugins, when the rest of the options stays the same", () => {
  let made = 0;
  const counted = () => (made++, { visitor: {} });
  for (let count = 0; count < 8; count++) {
    const marking = { visitor: { NumericLiteral: ({ node }) => void (node.value = count) } };
    const plugins = [counted, [renaming, { to: `name${count}` }], "@babel/plugin-transform-arrow-functions", marking];
    const { code, options } = shinar.transformSync("f(() => 99);", { ...NO_CONFIG, plugins });
    assert.equal(code.replace(/\s+/g, " "), `name${count}(function () { return ${count}; });`);
    assert.deepEqual(options.plugins[1].options, { to: `name${count}` });
  }
  assert.ok(made <= 2, `A plugin without options was made ${made} times.`);
});

test("a new plugin may change the syntax, inherit a transform, or be wrong", () => {
  const compile = (code, ...plugins) => shinar.transformSync(code, { ...NO_CONFIG, plugins }).code;
  for (let count = 0; count < 4; count++) assert.equal(compile("a;", { visitor: {} }), "a;");
  const jsx = { manipulateOptions: (_, parser) => void parser.plugins.push("jsx") };
  assert.equal(compile("<a />;", jsx), "<a />;");
  assert.throws(() => compile("<a />;", { visitor: {} }), SyntaxError);
  const arrows = shinar.createConfigItemSync("@babel/plugin-transform-arrow-functions", { type: "plugin" }).value;
  assert.match(compile("() => 1;", { inherits: arrows }), /function/);
  assert.throws(() => compile("a;", { visitors: {} }), /no property "visitors"/);
  assert.throws(() => compile("a;", { name: "mine", pre: () => assert.fail("no") }), /\[mine\] no/);
});

test("a tree from parseSync is compiled as it is when it is handed back", () => {
  const source = `import { T } from "m";\n// first\nlet a: T = (1 as T) + b;`;
  const options = { ...NO_CONFIG, filename: "a.ts", presets: ["@babel/preset-typescript"], cloneInputAst: false };
  const compile = (edit) => {
    const ast = shinar.parseSync(source, options);
    const declaration = ast.program.body[1];
    edit(declaration, declaration.declarations[0].init);
    const result = shinar.transformFromAstSync(ast, source, { ...options });
    return result.code.replace(/\s+/g, " ");
  };
  assert.match(
    compile(() => {}),
    /^\/\/ first let a = \(?1\)? \+ b;/,
  );
  assert.match(
    compile((_, sum) => (sum.right.name = "T")),
    /import \{ T \} from "m";.* \+ T;/,
  );
  assert.match(
    compile((_, sum) => (sum.left.expression.value = 2)),
    /2\)? \+ b/,
  );
  assert.match(
    compile((declaration) => (declaration.leadingComments[0].value = " second")),
    /second/,
  );
});

test("a tree from parseSync that no one has looked into gives the code of its source", () => {
  const options = { ...NO_CONFIG, filename: "a.ts", presets: ["@babel/preset-typescript"], cloneInputAst: false };
  const [source, other] = [`import { T } from "m";\nlet a: T  =  1; // one`, "let b;"];
  const compile = (ast, code) => shinar.transformFromAstSync(ast, code, options).code;
  assert.equal(compile(shinar.parseSync(source, options), source), shinar.transformSync(source, options).code);

  const [older, newer] = [source, other].map((code) => shinar.parseSync(code, options));
  assert.match(compile(older, source), /let a = 1;/);
  assert.equal(compile(newer, other), other);

  const replaced = shinar.parseSync(source, options);
  replaced.program = shinar.parseSync(other, NO_CONFIG).program;
  assert.match(compile(replaced, source), /^let b;/);
  assert.deepEqual(shinar.parseSync(source, options), shinar.parseSync(source, { ...options, cloneInputAst: true }));
});

test("the nodes of a tree from parseSync stay the same objects", () => {
  const options = {
    ...NO_CONFIG,
    plugins: ["@babel/plugin-transform-arrow-functions"],
    cloneInputAst: false,
    ast: true,
  };
  const ast = shinar.parseSync("f(() => 1);", options);
  const call = ast.program.body[0].expression;
  const result = shinar.transformFromAstSync(ast, "f(() => 1);", options);
  assert.equal(result.ast.program.body[0].expression, call);
  assert.equal(call.arguments[0].type, "FunctionExpression");
});

test("a tree keeps its scopes from one traversal to the next, until the cache is cleared", () => {
  const ast = shinar.parseSync("let a;", NO_CONFIG);
  const uids = [];
  const visitor = () => ({ Program: (path) => void uids.push(path.scope.generateUid("x")) });
  const options = { ...NO_CONFIG, cloneInputAst: false, code: false, plugins: [() => ({ visitor: visitor() })] };
  shinar.traverse(ast, visitor());
  shinar.transformFromAstSync(ast, "", options);
  shinar.traverse(ast, visitor());
  shinar.traverse.cache.clearScope();
  shinar.traverse(ast, visitor());
  assert.deepEqual(uids, ["_x", "_x2", "_x3", "_x"]);
});
