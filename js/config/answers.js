// Answers the requests of `crates/config/src/code.rs`. The rules of configuration are there; this only runs code.
"use strict";
const { isCoverage, nativeIstanbul } = require("../coverage/plugin.js");
const { ConfigItem, fileOf, officialAt, officialName, packageName, standIn } = require("./items.js");
const { isObject } = require("./values.js");

/** @import { Evaluator } from "./evaluator.js" */
/** @import { Context } from "./factories.js" */
/** @import { PluginItem } from "./plans.js" */
/** @typedef {{ name: string, code: any, file: any, options: any, instance: string | null, dirname: string }} Item */

/**
 * Options from JSON files, by their text. The same object spares calling a factory again.
 * @type {Map<string, object>}
 */
const jsonOptions = new Map();

/**
 * By plugin: its options if it is given none. A factory may write defaults into them for its visitors to read.
 * @type {WeakMap<object, object>}
 */
const emptyOptions = new WeakMap();

class Answers {
  /** @param {Evaluator} evaluator */
  constructor(evaluator) {
    this.evaluator = evaluator;
    this.values = evaluator.values;
  }

  /**
   * @param {any} request
   * @returns {unknown}
   */
  answer(request) {
    return request.ask === "test"
      ? this.#test(request)
      : require("./stand-ins.js").withStandIns(() => this.#answer(request));
  }

  /**
   * Calls a function that stands for a pattern. Unlike the other requests, this one comes for every file.
   * @param {{ code: unknown, file: string | null, dirname: string, context: Context }} request
   */
  #test({ code, file, dirname, context: { envName, caller } }) {
    const { values } = this;
    return Boolean(
      values.decode(code)(file ?? undefined, { dirname, envName, caller: values.decode(caller) ?? undefined }),
    );
  }

  /** @param {any} request */
  #answer(request) {
    const { load, resolve } = require("./modules.js");
    const { ask, name, file, dirname, item } = request;
    const context = this.values.decode(request.context);
    switch (ask) {
      case "config":
        return this.#config(load(file, request.source), require("node:path").dirname(file), context);
      case "module": {
        const found = resolve(name, dirname);
        if (found === undefined) return null;
        if (officialAt(found)) return { file: found, official: officialAt(found) };
        const code = nativeIstanbul(found) ?? load(found);
        if (typeof code !== "function") throw new Error(`${found} must export a function.`);
        return { file: found, official: officialName(code), code: this.values.code(code) };
      }
      case "preset":
        return this.values.encodeConfig(this.#call(this.#factory(item), this.#options(item), item.dirname, context));
      case "plugin":
        return this.#plugin(item, context);
      case "browsers":
        return require("./browsers.js").browsersOf(request);
      case "manifest": {
        const found = resolve(`${name}/package.json`, dirname);
        return found ? require(found) : null;
      }
      case "queries": {
        const found = resolve(name, dirname);
        if (found === undefined) throw new Error(`Cannot find the browserslist config "${name}" from ${dirname}.`);
        return load(found);
      }
      default:
        throw new Error("The command and the Node package of shinar are of different versions.");
    }
  }

  /** @param {Item} item */
  configItem(item) {
    const value = item.code === null ? standIn(item.name) : this.values.decode(item.code);
    const file = item.file ? { resolved: item.name, ...item.file } : undefined;
    return new ConfigItem({
      value,
      options: this.#options(item),
      dirname: item.dirname,
      name: item.instance ?? undefined,
      file,
    });
  }

  /**
   * @param {unknown} exported
   * @param {string} dirname
   * @param {Context} context
   */
  #config(exported, dirname, context) {
    const config = this.#call(exported, undefined, dirname, context, true);
    if (typeof config.then === "function")
      throw new Error("A config must be an object or a function, and not a promise.");
    return this.values.encodeConfig(config);
  }

  /**
   * Makes a plugin to stand where another one does. See `fresh-plugins.js`.
   * @param {PluginItem} other
   * @param {object} code
   * @param {object | undefined} options
   */
  inPlaceOf({ place }, code, options) {
    const name = (typeof code === "function" && code.name) || place.name;
    const own = { name, dirname: place.dirname, context: { ...place.context, isUncached: true } };
    const { item, inherits } = require("./stand-ins.js").withStandIns(() => this.#instantiate(code, options, own));
    if (inherits || isCoverage(item.plugin)) throw new Error("This plugin changes the native part of the plan.");
    return item;
  }

  /**
   * @param {Item} given
   * @param {Context} context
   */
  #plugin(given, context) {
    const place = { name: given.name, dirname: given.dirname, context };
    const { item, inherits } = this.#instantiate(
      this.#factory(given),
      this.#options(given),
      place,
      given.file?.resolved,
    );
    return { plugin: this.values.handle(item), inherits, isCoverage: isCoverage(item.plugin) };
  }

  /**
   * @param {any} factory
   * @param {object | undefined} given Its options.
   * @param {PluginItem["place"]} place
   * @param {string} [file]
   */
  #instantiate(factory, given, place, file) {
    const { checkPlugin, mergeInherited } = require("./plugins.js");
    const code = (typeof factory === "function" && nativeIstanbul(fileOf(factory))) || factory;
    if (!emptyOptions.has(code)) emptyOptions.set(code, {});
    const options = given ?? emptyOptions.get(code);
    /** @type {string | undefined} */
    let inherits;
    /** @type {(code: unknown) => any} */
    const instantiate = (code) => {
      const plugin = this.#call(code, options, place.dirname, place.context);
      checkPlugin(plugin);
      const parent = plugin.inherits?.default ?? plugin.inherits;
      // A syntax plugin is left to add to the parser's plugins, which it does with regard to those that are there.
      const official = officialName(parent);
      if (official?.includes("-syntax-") === false) inherits = official;
      else if (parent) return mergeInherited(plugin, instantiate(parent));
      return plugin;
    };
    const plugin = instantiate(code);
    const key = packageName(factory, file) ?? plugin.name ?? place.name;
    return { item: { key, options, plugin, place }, inherits };
  }

  /**
   * An official item has not been loaded, and may have been given by its path.
   * @param {Item} item
   */
  #factory({ name, code, file, dirname }) {
    const given = this.values.decode(code);
    if (given && !(officialName(given) && given === standIn(name))) return given;
    const resolved = file?.resolved ?? name;
    return require("./modules.js").loadOfficial(resolved, dirname);
  }

  /** @param {Item} item */
  #options({ options }) {
    if (options === null || "$handle" in options) return this.values.decode(options) ?? undefined;
    const text = JSON.stringify(options);
    if (!jsonOptions.has(text)) jsonOptions.set(text, options);
    return jsonOptions.get(text);
  }

  /**
   * @param {any} code A factory, or what one would return.
   * @param {object | undefined} options
   * @param {string} dirname
   * @param {Context} context
   * @param {boolean} [isConfig]
   */
  #call(code, options, dirname, context, isConfig = false) {
    const call =
      typeof code === "function" ? require("./factories.js").callOnce(code, options, dirname, context) : undefined;
    const value = call ? call.value() : code;
    if (!isObject(value) || Array.isArray(value))
      throw new Error(
        `Expected an object, but the ${call ? "function returns" : "file exports"} ${Array.isArray(value) ? "an array" : value}.`,
      );
    if (isConfig && call?.isConfigured === false) {
      throw new Error(
        "Caching was left unconfigured. Call api.cache(true), api.cache.using(key), api.env() or api.caller() in the function.",
      );
    }
    if (call) this.evaluator.dependOn(call, isConfig);
    return value;
  }
}

module.exports = { Answers };
