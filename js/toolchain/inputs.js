// All that the output for a file depends on besides its source: the files to watch, and a key for caches.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { DATE_OF_NOW } = require("../config/callers.js");
const { fileOf, isConfigItem, officialName } = require("../config/items.js");
const { PROCESS, configReadings } = require("../config/observer.js");
const { isObject, isPerFile, isPlain, isRegExp } = require("../config/values.js");
const { assertUnedited, forgetEdited, isProjectFile, mayRunOldCode, textOf, treeOf } = require("./modules.js");
const { findPlan } = require("./plans.js");

/** @import { Session } from "../config/sessions.js" */
/** @import { Options } from "../types.js" */
/** @import { Outline } from "./plans.js" */

/** These only choose the plan. */
const PATTERNS = ["test", "include", "exclude", "ignore", "only", "babelrcRoots"];
/** Finds the project's code that reads the clock or makes a random value. It may have run before anyone observed it. */
const UNREPEATABLE = [DATE_OF_NOW, /\bDate\.now\b|\bMath\.random\b|\brandom(?:UUID|Bytes|Int)\b/];

/** @type {WeakMap<Outline, Inputs>} */
const known = new WeakMap();

class Inputs {
  /** @type {string | undefined} */
  #digest;
  /** @type {Map<string, { files: string[], missing: string[] }>} */
  #byFolder = new Map();
  /**
   * The text of each function or object in the options that is from no module. What it closes over cannot be known.
   * @type {string[]}
   */
  unknown = [];

  /**
   * @param {Session} session
   * @param {Outline | null} plan
   * @param {Options} options
   * @param {string[]} modules
   */
  constructor(session, plan, options, modules) {
    this.session = session;
    this.plan = plan;
    this.caller = JSON.stringify(options.caller);
    const roots = new Set([...(plan?.sources ?? []), ...modules]);
    const given = Object.entries(options).filter(([key]) => !isPerFile(key) && !PATTERNS.includes(key));
    this.#findCode(given, roots, new Set());
    const trees = [...roots].filter((file) => /\.[cm]?[jt]s$/.test(file)).map(treeOf);
    const external = session.evaluator.dependencies.map((file) => path.resolve(file));
    this.files = [...new Set([...trees.flatMap((tree) => tree.files), ...external])];
    this.manifests = [...new Set(trees.flatMap((tree) => tree.manifests))];
    external.forEach(textOf);
    this.readings = [...configReadings].sort();
    this.isUnrepeatable = trees.some(({ files }) =>
      files
        .filter(isProjectFile)
        .map(textOf)
        .some((text) => UNREPEATABLE.some((pattern) => pattern.test(text))),
    );
    // The tool that has loaded one of `modules` keeps it, too.
    const pinned = [...trees.flatMap((tree) => tree.pinned), ...modules.flatMap((file) => treeOf(file).files)];
    assertUnedited(process, pinned);
  }

  /**
   * @param {any} value
   * @param {Set<string>} roots
   * @param {Set<unknown>} visited
   */
  #findCode(value, roots, visited) {
    if (typeof value === "function" && !officialName(value)) {
      const file = fileOf(value);
      if (file) assertUnedited(value, treeOf(file).files);
      if (file) roots.add(file);
      else this.unknown.push(String(value));
    }
    if (!isObject(value) || isRegExp(value) || visited.has(value)) return;
    visited.add(value);
    const isItem = isConfigItem(value);
    if (!isItem && !isPlain(value) && !Array.isArray(value)) return void this.unknown.push(value.constructor?.name);
    for (const part of isItem ? [value.options, !value.file && value.value] : Object.values(value))
      this.#findCode(part, roots, visited);
  }

  /**
   * The files whose edit may change the output, and the config files that would if they appeared.
   * @param {string} filename
   */
  toWatch(filename) {
    const [folder, { loader }] = [path.dirname(filename), this.session];
    const watched = this.#byFolder.get(folder) ?? {
      files: [...new Set([...loader.filesRead(filename), ...this.files])],
      missing: [...new Set(loader.filesMissed(filename))],
    };
    this.#byFolder.set(folder, watched);
    return watched;
  }

  /**
   * A key that changes with the configuration, its code and what that has read, shinar, and any of `parts`.
   * @param {unknown[]} parts
   * @param {string} source
   */
  key(parts, source) {
    this.#digest ??= hash([
      build(),
      // What may be from old code, or would come out differently now, is kept from other processes.
      mayRunOldCode() || this.isUnrepeatable ? PROCESS : "",
      JSON.stringify([this.plan?.fingerprint, this.caller, this.unknown]),
      ...this.readings,
      // Such a function was made before anything could be observed, and may close over any variable.
      this.unknown.length > 0 ? JSON.stringify({ ...process.env, JEST_WORKER_ID: undefined }) : "",
      ...[...this.files, ...this.manifests].flatMap((file) => [file, textOf(file)]),
    ]);
    // Plugins often read these.
    const { BABEL_ENV, NODE_ENV } = process.env;
    return hash([this.#digest, JSON.stringify([BABEL_ENV, NODE_ENV, parts]), source]);
  }
}

/** Builds from a checkout share a version, and hardly ever a size. */
const build = () =>
  `${require("../../package.json").version} ${fs.statSync(require("../platform.js").addonFile()).size}`;

/** @param {string[]} texts */
function hash(texts) {
  const digest = require("node:crypto").createHash("sha1");
  for (const text of texts) digest.update(`${text.length}:`).update(text);
  return digest.digest("hex");
}

/**
 * @param {Options} options
 * @param {string[]} [modules] Others that have had a say in the options.
 * @returns {Inputs}
 */
function inputsOf(options, modules = []) {
  const { session, plan } = findPlan(options);
  const earlier = plan && known.get(plan);
  if (earlier) return earlier;
  // A new plan may come of an edit.
  if (plan && forgetEdited()) return inputsOf(options, modules);
  const inputs = new Inputs(session, plan, options, modules);
  if (plan) known.set(plan, inputs);
  return inputs;
}

/**
 * The files whose edit may mend a configuration that has failed.
 * @param {any} error Its message names the config, and the plugin or the place in it.
 */
function suspectsOf(error) {
  const named = String(error?.message)
    .split(/: |:\d+\)| \(/)
    .filter((part) => path.isAbsolute(part) && fs.existsSync(part));
  return [
    ...named,
    ...require("../config/modules.js")
      .filesTried()
      .flatMap((file) => treeOf(file).files),
  ];
}

module.exports = { hash, inputsOf, suspectsOf };
