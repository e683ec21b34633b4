// Checks what a plugin's factory has returned, and merges in the plugin that it inherits.
"use strict";

const HOOKS = ["manipulateOptions", "pre", "post"];
const KEYS = [...HOOKS, "name", "visitor", "inherits", "parserOverride", "generatorOverride"];

/** @param {any} plugin */
function checkPlugin(plugin) {
  const unknown = Object.keys(plugin).find((key) => !KEYS.includes(key));
  if (unknown === "presets" || unknown === "plugins") throw new Error('This is a preset. It belongs in "presets".');
  if (unknown)
    throw new Error(
      `A plugin has no property "${unknown}". If these are options, put them in brackets with the name: ["name", { … }].`,
    );
}

/**
 * @param {any} plugin
 * @param {any} parent Its parts run first.
 */
function mergeInherited(plugin, parent) {
  const { parserOverride, generatorOverride } = parent;
  const merged = { parserOverride, generatorOverride, ...plugin, inherits: undefined };
  for (const hook of HOOKS.filter((name) => parent[name])) {
    /** @type {(this: unknown, ...args: unknown[]) => void} */
    merged[hook] = function (...args) {
      parent[hook].apply(this, args);
      plugin[hook]?.apply(this, args);
    };
  }
  if (parent.visitor)
    merged.visitor = require("../index.js").traverse.visitors.merge([parent.visitor, plugin.visitor ?? {}]);
  return merged;
}

module.exports = { checkPlugin, mergeInherited };
