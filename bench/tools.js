// How each compiler is asked to do the same job, through its Node API.
"use strict";

/**
 * @typedef {object} Job
 * @property {"js" | "ts" | "tsx"} language
 * @property {"es5" | "chrome54"} [target] With `es5`, modules become CommonJS too.
 * @property {boolean} [maps]
 * @property {boolean} [isScript]
 * @property {{ plugins?: string[], presets?: unknown[] }} [thirdParty] Options of Babel's, which only it and shinar can run.
 */
/** @typedef {(file: import("./corpus.js").File) => any} Call */

/**
 * The peers are loaded by name, so that checking types does not need them installed.
 * @param {string} name
 */
const load = (name) => require(name);

/**
 * @param {string} name shinar takes Babel's options
 * @returns {(job: Job) => Call}
 */
const likeBabel = (name) => (job) => {
  const { transformSync } = load(name);
  const env = job.target === "es5" ? { targets: "ie 11" } : { targets: "chrome 54", modules: false };
  const presets = [
    job.target && ["@babel/preset-env", env],
    job.language === "tsx" && ["@babel/preset-react", { runtime: "automatic" }],
    job.language !== "js" && ["@babel/preset-typescript", { allowDeclareFields: true }],
  ].filter(Boolean);
  const [sourceType, sourceMaps] = [job.isScript ? "script" : "module", Boolean(job.maps)];
  return ({ filename, code }) =>
    transformSync(code, { filename, cwd: __dirname, configFile: false, babelrc: false, compact: false, presets, sourceType, sourceMaps, ...job.thirdParty }).code;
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
const swcSyntax = (job) => (job.language === "js" ? { syntax: "ecmascript" } : { syntax: "typescript", tsx: job.language === "tsx" });

/**
 * A tool that cannot do a job gives no call for it.
 * @type {Record<string, (job: Job) => Call | undefined>}
 */
const COMPILERS = {
  shinar: likeBabel("../js"),
  oxc(job) {
    if (job.target === "es5" || job.thirdParty) return undefined;
    const { transformSync } = load("oxc-transform");
    const options = { target: job.target, sourcemap: Boolean(job.maps), sourceType: job.isScript ? "script" : "module" };
    return ({ filename, code }) => checked(transformSync(filename, code, options)).code;
  },
  swc(job) {
    if (job.thirdParty) return undefined;
    const { transformSync } = load("@swc/core");
    const jsc = { parser: swcSyntax(job), transform: { react: { runtime: "automatic" } } };
    const level = job.target ? { jsc, env: { targets: job.target === "es5" ? "ie 11" : "chrome 54" } } : { jsc: { ...jsc, target: "esnext" } };
    const module = { type: job.target === "es5" ? "commonjs" : "es6" };
    const options = { ...level, module, swcrc: false, configFile: false, isModule: !job.isScript, sourceMaps: Boolean(job.maps), inputSourceMap: false };
    return ({ filename, code }) => transformSync(code, { filename, ...options }).code;
  },
  esbuild(job) {
    if (job.target === "es5" || job.thirdParty) return undefined;
    const { transformSync } = load("esbuild");
    const options = { loader: job.language, jsx: "automatic", target: job.target, sourcemap: Boolean(job.maps), logLevel: "silent" };
    // It refuses to leave alone what it cannot lower.
    const supported = job.target ? { destructuring: true, "for-of": true, bigint: true } : {};
    return ({ filename, code }) => transformSync(code, { sourcefile: filename, supported, ...options }).code;
  },
  babel: likeBabel("@babel/core"),
};

/**
 * @param {string} name
 * @returns {(job: Job) => Call}
 */
const parserLikeBabel = (name) => () => {
  const { parseSync } = load(name);
  return ({ code }) => parseSync(code, { configFile: false, babelrc: false, parserOpts: { plugins: ["typescript"] } });
};

/**
 * From TypeScript to a tree of JavaScript objects.
 * @type {Record<string, (job: Job) => Call>}
 */
const PARSERS = {
  shinar: parserLikeBabel("../js"),
  oxc: () => ({ filename, code }) => load("oxc-parser").parseSync(filename, code).program,
  swc: (job) => ({ code }) => load("@swc/core").parseSync(code, swcSyntax(job)),
  babel: parserLikeBabel("@babel/core"),
};

module.exports = { COMPILERS, PARSERS, load };
