// `parse`: a `.vue` file to its descriptor. Source maps and the template's tree are made when they are read.
"use strict";

const { isWide } = require("../addon.js");
const { addon, location, sourceMapOf } = require("./native.js");
const { nativeOptions } = require("./options.js");
const { templateAst } = require("./template.js");

/** @import { Place, Settings, SourceMap } from "./native.js" */
/**
 * @typedef {object} ParseOptions
 * @property {string} [filename]
 * @property {boolean} [sourceMap]
 * @property {string} [sourceRoot]
 * @property {boolean | "line" | "space"} [pad] Keeps the content of blocks on the lines that it has in the file.
 * @property {boolean} [ignoreEmpty]
 * @property {Record<string, any>} [templateParseOptions]
 */
/**
 * @typedef {object} Descriptor
 * @property {string} filename
 * @property {string} source
 * @property {Block | null} template
 * @property {Block | null} script
 * @property {Block | null} scriptSetup
 * @property {Block[]} styles
 * @property {Block[]} customBlocks
 * @property {string[]} cssVars
 * @property {boolean} slotted
 * @property {(imports: Record<string, { isUsedInTemplate: boolean }>) => boolean} shouldForceReload
 */
/**
 * What the blocks of a file share.
 * @typedef {{ source: string, filename: string, options: ParseOptions, settings: Settings }} File
 */

/**
 * @param {string} source
 * @param {ParseOptions["templateParseOptions"]} options
 * @returns {Settings}
 */
function settingsOf(source, { prefixIdentifiers = true, comments, whitespace, delimiters } = {}) {
  const [flags, texts] = nativeOptions(
    source,
    { prefixIdentifiers, comments, whitespace, delimiters },
    { isFile: true },
  );
  return [flags, texts];
}

/** What the option `pad` puts before the content of a block. */
const PADDING = /^(?:\s|\/\/\n)*$/;

/**
 * The source with the present content of these blocks.
 * @param {string} source
 * @param {Block[]} blocks
 */
function withEdits(source, blocks) {
  const lastFirst = blocks.toSorted((one, other) => other.loc.start.offset - one.loc.start.offset);
  return lastFirst.reduce(
    (text, { loc, content }) => text.slice(0, loc.start.offset) + content + text.slice(loc.end.offset),
    source,
  );
}

class Block {
  #file;
  /** @type {SourceMap | undefined} */
  #map;
  /** @type {unknown} */
  #ast;
  /** The content that `#ast` stands for. */
  #parsed;

  /**
   * @param {File} file
   * @param {string} type
   * @param {[string, string | null][]} attributes
   * @param {Place[]} range
   */
  constructor(file, type, attributes, range) {
    this.#file = file;
    this.type = type;
    this.loc = location(file.source, range[0], range[1]);
    this.content = this.loc.source;
    /** @type {Record<string, string | true>} */
    this.attrs = {};
    for (const [name, value] of attributes) {
      this.attrs[name] = value || true;
      if (name === "lang" && value !== null) this.lang = value;
      else if (name === "src" && value !== null) this.src = value;
      else if (name === "setup" && type === "script") this.setup = value || true;
      else if (name === "scoped" && type === "style") this.scoped = true;
      else if (name === "module" && type === "style") this.module = value || true;
    }
    if (type !== "template" && file.options.pad) this.content = this.#padding() + this.content;
    else if (type === "template" && (this.lang === "pug" || this.lang === "jade")) this.content = dedent(this.content);
    this.#parsed = this.content;
  }

