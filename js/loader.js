// `shinar/loader`: in place of babel-loader, for webpack 5 and Rspack.
"use strict";
const path = require("node:path");
const { startWithPlan } = require("./api/transform.js");
const { whenReady } = require("./config/waiting.js");
const { inputsOf, suspectsOf } = require("./toolchain/inputs.js");
const { forgetEdited } = require("./toolchain/modules.js");

/** @import { Customize, LoaderContext, LoaderOptions, Overrides } from "./declarations/loader.js" */
/** @import { Options, Result } from "./types.js" */

/** @type {Record<string, [expected: string, test: (value: any) => boolean]>} */
const OWN_OPTIONS = {
  cacheDirectory: ["a path, true or false", (value) => typeof value === "string" || typeof value === "boolean"],
  cacheIdentifier: ["a string", (value) => typeof value === "string"],
  cacheCompression: ["true or false", (value) => typeof value === "boolean"],
  customize: ["an absolute path", (value) => typeof value === "string" && path.isAbsolute(value)],
  metadataSubscribers: ["an array", Array.isArray],
};

/** The compilations that have looked for edited plugins. */
const checked = new WeakSet();
/** @type {Map<string, LoaderOptions>} */
const copiedOptions = new Map();
/** @type {Map<string, import("./toolchain/cache.js").Cache>} */
const caches = new Map();
let hasWarned = false;

/** @param {Customize} [customize] */
function custom(customize) {
  const overrides = customize?.(require("./index.js"));
  /** @type {(this: LoaderContext, source: string, map?: object | string) => void} */
  return function (source, map) {
    const done = this.async();
    load(this, source, typeof map === "string" ? JSON.parse(map) : (map ?? undefined), overrides).then(
      (result) => done(null, result?.code ?? source, result ? (result.map ?? undefined) : map),
      (error) => done(presentable(error)),
    );
  };
}

/**
 * Gives `null` for a file that the configuration ignores.
 * @param {LoaderContext} context
 * @param {string} source
 * @param {object | undefined} map
 * @param {Overrides | undefined} overrides
 */
async function load(context, source, map, overrides) {
  if (!checked.has(context._compilation ?? context)) {
    checked.add(context._compilation ?? context);
    forgetEdited();
  }
  let settings = settingsOf(context);
  if (settings.customize) {
    if (overrides) throw new Error('A loader that is made with custom() takes no option "customize".');
    const exported = require(settings.customize);
    overrides = (exported.default ?? exported)(require("./index.js"));
  }
  const split = overrides?.customOptions && (await overrides.customOptions.call(context, settings, { source, map }));
  settings = split?.loader ?? settings;

  let options = optionsOf(context, settings, map);
  let inputs = await watch(context, options);
  if (!inputs.plan) return null;
  const config =
    (overrides?.config ?? overrides?.result) && (await require("./index.js").loadPartialConfigAsync(options));
  const details = { source, map, customOptions: split?.custom };
  if (config && overrides?.config) {
    options = await overrides.config.call(context, config, details);
    inputs = await watch(context, options);
  }
  // Compiling natively costs the main thread less than a hit would.
  const isCached = settings.cacheDirectory && inputs.plan?.needsNode && inputs.unknown.length === 0;
  let result = await (isCached
    ? throughCache(context, settings, inputs, source, options)
    : compile(inputs, source, options));
  if (result && config && overrides?.result)
    result = await overrides.result.call(context, result, { ...details, config, options });
  if (result)
    for (const name of settings.metadataSubscribers ?? []) Reflect.get(context, name)?.call(context, result.metadata);
  return result;
}

/**
 * @param {ReturnType<typeof inputsOf>} inputs
 * @param {string} source
 * @param {Options} options
 */
const compile = ({ plan }, source, options) => plan && startWithPlan(plan.whole, source, options);

/** @param {LoaderContext} context */
function settingsOf(context) {
  let settings = context.getOptions();
  // thread-loader sends a copy with each file, and the options of plugins are known by identity.
  if (!context._compiler?.hooks) {
    const text = JSON.stringify(settings, (_, value) => (value instanceof RegExp ? String(value) : value));
    copiedOptions.set(text, (settings = copiedOptions.get(text) ?? settings));
  }
  for (const key in OWN_OPTIONS) {
    const [[expected, test], value] = [OWN_OPTIONS[key], Reflect.get(settings, key)];
    if (value != null && !test(value)) throw new Error(`The option "${key}" of shinar/loader must be ${expected}.`);
  }
  return settings;
}

