// `shinar/vite`: compiles with a Babel configuration in Vite and Rollup.
"use strict";
const path = require("node:path");
const { startTransform } = require("./api/transform.js");
const { whenReady } = require("./config/waiting.js");
const { signalOfArrival } = require("./toolchain/arrivals.js");
const { lowerChunk, lowerInPlace, loweringFor } = require("./toolchain/chunks.js");
const { inputsOf, suspectsOf } = require("./toolchain/inputs.js");
const { forgetEdited } = require("./toolchain/modules.js");
const { isInPackage } = require("./toolchain/packages.js");
const { EXTENSIONS, convertsModules, isTypeScript } = require("./toolchain/plans.js");
const { importsOf, optionsFor } = require("./toolchain/rolldown-presets.js");

/** @import { OutputOptions, Plugin, PluginOptions } from "./declarations/vite.js" */
/** @import { Outline } from "./toolchain/plans.js" */
/** @import { Item, Options, Result } from "./types.js" */
/** @typedef {{ addWatchFile(file: string): void, meta: { watchMode?: boolean }, environment?: unknown }} Context */

/** Presets know Rollup by this name. */
const CALLER = {
  name: "@rollup/plugin-babel",
  supportsStaticESM: true,
  supportsDynamicImport: true,
  supportsTopLevelAwait: true,
  supportsExportNamespaceFrom: true,
};
/** Queries that ask for something other than the file's code. */
const NOT_CODE = /[?&](?:raw|url|worker|sharedworker|type=(?!script|template|module|classic)\w+)(?:&|$)/;
/** @type {WeakSet<Plugin>} */
const addedToWorkers = new WeakSet();

/**
 * The first plugin takes the sources that the configuration can read, before Vite changes them. The second takes what
 * other plugins have to turn into JavaScript first, and lowers the finished chunks.
 * @param {PluginOptions} [settings]
 * @returns {Plugin[]}
 */
function shinar({
  include,
  exclude,
  extensions = [...EXTENSIONS, ".vue"],
  babelHelpers,
  skipPreflightCheck,
  parallel,
  runtimeVersion,
  sourceMap,
  ...given
} = {}) {
  if (babelHelpers === "external")
    throw new Error('The "babelHelpers" "external" are not supported. Use @babel/plugin-transform-runtime.');
  const sourceMaps = given.sourceMaps ?? sourceMap;
  const base = { inputSourceMap: false, ...given, sourceMaps: sourceMaps ?? true };
  if (runtimeVersion) {
    base.plugins = [...(given.plugins ?? []), ["@babel/plugin-transform-runtime", { version: runtimeVersion }]];
  }
  /** @type {((file: string) => boolean) | undefined} */
  let filter;
  /** @type {{ minifies: boolean, config: unknown } | undefined} */
  let vite;
  /**
   * By file. A bundler that watches compiles only what has changed, so they are kept from build to build.
   * @type {Map<string, Outline>}
   */
  const plans = new Map();
  /**
   * What those add up to, once a chunk has asked.
   * @type {{ lowering: Options | undefined } | undefined}
   */
  let summary;

  /** @param {string} file */
  const isWanted = (file) => {
    if (!extensions.some((extension) => file.endsWith(extension))) return false;
    if (include == null && exclude == null) return !isInPackage(file);
    return (filter ??= require("@rollup/pluginutils").createFilter(include, exclude, { resolve: base.cwd }))(file);
  };

  /**
   * @param {Context} context
   * @param {string} code
   * @param {string} id
   * @param {boolean} isEarly
   */
  const transform = async (context, code, id, isEarly) => {
    const filename = id.split("?")[0];
    if (id.startsWith("\0") || NOT_CODE.test(id) || !isWanted(filename)) return null;
    // Vite finds the files of `import(…)` and `new URL(…)` between the two plugins, and only if they are as written.
    const caller = { ...CALLER, ...given.caller, readsFileRequests: Boolean(vite) && isEarly };
    const moduleType = /\.[cm]?([jt]sx?)$/.exec(filename)?.[1] ?? "js";
    const module = { id, code, moduleType, config: vite?.config, environment: context.environment };
    const options = { ...optionsFor(base, module), caller, filename, sourceFileName: filename };
    const plan = await watch(context, options);
    if (!plan?.steps.length) return null;
    if (canReadSource(plan, filename) !== isEarly) return vite && !isEarly ? lowerTemplates(code, plan, options) : null;
    if (convertsModules(plan) && !/\.c[jt]s$/.test(filename)) {
      throw new Error(
        `${filename}: The bundler needs ES modules, but the Babel configuration converts them. Remove "modules" from preset-env, or the plugin that does it.`,
      );
    }
    if (vite) plans.set(filename, plan);
    summary = undefined;
    return outputOf(
      await startTransform(code, {
        ...options,
        plugins: [...(base.plugins ?? []), ...(isEarly ? syntaxOf(plan, filename) : [])],
      }),
    );
  };

  /**
   * @param {{ fileName: string }} chunk
   * @param {OutputOptions} output
   * @returns {Options | undefined}
   */
  const chunkOptions = ({ fileName }, { format, sourcemap }) => {
    const { lowering } = (summary ??= { lowering: loweringFor([...new Set(plans.values())], given.targets) });
    const sourceType = format === "es" ? "module" : "script";
    return (
      lowering && {
        ...lowering,
        caller: CALLER,
        filename: fileName,
        sourceType,
        sourceMaps: Boolean(sourcemap),
        inputSourceMap: false,
        compact: vite?.minifies,
      }
    );
  };

  /** @type {Plugin[]} */
  const plugins = [
    {
      name: "shinar",
      enforce: "pre",
      config(/** @type {any} */ config) {
        addToWorkers(config, plugins);
        const include = importsOf(given);
        return include.length > 0 ? { optimizeDeps: { include } } : undefined;
      },
      configResolved(/** @type {any} */ config) {
        const { root, command, build } = config;
        base.cwd ??= root;
        base.sourceMaps = sourceMaps ?? (command === "serve" || Boolean(build.sourcemap));
        vite = { minifies: Boolean(build.minify), config };
      },
      buildStart: () => void forgetEdited(),
      watchChange: () => void forgetEdited(),
      transform(code, id) {
        return transform(this, code, id, true);
      },
    },
    {
      name: "shinar:output",
      enforce: "post",
      transform(code, id) {
        return transform(this, code, id, false);
      },
      renderChunk: {
        order: "post",
        async handler(code, chunk, output) {
          const options = chunkOptions(chunk, output);
          return options ? outputOf(await lowerChunk(code, chunk, output, options)) : null;
        },
      },
      // Rolldown minifies after that hook, which is still needed to make a chunk's hash depend on the targets.
      generateBundle: {
        order: "post",
        async handler(output, bundle) {
          if (!vite?.minifies || !this.meta.rolldownVersion) return;
          for (const chunk of Object.values(bundle).filter(({ type }) => type === "chunk")) {
            const options = chunkOptions(chunk, output);
            if (options) await lowerInPlace(chunk, bundle, options);
          }
        },
      },
    },
  ];
  return plugins;
}

