// The project's own Vue: which version it is, and its compiler, which takes over where shinar cannot stand in for it.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

/** The output of shinar suits the runtime of these versions. `compiles_for` in `crates/vue` says the same. */
const NATIVE_VERSIONS = /^3\.5\.(1[89]|[2-9]\d|\d{3,})$/;

/**
 * Vue's compilers that have been loaded. They keep caches of their own.
 * @type {Set<any>}
 */
const loadedCompilers = new Set();

class ProjectVue {
  /** @type {any} */
  #sfc;
  #require;

  /** @param {string} manifest */
  constructor(manifest) {
    this.#require = createRequire(fs.realpathSync(manifest));
    /** @type {string} */
    this.version = this.#require("./package.json").version;
    this.isNative = NATIVE_VERSIONS.test(this.version);
  }

  /** `vue/compiler-sfc`, which knows where TypeScript is. */
  get sfc() {
    if (!this.#sfc) loadedCompilers.add((this.#sfc = this.#require("./compiler-sfc")));
    return this.#sfc;
  }

  get dom() {
    return this.#require("@vue/compiler-dom");
  }
}

/**
 * Gives a function that finds the `package.json` of a package for a file, and remembers what `open` makes of that.
 * @template T
 * @param {string} name
 * @param {(manifest: string) => T} open
 * @returns {(filename?: string) => T | undefined}
 */
function packageFinder(name, open) {
  /** @type {Map<string, T | undefined>[]} */
  const [byFolder, byWorkingFolder] = [new Map(), new Map()];

  /**
   * @param {string} folder
   * @returns {T | undefined}
   */
  function above(folder) {
    if (!byFolder.has(folder)) {
      const [manifest, parent] = [path.join(folder, "node_modules", name, "package.json"), path.dirname(folder)];
      // A bundler gives the components of a library the project's packages, whatever the library has installed.
      const isInLibrary = folder.includes(`${path.sep}node_modules`);
      if (!isInLibrary && fs.existsSync(manifest)) byFolder.set(folder, open(manifest));
      else byFolder.set(folder, parent === folder ? undefined : above(parent));
    }
    return byFolder.get(folder);
  }

  /** Yarn's Plug'n'Play has no `node_modules`. */
  function inWorkingFolder() {
    const folder = process.cwd();
    if (!byWorkingFolder.has(folder)) {
      const { findPnpApi } = /** @type {any} */ (require("node:module"));
      const pnp = findPnpApi?.(`${folder}/`);
      const isListed = pnp?.getPackageInformation(pnp.findPackageLocator(`${folder}/`)).packageDependencies.get(name);
      const manifest = isListed && pnp.resolveToUnqualified(`${name}/package.json`, `${folder}/`);
      byWorkingFolder.set(folder, manifest ? open(manifest) : above(folder));
    }
    return byWorkingFolder.get(folder);
  }

  /** @type {Map<string, { found: T | undefined }>} */
  const answers = new Map();
  /** @type {{ filename?: string, answer?: { found: T | undefined } }} */
  const last = {};
  // This runs for every call of the compiler, and those about one file come one after another.
  return (filename) => {
    if (!filename) return inWorkingFolder();
    if (filename !== last.filename) {
      const folder = path.dirname(filename);
      last.filename = filename;
      last.answer = answers.get(folder);
      if (!last.answer)
        answers.set(folder, (last.answer = { found: above(path.resolve(folder)) ?? inWorkingFolder() }));
    }
    return last.answer?.found;
  };
}

const findVue = packageFinder("vue", (manifest) => new ProjectVue(manifest));

/** @type {Set<string>} */
const warned = new Set();

/** @param {string} message */
function warnOnce(message) {
  if (warned.size < warned.add(message).size) console.warn(`[shinar] ${message}`);
}

/**
 * The project's Vue, for work that shinar leaves to it. The user hears of each cause once.
 * @param {string} cause Completes "because".
 * @param {string} [filename]
 */
function handOver(cause, filename) {
  const vue = findVue(filename);
  if (!vue) throw new Error(`This needs Vue's own compiler, because ${cause}. Install the package \`vue\`.`);
  warnOnce(`Vue's own compiler is used, because ${cause}.`);
  return vue;
}

/**
 * The project's Vue, if it is a version that shinar does not compile for.
 * @param {string} [filename]
 */
function otherVue(filename) {
  const vue = findVue(filename);
  if (!vue || vue.isNative) return undefined;
  return handOver(
    `the project has Vue ${vue.version}, and shinar compiles for 3.5.18 and later patches of 3.5`,
    filename,
  );
}

module.exports = { findVue, handOver, loadedCompilers, otherVue, packageFinder, warnOnce };
