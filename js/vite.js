// `shinar/vite`: compiles with a Babel configuration in Vite and Rollup.
"use strict";
const path = require("node:path");
const { startTransform } = require("./compile.js");
const { whenReady } = require("./config/waiting.js");
const { inputsOf, suspectsOf } = require("./toolchain/inputs.js");
const { forgetEdited } = require("./toolchain/modules.js");
const { isInPackage } = require("./toolchain/packages.js");
const { EXTENSIONS, convertsModules, isTypeScript } = require("./toolchain/plans.js");

/** @import { Plugin, PluginOptions } from "./declarations/vite.js" */
/** @import { Outline } from "./toolchain/plans.js" */
/** @import { Item, Options, Result } from "./types.js" */
/** @typedef {{ addWatchFile(file: string): void }} Context */

/** Presets know Rollup by this name. */
const CALLER = { name: "@rollup/plugin-babel", supportsStaticESM: true, supportsDynamicImport: true, supportsTopLevelAwait: true, supportsExportNamespaceFrom: true };
/** Queries that ask for something other than the file's code. */
const NOT_CODE = /[?&](?:raw|url|worker|sharedworker|type=(?!script|template|module|classic)\w+)(?:&|$)/;

/**
 * The first plugin takes the sources that the configuration can read, before Vite changes them. The second takes what
 * other plugins have to turn into JavaScript first, and lowers the finished chunks.
 * @param {PluginOptions} [settings]
 * @returns {Plugin[]}
 */
function shinar({ include, exclude, extensions = [...EXTENSIONS, ".vue"], babelHelpers, skipPreflightCheck, ...given } = {}) {
  if (babelHelpers === "external") throw new Error('The "babelHelpers" "external" are not supported. Use @babel/plugin-transform-runtime.');
  /** @type {Options} */
  const base = { sourceMaps: true, inputSourceMap: false, ...given, caller: { ...CALLER, ...given.caller } };
  /** @type {((file: string) => boolean) | undefined} */
  let filter;
  /** @type {{ minifies: boolean } | undefined} */
  let vite;
  /**
   * What chunks are lowered for.
   * @type {Options | undefined}
   */
  let lowering;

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
    const options = { ...base, filename, sourceFileName: filename };
    const plan = await watch(context, options);
    if (!plan?.steps.length || canReadSource(plan, filename) !== isEarly) return null;
    if (convertsModules(plan) && !/\.c[jt]s$/.test(filename)) {
      throw new Error(`${filename}: The bundler needs ES modules, but the Babel configuration converts them. Remove "modules" from preset-env, or the plugin that does it.`);
    }
    if (vite && !given.targets) lowering ??= loweringOf(plan);
    return outputOf(await startTransform(code, { ...options, plugins: [...(base.plugins ?? []), ...(isEarly ? syntaxOf(plan, filename) : [])] }));
  };

  return [
    {
      name: "shinar",
      enforce: "pre",
      configResolved(/** @type {any} */ { root, command, build }) {
        base.cwd ??= root;
        base.sourceMaps = given.sourceMaps ?? (command === "serve" || Boolean(build.sourcemap));
        vite = { minifies: Boolean(build.minify) };
      },
      buildStart() {
        forgetEdited();
        lowering = given.targets ? { targets: given.targets, presets: [presetEnv({})] } : undefined;
      },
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
      // Dependencies, the bundler's own code and the minifier all bring syntax that the targets may lack.
      renderChunk: {
        order: "post",
        async handler(code, { fileName }, { format, sourcemap }) {
          if (!lowering) return null;
          const [cwd, sourceType] = [base.cwd, /** @type {"module" | "script"} */ (format === "es" ? "module" : "script")];
          const isolated = { cwd, root: base.root, configFile: false, babelrc: false, inputSourceMap: false, caller: CALLER };
          const filename = path.resolve(cwd ?? "", fileName);
          return outputOf(await startTransform(code, { ...isolated, ...lowering, filename, sourceType, sourceMaps: Boolean(sourcemap), compact: vite?.minifies }));
        },
      },
    },
  ];
}

/**
 * @param {Context} context
 * @param {Options & { filename: string }} options
 */
async function watch(context, options) {
  try {
    const inputs = await whenReady(() => inputsOf(options));
    for (const file of inputs.toWatch(options.filename)) context.addWatchFile(file);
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
  return transforms.includes("transform-typescript") ? [] : [["@babel/plugin-syntax-typescript", { isTSX: hasJsx }, "shinar/vite"]];
}

/**
 * Options with the targets of a plan's preset-env, and none of its assumptions, which are not about other people's code.
 * @param {Outline} plan
 * @returns {Options | undefined}
 */
function loweringOf({ steps, options: { targets, browserslistEnv, browserslistConfigFile } }) {
  const step = steps.find(({ name }) => name === "@babel/preset-env");
  const kept = ["targets", "bugfixes", "browserslistEnv", "configPath", "ignoreBrowserslistConfig", "forceAllTransforms"];
  const own = Object.fromEntries(Object.entries(step?.options ?? {}).filter(([key]) => kept.includes(key)));
  const excluded = step?.options?.exclude?.filter((/** @type {unknown} */ name) => typeof name === "string" && /\b(transform|proposal)-/.test(name));
  return step && { targets, browserslistEnv, browserslistConfigFile, presets: [presetEnv(own, excluded)] };
}

/**
 * @param {object} options
 * @param {string[]} [excluded]
 * @returns {Item}
 */
const presetEnv = (options, excluded = []) => ["@babel/preset-env", { ...options, modules: false, exclude: ["transform-typeof-symbol", ...excluded] }];

/** @param {Result | null} result */
const outputOf = (result) => (result?.code == null ? null : { code: result.code, map: result.map });

module.exports = shinar;
module.exports.shinar = shinar;
module.exports.default = shinar;
