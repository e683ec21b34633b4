// What the scripts in this folder share. Each runs one tool in a project of its own, and reports what a user would see.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import vm from "node:vm";

export const require = createRequire(import.meta.url);
export const read = (name) => fs.readFileSync(name, "utf8");

/** A value that is an object is written as JSON. */
export function write(files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(name), { recursive: true });
    fs.writeFileSync(name, typeof content === "string" ? content : JSON.stringify(content));
  }
}

export const report = (value) => write({ "report.json": JSON.stringify(value) });

/** Runs the command of a package. */
export function command(file, args, env) {
  const script = path.resolve("node_modules", file);
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], {
    env: { ...process.env, ...env },
  });
  return { status, output: stripVTControlCharacters(`${stdout}${stderr}`) };
}

/** Runs a script, and gives what it passes to `log`. */
export function run(code, globals) {
  const logged = [];
  const log = (...values) => logged.push(...values);
  vm.runInNewContext(code, { log, exports: {}, require, ...globals }, { microtaskMode: "afterEvaluate" });
  return logged;
}

export function isEs5(code) {
  try {
    return Boolean(require("acorn").parse(code, { ecmaVersion: 5 }));
  } catch {
    return false;
  }
}

/** A module with syntax that needs many helpers. */
export const MODERN = `
  class Base { #count = 1; static kind = "base"; *counts() { yield this.#count ** 2; } }
  class Derived extends Base { async load({ a, ...rest }) { return [...this.counts(), a, rest?.b, typeof rest]; } }
  new Derived().load({ a: 2, b: 3 }).then((all) => log(Derived.kind, ...all));
  export {};`;
