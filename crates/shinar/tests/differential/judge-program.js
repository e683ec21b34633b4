// Runs a program and its compiled forms, and compares what they log.
"use strict";
const vm = require("node:vm");
const { prepareRealm, makeHost } = require("./host.js");
const { throughHost } = require("./plugins.js");

const realm = vm.createContext();
const newHost = vm.runInContext(`"use strict"; (${prepareRealm})(); (${makeHost})`, realm);
const GLOBALS = Object.keys(newHost().globals);

/** Code as a function of the host's globals. That is much faster than a realm for each run. */
function load(code, host, extra = {}) {
  const body = vm.compileFunction(`return function () {${code}\n};`, [...GLOBALS, ...Object.keys(extra)], {
    parsingContext: realm,
  });
  return () => body(...Object.values(host.globals), ...Object.values(extra)).call(host.globals.o);
}

/** The least that a loader of each format has to do, for a module that imports only `other`. */
const LOADERS = {
  script: (code, host) => ({ run: load(code, host) }),
  async module(code, host) {
    Object.assign(realm, host.globals);
    const module = new vm.SourceTextModule(code, { context: realm });
    const names = Object.keys(host.other);
    const update = () => names.forEach((name) => other.setExport(name, host.other[name]));
    const other = new vm.SyntheticModule(names, update, { context: realm });
    host.onChange = update;
    await module.link(() => other);
    return { run: () => module.evaluate(), exports: module.namespace };
  },
  commonjs(code, host, exports = {}) {
    return { run: load(code, host, { exports, require: () => host.other }), exports };
  },
  amd(code, host, exports = {}) {
    const define = (names, factory) => factory(...names.map((name) => (name === "exports" ? exports : host.other)));
    return { run: load(code, host, { define }), exports };
  },
  umd: (code, host) => LOADERS.commonjs(code, host),
  systemjs(code, host, exports = {}) {
    const publish = (name, value) =>
      typeof name === "string" ? (exports[name] = value) : Object.assign(exports, name);
    function register(_, factory) {
      const { setters, execute } = factory(publish, {});
      (host.onChange = () => setters.forEach((setter) => setter(host.other)))();
      execute();
    }
    return { run: load(code, host, { System: { register } }), exports };
  },
};

/** The lines that code logs, with those of the tasks that it leaves. It throws if the code is not valid. */
async function logOf(format, code) {
  const host = newHost();
  const { run, exports } = await LOADERS[format](code, host);
  // There are no timers, so whatever has not settled by the next turn of the event loop never will.
  const stuck = new Promise(setImmediate).then(() => ["It never settles."]);
  return Promise.race([host.finish(run, exports), stuck]);
}

module.exports = async ({ format, code, outputs }) => {
  // In a function, as it is run here, more is valid than in a script.
  const isDoubted = format === "script" && outputs.some((output) => output.error);
  const expected = await (async () => (isDoubted && new vm.Script(code), logOf(format, code)))().catch(
    (error) => error,
  );
  if (expected?.message) return { unfit: expected.message };
  if (!expected) return { unfit: "It runs too long." };
  for (const output of [...outputs, ...throughHost(outputs[code.length % outputs.length])]) {
    const actual = output.error ?? (await logOf(output.format, output.code).then((lines) => lines?.join("; "), String));
    if (actual !== expected.join("; ")) {
      const shown = output.code?.replace(/^( *)function _[a-z]\w\w\w+\(.*\n(\1 .*\n|\n)*\1}\n/gm, "");
      return {
        difference: `With ${JSON.stringify(output.options)}\n${shown}\n\nexpected: ${expected.join("; ")}\n  actual: ${actual}`,
      };
    }
  }
  return {};
};