/**
 * Vite bundles each worker apart, with only the plugins that `worker.plugins` gives.
 * @param {any} config
 * @param {Plugin[]} plugins
 */
function addToWorkers(config, plugins) {
  const given = config.worker?.plugins ?? [];
  const withOurs = () => {
    const listed = [typeof given === "function" ? given() : given].flat(Infinity);
    // Those of the main bundle would be a second set for a project that gives its workers their own.
    const hasOwn = listed.some((plugin) => plugin?.name === "shinar" && !addedToWorkers.has(plugin));
    addedToWorkers.add(plugins[0]);
    return hasOwn || listed.includes(plugins[0]) ? listed : [...listed, ...plugins];
  };
  config.worker = { ...config.worker, plugins: withOurs };
}

/**
 * The first plugin has left the templates that name files, and Vite has read them by now.
 * @param {string} code
 * @param {Outline} plan
 * @param {Options} options
 */
async function lowerTemplates(code, plan, { filename, sourceFileName, sourceMaps }) {
  if (!plan.transforms.includes("transform-template-literals") || !code.includes("`")) return null;
  const plugins = ["@babel/plugin-transform-template-literals"];
  const alone = { configFile: false, babelrc: false, inputSourceMap: false, plugins };
  return outputOf(
    await startTransform(code, { ...alone, sourceType: "unambiguous", filename, sourceFileName, sourceMaps }),
  );
}

/**
 * @param {Context} context
 * @param {Options & { filename: string }} options
 */
async function watch(context, options) {
  try {
    const inputs = await whenReady(() => inputsOf(options));
    const { files, missing } = inputs.toWatch(options.filename);
    for (const file of files) context.addWatchFile(file);
    if (context.meta.watchMode) context.addWatchFile(signalOfArrival(missing));
    return inputs.plan;
  } catch (error) {
    for (const file of suspectsOf(error)) context.addWatchFile(file);
    throw error;
  }
}

/**
 * Plugins can work on code that has types, and the transforms that lower it cannot.
 * @param {Outline} plan
 * @param {string} filename
 */
function canReadSource({ transforms }, filename) {
  if (!isTypeScript(filename)) return EXTENSIONS.includes(path.extname(filename));
  return transforms.includes("transform-typescript") || transforms.every((name) => name === "react-refresh/babel");
}

/**
 * The syntax that a file has by its name. What the configuration leaves of it is for the bundler to compile.
 * @param {Outline} plan
 * @param {string} filename
 * @returns {Item[]}
 */
function syntaxOf({ transforms }, filename) {
  const hasJsx = filename.endsWith("x");
  if (!isTypeScript(filename)) return hasJsx ? [["@babel/plugin-syntax-jsx", {}, "shinar/vite"]] : [];
  return transforms.includes("transform-typescript")
    ? []
    : [["@babel/plugin-syntax-typescript", { isTSX: hasJsx }, "shinar/vite"]];
}

/** @param {Result | null} result */
const outputOf = (result) => (result?.code == null ? null : { code: result.code, map: result.map });

module.exports = shinar;
module.exports.shinar = shinar;
module.exports.default = shinar;
