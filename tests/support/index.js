// What the tests share.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { inspect } = require("node:util");
const vm = require("node:vm");
const acorn = require("acorn");
const { transformSync } = require("../../js");
const { launchChromium } = require("./chromium.js");

const ROOT = path.join(__dirname, "../..");
const BINARY = path.join(ROOT, "target", "debug", process.platform === "win32" ? "shinar.exe" : "shinar");
const FOR_IE_11 = { presets: [["@babel/preset-env", { targets: "ie 11" }]] };

/** The code that shinar makes of a source. With no presets or plugins in `options`, it compiles for IE 11. */
function compile(source, options = {}) {
  const isolated = { configFile: false, babelrc: false, browserslistConfigFile: false };
  return transformSync(source, { ...isolated, ...(isForIe11(options) && FOR_IE_11), ...options }).code;
}

const isForIe11 = (options) => !options.presets && !options.plugins;

function assertEs5(code) {
  try {
    acorn.parse(code, { ecmaVersion: 5 });
  } catch (error) {
    assert.fail(
      `The output is not ES5: ${error.message}\n${code.slice(Math.max(0, error.pos - 300), error.pos + 300)}`,
    );
  }
}

/**
 * Runs a script in a fresh context, until its promises have settled. Gives a line for each call of `log(...)`.
 * The promises have a queue of their own, which is emptied before the run returns, so there is nothing to await.
 */
function run(code, globals = {}) {
  const lines = [];
  const log = (...values) => void lines.push(values.map((value) => inspect(value, { depth: 8 })).join(" "));
  try {
    vm.runInNewContext(code, { log, ...globals }, { microtaskMode: "afterEvaluate", timeout: 20_000 });
  } catch (error) {
    assert.fail(`The program threw ${error?.stack ?? error}\n${code}`);
  }
  return lines;
}

/**
 * Checks that a script logs the same natively and compiled, and gives the compiled code. It is a sloppy script unless
 * `options` say otherwise. With no presets or plugins in them, it is compiled for IE 11, and has to come out as ES5.
 */
function assertSameBehavior(source, options = {}) {
  const code = compile(source, { sourceType: "script", ...options });
  if (isForIe11(options)) assertEs5(code);
  const expected = run(source);
  assert.notEqual(expected.length, 0, "The program logs nothing.");
  const actual = run(code);
  assert.deepEqual(actual, expected, `Expected ${inspect(expected)}\nbut got ${inspect(actual)}\nfrom\n${code}`);
  return code;
}

/** One script of a CommonJS program and all that it requires. Its own requests are resolved from this folder. */
function bundle(main) {
  const ids = new Map();
  const modules = [];
  const add = (file, code) => {
    const id = ids.set(file, ids.size).get(file);
    const link = (call, _, request) => {
      const target = createRequire(file).resolve(request);
      return path.isAbsolute(target)
        ? `load(${ids.get(target) ?? add(target, fs.readFileSync(target, "utf8"))})`
        : call;
    };
    modules[id] = `function (module, exports) {\n${code.replace(/\brequire\((["'])(.+?)\1\)/g, link)}\n}`;
    return id;
  };
  add(path.join(__dirname, "main.js"), main);
  return `var modules = [${modules}], loaded = [];
    function load(id) {
      if (!loaded[id]) modules[id]((loaded[id] = { exports: {} }), loaded[id].exports);
      return loaded[id].exports;
    }
    load(0);`;
}

/** Runs a CommonJS program in `duk` or `mujs`, which have ES5 and little more. Gives the lines that it logs. */
function runInEngine(t, engine, main) {
  const host =
    "var log = print, console = { log: print }, timers = []; function setTimeout(task) { timers.push(task); }";
  const script = project(t, { "all.js": `${host}\n${bundle(main)}\nwhile (timers.length) timers.shift()();` }).at(
    "all.js",
  );
  const { error, status, stdout, stderr } = spawnSync(engine, [script], { encoding: "utf8" });
  if (error?.code === "ENOENT")
    assert.fail(`This test needs ${engine}. On Debian, install the packages duktape and mujs.`);
  assert.equal(status, 0, stdout + stderr);
  return stdout.trimEnd().split("\n");
}

/** The options of a test that calls `runInEngine`. The quick run skips it if the engine is not installed. */
const needing = (engine) => ({
  skip: Boolean(process.env.SHINAR_QUICK_TESTS && spawnSync(engine, ["-h"]).error) && `${engine} is not installed.`,
});

/** Makes a folder with these files, which goes when the test `t` ends. A value that is an object is written as JSON. */
function project(t, files) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "shinar-")));
  t.after(() => fs.rmSync(root, { recursive: true, force: true }));
  const at = (name) => path.resolve(root, name);
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(
      at(name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  };
  for (const [name, content] of Object.entries({ "package.json": {}, ...files })) write(name, content);
  return {
    root,
    at,
    write,
    read: (name) => fs.readFileSync(at(name), "utf8"),
    /** For a file that another process may delete at any moment, so that asking first would be a race. */
    readIfThere(name) {
      try {
        return fs.readFileSync(at(name), "utf8");
      } catch (error) {
        if (error.code === "ENOENT") return "";
        throw error;
      }
    },
    /** The files below a folder. */
    list: (name) =>
      fs
        .readdirSync(at(name), { recursive: true })
        .filter((file) => fs.statSync(path.join(at(name), file), { throwIfNoEntry: false })?.isFile())
        .map((file) => file.replaceAll(path.sep, "/"))
        .sort(),
    /** Runs the command there. */
    shinar: (args, options) =>
      spawnSync(BINARY, args, { cwd: root, encoding: "utf8", maxBuffer: Infinity, ...options }),
  };
}

module.exports = {
  ROOT,
  BINARY,
  compile,
  run,
  runInEngine,
  assertEs5,
  assertSameBehavior,
  launchChromium,
  needing,
  project,
};
