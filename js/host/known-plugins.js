// What is known of popular plugins that their visitors do not tell.
"use strict";

/**
 * By key. `needs` is a text without which the plugin does nothing, although it visits every program.
 * @type {Record<string, { needs: (options: any) => RegExp | undefined }>}
 */
const KNOWN = {
  "styled-components": { needs: (options) => (options?.topLevelImportPaths?.length ? undefined : /styled-components|\bcss\s*=/) },
  macros: { needs: (options) => (options?.isMacrosName ? undefined : /[./]macro\b/) },
  "jest-hoist": { needs: () => /\bjest\b/ },
};

/**
 * Whether a plugin is known to leave this source alone.
 * @param {{ key: string, options: unknown }} item
 * @param {string} code
 */
function isIdle({ key, options }, code) {
  const name = /(?:^|babel-plugin-)([\w-]+)(?:[\\/].*)?$/.exec(key)?.[1] ?? "";
  return Object.hasOwn(KNOWN, name) && KNOWN[name].needs(options)?.test(code) === false;
}

module.exports = { isIdle };