  #padding() {
    const { source, options } = this.#file;
    if (options.pad === "space") return source.slice(0, this.loc.start.offset).replace(/./g, " ");
    return (this.type === "script" && !this.lang ? "//\n" : "\n").repeat(this.loc.start.line - 1);
  }

  get map() {
    const { source, filename, options } = this.#file;
    if (this.#map || options.sourceMap === false || this.src) return this.#map;
    const { start, end } = this.loc;
    const skipped = options.pad && this.type !== "template" ? ";".repeat(start.line - 1) : "";
    const mappings = skipped + addon.vueBlockMappings(source, isWide(source), start.offset, end.offset);
    return (this.#map = Object.assign(sourceMapOf(filename, source, mappings), {
      sourceRoot: options.sourceRoot ?? "",
    }));
  }

  set map(map) {
    this.#map = map;
  }

  get ast() {
    if (this.type !== "template" || this.src) return undefined;
    const { source, options } = this.#file;
    if (this.content !== this.#parsed) this.ast = templateAst(withEdits(source, [this]), options.templateParseOptions);
    return (this.#ast ??= templateAst(source, options.templateParseOptions));
  }

  set ast(ast) {
    this.#ast = ast;
    this.#parsed = this.content;
  }

  /**
   * @param {Block | null} block It may come from another parser, or be a copy.
   * @param {string} source
   */
  static #isEdited(block, source) {
    if (!block || (#file in block && block.content === block.loc.source)) return false;
    const { type, lang = "html", src, content, loc } = block;
    if (src || (type === "template" && lang !== "html")) return false;
    const written = source.slice(loc.start.offset, loc.end.offset);
    return !content.endsWith(written) || !PADDING.test(content.slice(0, content.length - written.length));
  }

  /**
   * The descriptor itself, unless the content of its scripts or template has been changed since it was parsed. The native
   * side reads these from the source, so it then needs the descriptor of a source that has the changes.
   * @param {Descriptor} descriptor
   * @returns {Descriptor}
   */
  static current(descriptor) {
    const { source, filename, template, script, scriptSetup } = descriptor;
    const isEdited = (/** @type {Block | null} */ block) => Block.#isEdited(block, source);
    if (!isEdited(script) && !isEdited(scriptSetup) && !isEdited(template)) return descriptor;
    const text = withEdits(source, /** @type {Block[]} */ ([template, script, scriptSetup].filter(isEdited)));
    const options = template && #file in template ? template.#file.options : {};
    const { descriptor: edited, errors } = parse(text, { ...options, filename });
    if (errors.length > 0) throw errors[0];
    return { ...edited, cssVars: descriptor.cssVars, styles: descriptor.styles };
  }

  /**
   * What a descriptor was parsed with, or would be if it came from elsewhere.
   * @param {Descriptor} descriptor
   */
  static settingsOf({ template, source }) {
    return template && #file in template && template.#file.source === source
      ? template.#file.settings
      : settingsOf(source, undefined);
  }
}

/**
 * Pug reads indentation, so that of the block as a whole has to go.
 * @param {string} text
 */
function dedent(text) {
  const lines = text.split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/**
 * @param {string} source
 * @param {ParseOptions} [options]
 * @returns {{ descriptor: Descriptor, errors: SyntaxError[] }}
 */
function parse(source, options = {}) {
  const { filename = "anonymous.vue", ignoreEmpty = true } = options;
  const settings = settingsOf(source, options.templateParseOptions);
  /** @type {[[string, [string, string | null][], Place[]][], string[], boolean, [number | null, string, Place[]][]]} */
  const [blocks, cssVars, slotted, faults] = JSON.parse(addon.vueParseSfc(source, ...settings, !ignoreEmpty));
  const file = { source, filename, options, settings };
  /** @type {Descriptor} */
  const descriptor = {
    filename,
    source,
    template: null,
    script: null,
    scriptSetup: null,
    styles: [],
    customBlocks: [],
    cssVars,
    slotted,
    // With TypeScript, `setup()` returns only the imports that the template uses, so a new use changes the script.
    shouldForceReload: (imports) =>
      /^tsx?$/.test(descriptor.scriptSetup?.lang ?? "") &&
      addon.vueTemplateUses(
        source,
        ...settings,
        Object.keys(imports ?? {}).filter((name) => !imports[name].isUsedInTemplate),
      ),
  };
  for (const [type, attributes, range] of blocks) {
    const block = new Block(file, type, attributes, range);
    if (type === "template") descriptor.template = block;
    else if (type === "script") descriptor[block.setup ? "scriptSetup" : "script"] = block;
    else descriptor[type === "style" ? "styles" : "customBlocks"].push(block);
  }
  const errors = faults.map(([code, message, [start, end]]) =>
    Object.assign(new SyntaxError(message), code === null ? {} : { code }, { loc: location(source, start, end) }),
  );
  return { descriptor, errors };
}

module.exports = { Block, parse };
