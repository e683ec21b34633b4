// Options as the native side takes them: JSON, in which a handle stands for what JSON cannot hold.
"use strict";

/** Options that only name their plugins do not need this file. */
const items = () => require("./items.js");

/**
 * These go with each call, and are no part of a configuration.
 * @param {string} key
 */
const isPerFile = (key) =>
  key === "filename" || key === "filenameRelative" || key === "sourceFileName" || key === "inputSourceMap";

/**
 * `instanceof` would miss those of another realm, as in Jest.
 * @param {any} value
 */
const isRegExp = (value) => typeof value?.exec === "function" && typeof value.source === "string";

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * Whether a value is an object of no class.
 * @param {unknown} value
 */
const isPlain = (value) =>
  isObject(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;

/**
 * @param {object} object
 * @param {(value: any, key: string) => unknown} convert
 */
const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));

class Values {
  /** @type {unknown[]} */
  #byHandle = [];
  /** @type {Map<unknown, number>} */
  #handles = new Map();
  /** The objects that are being encoded, to catch a cycle. */
  #open = new Set();

  /** @param {unknown} value */
  handle(value) {
    if (!this.#handles.has(value)) this.#handles.set(value, this.#byHandle.push(value) - 1);
    return { $handle: this.#handles.get(value) };
  }

  /**
   * A plugin or preset, as a function or an object.
   * @param {any} value
   */
  code(value) {
    const own = typeof value.name === "string" && value.name ? value.name : undefined;
    const { officialName, packageName } = items();
    return { ...this.handle(value), name: officialName(value) ?? packageName(value, undefined) ?? own };
  }

  /**
   * @param {any} config A block of options.
   * @param {boolean} [isCall]
   * @returns {unknown}
   */
  encodeConfig(config, isCall = false) {
    if (!isObject(config) || Array.isArray(config)) return this.encode(config);
    return this.#enter(config, () =>
      mapValues(config, (value, key) => {
        if (isCall && isPerFile(key)) return key === "inputSourceMap" && value ? true : undefined;
        if ((key === "plugins" || key === "presets") && Array.isArray(value)) return this.#entries(value);
        if (key === "overrides" && Array.isArray(value)) return value.map((block) => this.encodeConfig(block));
        if (key === "env" && isPlain(value)) return mapValues(value, (block) => this.encodeConfig(block));
        return this.encode(value);
      }),
    );
  }

  /**
   * The plugins that `loadOptions` has made of one item become that item again.
   * @param {any[]} list
   */
  #entries(list) {
    return list.flatMap((entry) => {
      if (typeof entry === "string" || Array.isArray(entry)) return [this.#entry(entry)];
      const { officialName, origins } = items();
      const origin = origins.get(entry);
      if (!origin) return [this.#entry(entry)];
      const siblings = list.filter((other) => origins.get(other) === origin);
      const kept = officialName(origin.value) && siblings.map(({ key }) => key);
      return siblings[0] === entry ? [{ ...this.#entry(origin), kept }] : [];
    });
  }

  /** @param {any} entry Of `plugins` or `presets`. */
  #entry(entry) {
    const item = isObject(entry) && !Array.isArray(entry) && items().isConfigItem(entry) ? entry : undefined;
    const [given, options, ...rest] = item
      ? [item.value, item.options, item.name]
      : Array.isArray(entry)
        ? entry
        : [entry];
    const target = given?.__esModule || given?.[Symbol.toStringTag] === "Module" ? given.default : given;
    const isCode = typeof target === "function" || (isObject(target) && !Array.isArray(target));
    return {
      $item: [
        isCode ? this.code(target) : this.encode(target),
        isObject(options) && !Array.isArray(options) ? this.encode({ ...options }) : options,
        ...rest,
      ],
      options: isObject(options) ? this.handle(options) : undefined,
      dirname: item?.dirname,
      file: item?.file,
    };
  }

  /**
   * @param {any} value
   * @returns {unknown}
   */
  encode(value) {
    if (typeof value === "function") return { $function: value.name, ...this.handle(value) };
    if (typeof value === "bigint" || typeof value === "symbol") return this.handle(value);
    if (!isObject(value)) return value;
    if (isRegExp(value)) return { $regexp: value.source, flags: value.flags, ...this.handle(value) };
    if (Array.isArray(value)) return this.#enter(value, () => value.map((item) => this.encode(item)));
    return isPlain(value)
      ? this.#enter(value, () => mapValues(value, (item) => this.encode(item)))
      : this.handle(value);
  }

  /**
   * @param {object} object
   * @param {() => unknown} encode
   */
  #enter(object, encode) {
    if (this.#open.has(object)) return this.handle(object);
    this.#open.add(object);
    try {
      return encode();
    } finally {
      this.#open.delete(object);
    }
  }

  /**
   * @param {any} json
   * @returns {any}
   */
  decode(json) {
    if (!isObject(json)) return json;
    if (Array.isArray(json)) return json.map((item) => this.decode(item));
    return "$handle" in json ? this.#byHandle[json.$handle] : mapValues(json, (item) => this.decode(item));
  }
}

module.exports = { Values, isObject, isPerFile, isPlain, isRegExp };
