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

/** A map tells only where things start. */
function tokenAt(text: string, at: number): Range {
  TOKEN.lastIndex = at;
  return [at, at + (TOKEN.exec(text)?.[0].length ?? 0)];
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
    const links = map.flatMap(([first, mappings]) =>
      decode(mappings).flatMap((segments, line) =>
        segments.flatMap((segment) =>
          segment.length === 1
            ? []
            : { output: outputLines[first + line] + segment[0], source: sourceLines[segment[2]] + segment[3] },
        ),
      ),
    );
    // A component's own glue is mapped to its start.
    return new Links(isVue ? links.filter((link) => link.source > 0) : links, output, source);
  }

  /** The links to what this one's source was made from. */
  through(earlier: Links) {
    const links = this.#by.output.flatMap(({ output, source }) =>
      earlier
        .#at("output", source)
        .slice(0, 1)
        .map((link) => ({ output, source: link.source })),
    );
    return new Links(links, this.#text.output, earlier.#text.source);
  }

  /** The tokens on both sides that go with a place on one of them. */
  follow(side: keyof Link, at: number | null): Record<keyof Link, Range[]> {
    const links = at === null ? [] : this.#at(side, at);
    const tokens = (of: keyof Link) =>
      [...new Set(links.map((link) => link[of]))].sort((a, b) => a - b).map((start) => tokenAt(this.#text[of], start));
    return { output: tokens("output"), source: tokens("source") };
  }

  /** Those that start nearest before a place, on its line. */
  #at(side: keyof Link, at: number) {
    const links = this.#by[side];
    const last = (place: number) => lastAtMost(links.length, (index) => links[index][side], place);
    const start = links[last(at)]?.[side];
    return start === undefined || this.#text[side].slice(start, at).includes("\n")
      ? []
      : links.slice(last(start - 1) + 1, last(at) + 1);
  }
}
