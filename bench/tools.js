// How each compiler is asked to do the same job, through its Node API.
"use strict";

/**
 * @typedef {object} Job
 * @property {"js" | "ts" | "tsx" | "flow"} language
 * @property {"es5" | "chrome54"} [target] With `es5`, modules become CommonJS too.
 * @property {"commonjs" | "amd" | "umd" | "systemjs"} [modules] Without a target.
 * @property {boolean} [maps]
 * @property {boolean} [hasInputMap] Each file comes with a `map`, which the result's has to follow.
 * @property {boolean} [isScript]
 * @property {boolean} [isCompact]
 * @property {boolean} [isAsync] The call gives a promise.
 * @property {boolean} [hasDecorators]
 * @property {boolean} [addsPolyfills]
 * @property {{ plugins?: string[], presets?: unknown[] }} [thirdParty] Options of Babel's, which only it and shinar can run.
 */
/** @typedef {(file: import("./corpus.js").File & { map?: object }) => any} Call */

/**
 * The peers are loaded by name, so that checking types does not need them installed.
 * @param {string} name
 */
const load = (name) => require(name);

/**
 * @template Value
 * @param {Job} job
 * @param {Value} result or a promise of it
 * @param {(result: any) => unknown} [read]
 */
const codeOf = (job, result, read = ({ code }) => code) =>
  job.isAsync ? /** @type {Promise<unknown>} */ (result).then(read) : read(result);

/**
 * @param {string} name shinar takes Babel's options
 * @returns {(job: Job) => Call}
 */
const likeBabel = (name) => (job) => {
  const transform = load(name)[job.isAsync ? "transformAsync" : "transformSync"];
  const env = job.target === "es5" ? { targets: "ie 11" } : { targets: "chrome 54", modules: false };
  const presets = [
    job.target && ["@babel/preset-env", { ...env, ...(job.addsPolyfills && { useBuiltIns: "usage", corejs: "3.40" }) }],
    (job.language === "tsx" || job.language === "flow") && ["@babel/preset-react", { runtime: "automatic" }],
    job.language.startsWith("ts") && ["@babel/preset-typescript", { allowDeclareFields: true }],
    job.language === "flow" && "@babel/preset-flow",
  ].filter(Boolean);
  const plugins = [
    job.modules && `@babel/plugin-transform-modules-${job.modules}`,
    job.modules === "systemjs" && "@babel/plugin-transform-dynamic-import",
    job.hasDecorators && ["@babel/plugin-proposal-decorators", { version: "legacy" }],
    job.hasDecorators && "@babel/plugin-transform-class-properties",
  ].filter(Boolean);
  const [sourceType, sourceMaps, compact] = [
    job.isScript ? "script" : "module",
    Boolean(job.maps),
    Boolean(job.isCompact),
  ];
  const { plugins: ownPlugins = plugins, presets: ownPresets = presets } = job.thirdParty ?? {};
  return ({ filename, code, map }) =>
    codeOf(
      job,
      transform(code, {
        filename,
        cwd: __dirname,
        configFile: false,
        babelrc: false,
        presets: ownPresets,
        plugins: ownPlugins,
        sourceType,
        sourceMaps,
        compact,
        inputSourceMap: map,
      }),
    );
};

/**
 * @template {{ errors: { message: string, severity: string }[] }} T
 * @param {T} result of oxc, which throws nothing
 */
function checked(result) {
  const error = result.errors.find(({ severity }) => severity === "Error");
  if (error) throw new Error(error.message);
  return result;
}

/** @param {Job} job */
const swcSyntax = ({ language, hasDecorators }) => ({
  ...{
    js: { syntax: "ecmascript" },
    flow: { syntax: "flow", jsx: true },
    ts: { syntax: "typescript" },
    tsx: { syntax: "typescript", tsx: true },
  }[language],
  ...(hasDecorators && { decorators: true }),
});

