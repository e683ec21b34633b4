// What `shinar/register` does for `import`, on whichever thread Node runs its hooks.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { exportsOf } = require("./module-exports.js");
const { formatOf } = require("./packages.js");

/** @import { Ledger } from "./ledger.js" */
/** @import { Compiler } from "./runnable.js" */

const quote = JSON.stringify;

class ImportHooks {
  /** @type {string | undefined} */
  #entry;

  /**
   * @param {Compiler} compiler
   * @param {Ledger} ledger
   */
  constructor(compiler, ledger) {
    this.compiler = compiler;
    this.ledger = ledger;
  }

  /** @param {string | undefined} url */
  #ownFile(url) {
    const file = url?.startsWith("file:") && fileURLToPath(url);
    return file && this.compiler.takes(file) ? file : undefined;
  }

  /**
   * @param {string} specifier
   * @param {string | undefined} parentURL
   */
  complete(specifier, parentURL) {
    if (!this.#ownFile(parentURL)) return specifier;
    return this.compiler.complete(specifier, (name) => new URL(name, parentURL)) ?? specifier;
  }

  /**
   * @template {{ url: string }} Resolved
   * @param {Resolved} resolved
   * @param {string | undefined} parentURL
   */
  noteEntry(resolved, parentURL) {
    if (parentURL === undefined) this.#entry = resolved.url;
    return resolved;
  }

  /**
   * Gives `undefined` for what is left to Node.
   * @param {string} url
   */
  load(url) {
    const file = this.#ownFile(url);
    const source = file && this.#sourceOf(file, url);
    return source === undefined ? undefined : { format: /** @type {const} */ ("module"), source, shortCircuit: true };
  }

  /**
   * @param {string} file
   * @param {string} url
   */
  #sourceOf(file, url) {
    // With a query, the importer asks for an instance of its own.
    const isShared = !/[?#]/.test(url);
    const format = formatOf(file);
    const isEntry = url === this.#entry;
    if (format === "commonjs") return wrapCommonJs(file, isEntry ? [] : this.#namesOf(file), isEntry);
    const output = this.compiler.compile(fs.readFileSync(file, "utf8"), file, format);
    if (!output) return undefined;
    if (!output.isModule) return wrapCommonJs(file, this.#namesOf(file, output.code), isEntry);
    if (isShared && this.ledger.wayOf(file) === "require") return this.#wrapRequired(file, output.code);
    if (isShared) this.ledger.note(file, "import");
    return output.code;
  }

  /**
   * @param {string} file An ES module that `require` has had compiled to CommonJS.
   * @param {string} code The same file as an ES module.
   */
  #wrapRequired(file, code) {
    const { names, reexports } = exportsOf(code);
    // A variable that it hands on stays live only if it comes straight from the module that assigns to it.
    const direct = reexports.flatMap(({ request, name, imported, clause }) => {
      const other = this.#locate(request, file);
      const offered = other && this.#isOwnModule(other) ? this.#namesOf(other) : undefined;
      if (!offered || (imported !== undefined && !offered.includes(imported))) return [];
      const covered = name ?? offered.filter((inherited) => !names.includes(inherited));
      return { covered, statement: `export ${clause} from ${quote(request)};` };
    });
    const covered = new Set(direct.flatMap((reexport) => reexport.covered));
    const rest = this.#namesOf(file).filter((name) => !covered.has(name));
    return [wrapConverted(file, rest), ...direct.map(({ statement }) => statement)].join("\n");
  }

  /**
   * Whether a file is an ES module that these hooks compile.
   * @param {string} file
   */
  #isOwnModule(file) {
    const format = this.compiler.takes(file) && formatOf(file);
    if (!format || format === "commonjs") return false;
    return this.compiler.compile(fs.readFileSync(file, "utf8"), file, format)?.isModule ?? false;
  }

  /**
   * The exports of a file once it is CommonJS. Node would look for them in the source as it was written.
   * @param {string} file
   * @param {string} [code]
   * @param {Set<string>} [visited]
   * @returns {string[]}
   */
  #namesOf(file, code, visited = new Set()) {
    if (visited.has(file) || !/\.(?!json$|node$)\w+$/.test(file)) return [];
    visited.add(file);
    if (code === undefined) {
      const source = fs.readFileSync(file, "utf8");
      code = (this.compiler.takes(file) && this.compiler.compile(source, file, "commonjs")?.code) || source;
    }
    const { exports, reexports } = findExports(code);
    const inherited = reexports.flatMap((request) => {
      const other = this.#locate(request, file);
      return other ? this.#namesOf(other, undefined, visited).filter((name) => name !== "default") : [];
    });
    return [...new Set([...exports, ...inherited])];
  }

  /**
   * @param {string} request
   * @param {string} file
   */
  #locate(request, file) {
    try {
      return createRequire(file).resolve(this.complete(request, pathToFileURL(file).href));
    } catch {
      // Running the module reports it, if it is needed at all.
      return undefined;
    }
  }
}

/** @param {string} code */
function findExports(code) {
  try {
    return require("cjs-module-lexer").parse(code);
  } catch {
    return { exports: [], reexports: [] };
  }
}

/**
 * An ES module that stands for what `require` gives, so that there is one instance of it.
 * @param {string} file
 * @param {string[]} names
 * @param {boolean} isEntry
 */
function wrapper(file, names, isEntry) {
  return [
    `import Module from "node:module";`,
    `const loaded = Module._load(${quote(file)}, null, ${isEntry});`,
    ...names.map((name, index) => `let _${index} = loaded?.[${quote(name)}]; export { _${index} as ${quote(name)} };`),
  ].join("\n");
}

/** @type {typeof wrapper} */
function wrapCommonJs(file, names, isEntry) {
  const named = names.filter((name) => name !== "default");
  return `${wrapper(file, named, isEntry)}\nexport default loaded;`;
}

/**
 * The same for an ES module that `require` has had compiled to CommonJS. Its variables stay live.
 * @param {string} file
 * @param {string[]} names
 */
function wrapConverted(file, names) {
  const named = names.filter((name) => name !== "__esModule");
  const links = named.map(
    (name, index) =>
      `if (Object.getOwnPropertyDescriptor(loaded, ${quote(name)})?.writable)
        Object.defineProperty(loaded, ${quote(name)}, { get: () => _${index}, set: (value) => (_${index} = value) });`,
  );
  return [wrapper(file, named, false), ...links].join("\n");
}

module.exports = { ImportHooks };
