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
 * A replacer makes `JSON.stringify` much slower, so it is used only if the JSON has the escape of a surrogate.
 * @param {unknown} map
 */
function wellFormedJson(map) {
  const json = JSON.stringify(map);
  return json.includes("\\ud") ? JSON.stringify(map, wellFormed) : json;
}

/**
 * Changes the map of a result, whether that is beside the code, inside it or both.
 * @param {Result} result
 * @param {any} input
 */
function followInputMap(result, input) {
  const [code, inline] = splitInline(result.code ?? "");
  const own = result.map ?? inline;
  if (!own) return;
  const { mappings, names } = own;
  // The texts of the sources are most of a map, and the native side only passes them on. So it gets their indexes.
  /** @type {unknown[] | undefined} */
  const texts =
    Array.isArray(input.sourcesContent) && !input.sections && !input.toJSON ? input.sourcesContent : undefined;
  const indexes = texts?.map((text, index) => (typeof text === "string" ? String(index) : null));
  const light = indexes ? { ...input, sourcesContent: indexes } : input;
  const json = addon.followMap(JSON.stringify({ sources: [], mappings, names }), wellFormedJson(light));
  if (json === null)
    throw new TypeError("An input source map must have `sources` and `mappings` as a string, or else `sections`.");
  const map = { ...own, ...JSON.parse(json) };
  if (texts) map.sourcesContent = map.sourcesContent?.map((/** @type {string | null} */ at) => at && texts[Number(at)]);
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
  const at = code.lastIndexOf(INLINE);
  if (at < 0 || !/^[\w+/=]*$/.test(code.slice(at + INLINE.length))) return [code, undefined];
  return [code.slice(0, at), JSON.parse(Buffer.from(code.slice(at + INLINE.length), "base64").toString())];
}

module.exports = { followInputMap, linkedMap, withInline };
