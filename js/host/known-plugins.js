// What is known of popular plugins that their visitors do not tell.
"use strict";

/** @import { Facts, Item } from "./index.js" */

/**
 * @typedef {object} Knowledge
 * @property {(options: any) => RegExp | undefined} [needs] A text without which it does nothing, although it visits every program.
 * @property {(options: any) => boolean} [seesCompiledJsx] In place of the guess from its visitors.
 * @property {(options: any, facts: Facts) => object} [twin] A plugin with its effect, where it reads what another transform wrote.
 */

const never = () => false;

/** @type {Record<string, Knowledge>} */
const KNOWN = {
  "styled-components": {
    needs: (options) => (options?.topLevelImportPaths?.length ? undefined : /styled-components|\bcss\s*=/),
    seesCompiledJsx: never,
  },
  macros: { needs: (options) => (options?.isMacrosName ? undefined : /[./]macro\b/) },
  "transform-react-remove-prop-types": {
    needs: (options) => (options?.additionalLibraries?.length ? undefined : /prop-?types/i),
  },
  "transform-remove-console": { seesCompiledJsx: never },
  "dynamic-import-node": { seesCompiledJsx: never },
  // An alias may be meant for the import of the JSX runtime.
  "module-resolver": {
    seesCompiledJsx: (options) =>
      Boolean(options?.resolvePath) || /react/.test(Object.keys({ ...options?.alias }).join()),
  },
  "add-module-exports": {
    twin: (options, facts) => ({
      post: (/** @type {any} */ file) => facts.makesCommonjs && exportDefaultAlone(file, options),
    }),
  },
};

/**
 * Makes the default export the whole of `module.exports`, if there is no other.
 * @param {any} file
 * @param {any} options
 */
function exportDefaultAlone({ path }, options) {
  const isValue = (/** @type {any} */ node) => node.exportKind !== "type";
  /** @type {string[]} */
  const names = path.node.body.filter(isValue).flatMap((/** @type {any} */ node) => {
    if (!node.type.startsWith("Export")) return [];
    if (node.type === "ExportDefaultDeclaration") return "default";
    return node.specifiers?.length
      ? node.specifiers.filter(isValue).map((/** @type {any} */ { exported }) => exported.name)
      : "other";
  });
  if (names.length !== 1 || names[0] !== "default") return;
  const text = `module.exports = exports.default;${options?.addDefaultProperty ? "module.exports.default = exports.default;" : ""}`;
  path.pushContainer("body", require("@babel/template").default.statements.ast(text));
}

/**
 * @param {Item} item
 * @returns {Knowledge}
 */
function knowledgeOf({ key }) {
  const name = key.replace(/^babel-plugin-/, "");
  return Object.hasOwn(KNOWN, name) ? KNOWN[name] : {};
}

module.exports = { knowledgeOf };