/**
 * @param {LoaderContext} context
 * @param {LoaderOptions} settings
 * @param {object | undefined} map
 * @returns {Options}
 */
function optionsOf({ resourcePath, sourceMap, target }, settings, map) {
  /** @type {any} */
  const options = {};
  for (const key in settings)
    if (!(key in OWN_OPTIONS) && key !== "sourceMap") options[key] = Reflect.get(settings, key);
  options.filename = options.sourceFileName = resourcePath;
  options.inputSourceMap = map || settings.inputSourceMap;
  // webpack takes no map that is inside the code.
  options.sourceMaps = Boolean(settings.sourceMaps ?? settings.sourceMap ?? sourceMap);
  // Presets know the bundler by this name.
  options.caller = {
    name: "babel-loader",
    target,
    supportsStaticESM: true,
    supportsDynamicImport: true,
    supportsTopLevelAwait: true,
    ...settings.caller,
  };
  return options;
}

/**
 * Has the module built again when any of its inputs changes.
 * @param {LoaderContext} context
 * @param {Options} options
 */
async function watch(context, options) {
  try {
    const inputs = await whenReady(() => inputsOf(options));
    const { files, missing } = inputs.toWatch(context.resourcePath);
    for (const file of files) context.addDependency(file);
    // They are many, and of no use to a single build that keeps nothing.
    const isSingle = context._compiler?.watchMode === false && !context._compiler.options?.cache;
    if (!isSingle) for (const file of missing) context.addMissingDependency?.(file);
    return inputs;
  } catch (error) {
    for (const file of suspectsOf(error)) context.addDependency(file);
    throw error;
  }
}

/**
 * @param {LoaderContext} context
 * @param {LoaderOptions} settings
 * @param {ReturnType<typeof inputsOf>} inputs
 * @param {string} source
 * @param {Options} options
 * @returns {Promise<Result | null>}
 */
async function throughCache(
  context,
  { cacheDirectory, cacheCompression = true, cacheIdentifier },
  inputs,
  source,
  options,
) {
  const name = `${cacheCompression} ${cacheDirectory} ${process.cwd()}`;
  const cache =
    caches.get(name) ?? new (require("./toolchain/cache.js").Cache)(cacheDirectory || true, cacheCompression);
  caches.set(name, cache);
  const { filename, filenameRelative, sourceFileName, inputSourceMap } = options;
  const linked = source.includes("sourceMappingURL=") && require("./api/input-map.js").linkedMap(source, filename);
  const parts = [cacheIdentifier, filename, filenameRelative, sourceFileName, inputSourceMap, linked];
  const readings = new (require("./toolchain/readings.js").Readings)(cache.folder, inputs.key(parts, source));
  const entry = cache.get(readings.key);
  if (entry)
    return { ...entry, ast: null, externalDependencies: new Set(inputs.session.evaluator.dependencies), options };
  const result = await readings.record(() => compile(inputs, source, options));
  if (!result) return null;
  const { code, map, metadata, sourceType } = result;
  try {
    readings.save();
    await cache.set(readings.key, { code, map, metadata, sourceType });
  } catch (error) {
    const message = `Cannot write to the cache in ${cache.folder}: ${/** @type {Error} */ (error).message}`;
    if (!hasWarned) context.emitWarning(presentable(new Error(message)));
    hasWarned = true;
  }
  return result;
}

/**
 * webpack shows the stack of an error, which only helps where a plugin has crashed.
 * @param {any} error
 */
function presentable(error) {
  if (!(error instanceof Error)) return new Error(String(error));
  const origin = error.cause instanceof Error ? error.cause : error;
  if (origin instanceof TypeError || origin instanceof ReferenceError) return error;
  return Object.assign(error, { stack: `${error.name}: ${error.message}` });
}

module.exports = custom();
module.exports.custom = custom;
