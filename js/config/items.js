// Tells Babel's official plugins and presets from others, and wraps those that have been found.
"use strict";
const { isBuiltIn } = require("../addon.js");

/** The main file of what may be built in. One of the groups is its name. */
const OFFICIAL_FILE =
  /[\\/](?:(@babel[\\/](?:plugin|preset)-[\w-]+)[\\/]lib[\\/]index|(babel-plugin-jest-hoist)[\\/]build[\\/]index|(babel-preset-jest)[\\/]index|(react-refresh[\\/]babel))\.js$/;
/** Next.js has its own copies of official packages. In Node they would take their turns before the native transforms. */
const COPY_IN_NEXT = /(?:^|[\\/])next[\\/]dist[\\/]compiled[\\/]babel[\\/]((?:plugin|preset)-[\w-]+)(?:\.js)?$/;
const PACKAGE = /.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;
/** The mark of the items that @babel/core makes. */
const BABEL_ITEM = Symbol.for("@babel/core@7 - ConfigItem");

/** @type {WeakMap<object, string | undefined>} */
const files = new WeakMap();
/** @type {WeakMap<object, string>} */
const namesOfStandIns = new WeakMap();
/** @type {Map<string, Function>} */
const standIns = new Map();

/**
 * The official package that a file or a request is Next's copy of.
 * @param {string} path
 */
function originalOf(path) {
  const name = COPY_IN_NEXT.exec(path)?.[1];
  return name && `@babel/${name}`;
}

/**
 * The name of the package whose main file this is, if shinar does its work natively.
 * @param {string} file
 */
function officialAt(file) {
  const name = OFFICIAL_FILE.exec(file)?.slice(1).join("").replace("\\", "/") ?? originalOf(file);
  return name && isBuiltIn(name) ? name : undefined;
}

/**
 * The same for a factory. All official ones look alike, so only their modules tell them apart.
 * @param {unknown} factory
 */
function officialName(factory) {
  return typeof factory === "function"
    ? (namesOfStandIns.get(factory) ?? officialAt(fileOf(factory) ?? ""))
    : undefined;
}

/**
 * The package that exports a factory, if any does.
 * @param {unknown} factory
 * @param {string | undefined} file Its module, if that is known.
 */
function packageName(factory, file) {
  file ??= typeof factory === "function" ? fileOf(factory) : undefined;
  const name = PACKAGE.exec(file ?? "")?.[1].replace("\\", "/");
  // Another file of an official package is not that package.
  return name && isBuiltIn(name) ? undefined : name;
}

/**
 * The loaded module whose export a function is. Where others hand it on, it is the official one, or else the first.
 * @param {Function} factory
 */
function fileOf(factory) {
  if (!files.has(factory)) {
    files.set(factory, undefined);
    for (const [file, module] of Object.entries(require.cache)) {
      const [exports, isOfficial] = [module?.exports ?? {}, OFFICIAL_FILE.test(file) || COPY_IN_NEXT.test(file)];
      const property = Object.getOwnPropertyDescriptor(exports, "default");
      // The getter of any other module could run any code.
      const exported =
        typeof exports === "function" ? exports : isOfficial && property ? exports.default : property?.value;
      if (typeof exported === "function" && (isOfficial || !files.get(exported))) files.set(exported, file);
    }
    if (!files.get(factory)) files.set(factory, require("../babel-8/official-file.js").officialFileOf(factory));
  }
  return files.get(factory);
}

/**
 * The `value` of an item that is built in. Its package need not be installed until someone calls it.
 * @param {string} name
 */
function standIn(name) {
  /** @type {(api: unknown, options: unknown, dirname: string) => unknown} */
  const factory = (api, options, dirname) => require("./modules.js").loadOfficial(name, dirname)(api, options, dirname);
  if (!standIns.has(name)) standIns.set(name, nameStandIn(factory, name));
  return /** @type {Function} */ (standIns.get(name));
}

/**
 * Has a function count as the factory of an official package.
 * @param {Function} factory
 * @param {string} name
 */
function nameStandIn(factory, name) {
  namesOfStandIns.set(factory, name);
  return factory;
}

class ConfigItem {
  /** @param {import("../types.js").ConfigItem} fields */
  constructor({ value, options, dirname, name, file }) {
    this.value = value;
    this.options = options;
    this.dirname = dirname;
    this.name = name;
    this.file = file;
    Object.freeze(this);
  }
}

/** By each plugin of `loadOptions`: the item that it comes from. @type {WeakMap<object, ConfigItem>} */
const origins = new WeakMap();

/**
 * @param {any} entry
 * @returns {entry is ConfigItem}
 */
const isConfigItem = (entry) => entry instanceof ConfigItem || entry?.[BABEL_ITEM] === true;

module.exports = {
  BABEL_ITEM,
  PACKAGE,
  ConfigItem,
  fileOf,
  isConfigItem,
  nameStandIn,
  officialAt,
  officialName,
  originalOf,
  origins,
  packageName,
  standIn,
};
