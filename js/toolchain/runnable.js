// Compiles a file so that Node can run it, for both hooks of `shinar/register`.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { transformSync } = require("../api/transform.js");
const { isInPackage } = require("./packages.js");
const { EXTENSIONS, convertsModules, findPlan, isTypeScript } = require("./plans.js");

/** @import { RegisterOptions } from "../declarations/register.js" */
/** @import { Options } from "../types.js" */

const OWN = path.join(__dirname, "..", path.sep);

/** @param {string | URL} file */
const isFile = (file) => fs.existsSync(file) && fs.statSync(file).isFile();

class Compiler {
  /** Configs and plugins, which load while a file is compiled, are left as they are. */
  #isBusy = false;

  /** @param {RegisterOptions} settings */
  constructor({ extensions = EXTENSIONS, cache, ...options }) {
    this.extensions = extensions;
    this.cwd = path.resolve(options.cwd ?? "");
    /** @type {Options} */
    this.options = { sourceMaps: "inline", ...options, cwd: this.cwd };
  }

  /** @param {string} file */
  takes(file) {
    if (this.#isBusy || file.startsWith(OWN) || !this.extensions.some((extension) => file.endsWith(extension)))
      return false;
    if (this.options.only ?? this.options.ignore) return true;
    const relative = path.relative(this.cwd, file);
    const isOutside = relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative);
    // Node can run JavaScript from elsewhere, such as a linked package, and nothing else.
    return !isInPackage(path.sep + relative) && !(isOutside && /\.[cm]?js$/.test(file));
  }

  /**
   * Code that is written for a compiler leaves extensions out, or names the output. This gives the request that names
   * the file which is meant, or `undefined` if there is none.
   * @param {string} request
   * @param {(request: string) => string | URL} locate
   */
  complete(request, locate) {
    if (!/^\.\.?(\/|$)/.test(request)) return undefined;
    const sources = [request.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"), request.replace(/\.js$/, ".tsx")];
    const stems = [request, `${request.replace(/\/$/, "")}/index`];
    const completed = stems.flatMap((stem) => this.extensions.map((extension) => stem + extension));
    return [request, ...sources, ...completed].find((name) => isFile(locate(name)));
  }

  /**
   * Gives `null` if the configuration ignores the file.
   * @param {string} code
   * @param {string} filename
   * @param {"commonjs" | "module" | "either"} format What Node is to run it as.
   * @returns {{ code: string, isModule: boolean } | null}
   */
  compile(code, filename, format) {
    const esm = format !== "commonjs";
    const caller = {
      name: "@babel/register",
      supportsStaticESM: esm,
      supportsDynamicImport: esm,
      supportsTopLevelAwait: esm,
      ...this.options.caller,
    };
    /** @type {Options} */
    const options = { ...this.options, caller, filename, sourceFileName: filename };
    this.#isBusy = true;
    try {
      const { plan } = findPlan(options);
      if (!plan) return null;
      // What Node cannot run is compiled even if the configuration says nothing of it.
      const [plugins, presets] = [[...(options.plugins ?? [])], [...(options.presets ?? [])]];
      const lacks = (/** @type {string} */ prefix) => !plan.transforms.some((name) => name.startsWith(prefix));
      if (isTypeScript(filename) && lacks("transform-typescript"))
        presets.push(["@babel/preset-typescript", { allowDeclareFields: true }, "shinar"]);
      if (filename.endsWith("x") && lacks("transform-react-jsx"))
        presets.push(["@babel/preset-react", { runtime: "automatic" }, "shinar"]);
      const isConverted = convertsModules(plan);
      if (!esm && !isConverted) plugins.push("@babel/plugin-transform-modules-commonjs");
      const sourceType =
        !isConverted && format !== "module" ? (plan.options.sourceType ?? "unambiguous") : options.sourceType;
      const result = transformSync(code, { ...options, plugins, presets, sourceType });
      return (
        result && {
          code: result.code ?? code,
          isModule: esm && !isConverted && (format === "module" || result.sourceType === "module"),
        }
      );
    } finally {
      this.#isBusy = false;
    }
  }
}

module.exports = { Compiler };
