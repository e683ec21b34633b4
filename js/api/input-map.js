// A source that is itself compiled may come with a map. The map of the output then leads back through it.
"use strict";
const addon = require("../addon.js");

/** @import { Result } from "../types.js" */

const INLINE = "\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,";

/**
 * The map that the last comment of a source holds or names. As in Babel, a link that leads nowhere is no error.
 * @param {string} code
 * @param {string | undefined} filename
 * @returns {object | undefined}
 */
function linkedMap(code, filename) {
  const lastLines = code.slice(code.lastIndexOf("\n", code.lastIndexOf("sourceMappingURL=")) + 1);
  const json = addon.linkedMap(lastLines, filename);
  return json === null ? undefined : JSON.parse(json);
}

/** @type {(key: string, value: unknown) => unknown} The addon reads no lone surrogate. */
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/**
 * A map with no sections, and with its `sourceRoot` in the names of its sources.
 * @param {any} given
 */
function plainMap(given) {
  const input = given.toJSON?.() ?? given;
  const { sections, sources, sourcesContent, names, mappings } = input;
  // These are most of a map, and the native side would only pass them on.
  const isLight = !sections && typeof mappings === "string" && Array.isArray(sources);
  const light = isLight ? { ...input, mappings: "", names: undefined, sourcesContent: undefined } : input;
  const json = addon.plainMap(JSON.stringify(light, wellFormed));
  if (json === null)
    throw new TypeError("An input source map must have `sources` and `mappings` as a string, or else `sections`.");
  const map = JSON.parse(json);
  if (!isLight) return map;
  const texts = sources.map((_, index) => sourcesContent?.[index] ?? null);
  return Object.assign(map, { mappings, names: Array.isArray(names) ? names : [], sourcesContent: texts });
}

/**
 * Changes the map of a result, whether that is beside the code, inside it or both.
 * @param {Result} result
 * @param {any} given The map of the source.
 */
function followInputMap(result, given) {
  const [code, inline] = splitInline(result.code ?? "");
  const own = result.map ?? inline;
  if (!own) return;
  const input = plainMap(given);
  const map = { ...own, ...input };
  map.mappings = addon.followMappings(own.mappings, own.names.length, input.mappings);
  map.names = own.names.concat(input.names);
  if (result.map) result.map = map;
  if (inline) result.code = withInline(code, map);
}

/** @type {(code: string, map: object) => string} */
const withInline = (code, map) => code + INLINE + Buffer.from(JSON.stringify(map)).toString("base64");

/**
 * Takes the map that shinar has put at the end of an output off it.
 * @param {string} code
 * @returns {[code: string, map: any]}
 */
function splitInline(code) {
  const at = code.lastIndexOf("\n");
  if (!code.startsWith(INLINE, at) || !/^[\w+/=]*$/.test(code.slice(at + INLINE.length))) return [code, undefined];
  return [code.slice(0, at), JSON.parse(Buffer.from(code.slice(at + INLINE.length), "base64").toString())];
}

module.exports = { followInputMap, linkedMap, withInline };
