// A source that is itself compiled may come with a map. The map of the output then leads back through it.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const addon = require("./addon.js");

/** @import { Result } from "./types.js" */

const LINK = /\/[/*][#@] sourceMappingURL=([^\s*]+)\s*(?:\*\/)?\s*$/;
const INLINE = "\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,";

/**
 * The map that the last comment of a source holds or names. As in Babel, a link that leads nowhere is no error.
 * @param {string} code
 * @param {string | undefined} filename
 * @returns {object | undefined}
 */
function linkedMap(code, filename) {
  const url = LINK.exec(code.slice(Math.max(code.lastIndexOf("sourceMappingURL=") - 4, 0)))?.[1];
  try {
    if (url?.startsWith("data:")) return JSON.parse(Buffer.from(url.slice(url.indexOf(",") + 1), "base64").toString());
    return url && filename
      ? JSON.parse(fs.readFileSync(path.resolve(path.dirname(filename), decodeURI(url)), "utf8"))
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Changes the map of a result, whether that is beside the code, inside it or both.
 * @param {Result} result
 * @param {any} input
 */
function follow(result, input) {
  const [code, inline] = splitInline(result.code ?? "");
  const own = result.map ?? inline;
  if (!own) return;
  if (typeof input.mappings !== "string" || !Array.isArray(input.sources))
    throw new TypeError("An input source map must have `mappings` as a string, and `sources`.");
  const { sources, sourcesContent, sourceRoot, ignoreList, names = [] } = input;
  const mappings = addon.followMappings(own.mappings, own.names.length, input.mappings);
  const map = {
    ...own,
    names: own.names.concat(names),
    sourceRoot,
    sources,
    sourcesContent,
    mappings,
    ...(ignoreList && { ignoreList }),
  };
  if (result.map) result.map = map;
  if (inline) result.code = code + INLINE + Buffer.from(JSON.stringify(map)).toString("base64");
}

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

module.exports = { follow, linkedMap };
