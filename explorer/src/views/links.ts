// A source map as pairs of places, to be followed either way.
import { decode } from "@jridgewell/sourcemap-codec";
import type { Range } from "../protocol.ts";
import { lastAtMost } from "./view.ts";

/** Pieces of `mappings`, each with the line of the code that it starts on. */
export type SourceMap = [line: number, mappings: string][];

interface Link {
  output: number;
  source: number;
}

const TOKEN = /[\p{ID_Continue}$#]+|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[^]/uy;

const NAME = /^["']?[\p{ID_Continue}$#]/u;
const isPunctuation = (token: string) => token.length === 1 && !NAME.test(token);
/** What generated code puts before a name. Pointing at it is as pointing at the name. */
const LEAD = /(?:function |key: )(?=["\p{ID_Start}$_])/uy;

/** A map tells only where things start. */
function tokenAt(text: string, at: number): Range {
  TOKEN.lastIndex = at;
  return [at, at + (TOKEN.exec(text)?.[0].length ?? 0)];
}

/** The token that holds `at`, when the text is read from `start`. */
function tokenAround(text: string, start: number, at: number) {
  let token = tokenAt(text, start);
  while (token[1] <= at && token[1] < text.length) token = tokenAt(text, token[1]);
  return token;
}

/** Where the rest of a line first has `name` as a whole word. */
function find(text: string, start: number, name: string): Range | undefined {
  const line = text.slice(start, start + 500).split("\n", 1)[0];
  const escaped = name.replaceAll(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const edge = (character = "", guard: string) => (/[\p{ID_Continue}$]/u.test(character) ? guard : "");
  const [before, after] = [edge(name[0], "(?<![\\p{ID_Continue}$])"), edge(name.at(-1), "(?![\\p{ID_Continue}$])")];
  const index = line.search(new RegExp(before + escaped + after, "u"));
  return index < 0 ? undefined : [start + index, start + index + name.length];
}

export class Links {
  /** In the order of each side. */
  readonly #by: Record<keyof Link, Link[]>;
  readonly #text: Record<keyof Link, string>;

  private constructor(links: Link[], output: string, source: string) {
    this.#by = {
      output: links.toSorted((one, other) => one.output - other.output),
      source: links.toSorted((one, other) => one.source - other.source),
    };
    this.#text = { output, source };
  }

  /** Vue's lines end only at `\n`. */
  static of(map: SourceMap, output: string, source: string, isVue: boolean) {
    const lineStarts = (text: string) => [
      0,
      ...Array.from(text.matchAll(isVue ? /\n/g : /\r?\n|[\r\u2028\u2029]/g), (end) => end.index + end[0].length),
    ];
    const [outputLines, sourceLines] = [lineStarts(output), lineStarts(source)];
    const links: Link[] = [];
    for (const [first, mappings] of map)
      for (const [line, segments] of decode(mappings).entries())
        for (const segment of segments)
          if (segment.length !== 1)
            links.push({
              output: outputLines[first + line] + segment[0],
              source: sourceLines[segment[2]] + segment[3],
            });
    // A component's own glue is mapped to its start.
    return new Links(isVue ? links.filter((link) => link.source > 0) : links, output, source);
  }

  /** The links to what this one's source was made from. */
  through(earlier: Links) {
    const links = this.#by.output.flatMap(({ output, source }) =>
      earlier
        .#before("output", source)
        .filter((link) => !earlier.#text.output.slice(link.output, source).includes("\n"))
        .slice(0, 1)
        .map((link) => ({ output, source: link.source })),
    );
    return new Links(links, this.#text.output, earlier.#text.source);
  }

  /** The tokens on both sides that go with a place on one of them. There are none if nothing matches it. */
  follow(side: keyof Link, at: number | null): Record<keyof Link, Range[]> {
    const ranges: Record<keyof Link, Range[]> = { output: [], source: [] };
    const links = at === null ? [] : this.#before(side, at);
    if (at === null || links.length === 0) return ranges;
    const other = side === "output" ? "source" : "output";
    const [here, there, start] = [this.#text[side], this.#text[other], links[0][side]];
    let token = tokenAround(here, Math.max(start, here.lastIndexOf("\n", at) + 1), at);
    if (isPunctuation(here.slice(...token))) return ranges;

    const places = [...new Set(links.map((link) => link[other]))].sort((a, b) => a - b);
    let matches = places.map((place) => tokenAt(there, place)).filter((range) => !isPunctuation(there.slice(...range)));
    if (token[0] !== start || matches.length === 0) {
      // The map has no segment for this token, so it is looked for by its text, in the code of the segment before.
      LEAD.lastIndex = token[0];
      if (side === "output" && LEAD.test(here)) token = tokenAt(here, LEAD.lastIndex);
      const name = here.slice(...token).replace(/^(["'])(.+)\1$/, "$2");
      matches = places.flatMap((place) => [find(there, place, name)].filter((range) => range !== undefined));
    }
    if (matches.length > 0) [ranges[side], ranges[other]] = [[token], matches];
    return ranges;
  }

  /** Where the output has the code that is nearest before a place in the source. */
  outputNear(at: number) {
    return this.#before("source", at).at(0)?.output;
  }

  /** Those that start nearest before a place. */
  #before(side: keyof Link, at: number) {
    const links = this.#by[side];
    const last = (place: number) => lastAtMost(links.length, (index) => links[index][side], place);
    const start = links[last(at)]?.[side];
    return start === undefined ? [] : links.slice(last(start - 1) + 1, last(at) + 1);
  }
}