/** @param {Job} job */
const needsBabelOrSwc = (job) =>
  job.target === "es5" || job.language === "flow" || job.addsPolyfills || job.hasInputMap || job.thirdParty;

/**
 * A tool that cannot do a job gives no call for it.
 * @type {Record<string, (job: Job) => Call | undefined>}
 */
const COMPILERS = {
  shinar: likeBabel("../js"),
  oxc(job) {
    if (needsBabelOrSwc(job) || job.modules || job.isCompact) return undefined;
    const transform = load("oxc-transform")[job.isAsync ? "transform" : "transformSync"];
    const decorators = job.hasDecorators && { decorator: { legacy: true }, target: "es2021" };
    const options = {
      target: job.target,
      sourcemap: Boolean(job.maps),
      sourceType: job.isScript ? "script" : "module",
      ...decorators,
    };
    return ({ filename, code }) => codeOf(job, transform(filename, code, options), (result) => checked(result).code);
  },
  swc(job) {
    if (job.thirdParty) return undefined;
    const transform = load("@swc/core")[job.isAsync ? "transform" : "transformSync"];
    const jsc = {
      parser: swcSyntax(job),
      transform: { react: { runtime: "automatic" }, legacyDecorator: job.hasDecorators },
    };
    const env = {
      targets: job.target === "es5" ? "ie 11" : "chrome 54",
      ...(job.addsPolyfills && { mode: "usage", coreJs: "3.40" }),
    };
    const level = job.target ? { jsc, env } : { jsc: { ...jsc, target: job.hasDecorators ? "es2021" : "esnext" } };
    const module = { type: job.modules ?? (job.target === "es5" ? "commonjs" : "es6") };
    const options = {
      ...level,
      module,
      swcrc: false,
      configFile: false,
      isModule: !job.isScript,
      sourceMaps: Boolean(job.maps),
      minify: job.isCompact,
    };
    return ({ filename, code, map }) =>
      codeOf(job, transform(code, { filename, inputSourceMap: map ? JSON.stringify(map) : false, ...options }));
  },
  esbuild(job) {
    if (needsBabelOrSwc(job) || job.hasDecorators || (job.modules && job.modules !== "commonjs")) return undefined;
    const transform = load("esbuild")[job.isAsync ? "transform" : "transformSync"];
    const options = {
      loader: job.language,
      jsx: "automatic",
      target: job.target,
      format: job.modules && "cjs",
      sourcemap: Boolean(job.maps),
    };
    // It refuses to leave alone what it cannot lower.
    const supported = job.target ? { destructuring: true, "for-of": true, bigint: true } : {};
    return ({ filename, code }) =>
      codeOf(
        job,
        transform(code, {
          sourcefile: filename,
          supported,
          minifyWhitespace: job.isCompact,
          logLevel: "silent",
          ...options,
        }),
      );
  },
  babel: likeBabel("@babel/core"),
};

/**
 * From TypeScript to a whole tree of JavaScript objects, with its comments.
 * @type {Record<string, (job: Job) => Call>}
 */
const PARSERS = {
  shinar() {
    const { parseSync } = load("../js");
    return ({ code }) =>
      parseSync(code, { configFile: false, babelrc: false, parserOpts: { plugins: ["typescript"] } });
  },
  oxc:
    () =>
    ({ filename, code }) => {
      const { program, comments } = load("oxc-parser").parseSync(filename, code);
      return { program, comments };
    },
  yuku:
    () =>
    ({ code }) => {
      const { program, comments } = load("yuku-parser").parse(code, { lang: "ts" });
      return { program, comments };
    },
  swc:
    (job) =>
    ({ code }) =>
      load("@swc/core").parseSync(code, swcSyntax(job)),
  babel:
    () =>
    ({ code }) =>
      load("@babel/parser").parse(code, { sourceType: "module", plugins: ["typescript"] }),
};

module.exports = { COMPILERS, PARSERS, load };
