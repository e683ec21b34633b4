import type { Options } from "../types.js";

declare function shinar(options?: shinar.PluginOptions): shinar.Plugin[];

declare namespace shinar {
  type Filter = string | RegExp | readonly (string | RegExp)[] | null;

  interface PluginOptions extends Omit<Options, "include" | "exclude"> {
    /** Globs or patterns. With neither this nor `exclude`, it takes all but `node_modules`. */
    include?: Filter;
    exclude?: Filter;
    /** By default, those of JavaScript and TypeScript, and `.vue`. */
    extensions?: string[];
    /** For configs of `@rollup/plugin-babel`. Helpers are imported if transform-runtime is on, and else are in each file. */
    babelHelpers?: "bundled" | "inline" | "runtime" | "external";
    skipPreflightCheck?: boolean;
  }

  interface OutputOptions {
    format: string;
    name?: string;
    extend?: boolean;
    sourcemap?: unknown;
  }

  type Output = Promise<{ code: string; map: any } | null>;

  /** What it has of a plugin of Vite or Rollup. */
  interface Plugin {
    name: string;
    enforce: "pre" | "post";
    config?(config: unknown): void;
    configResolved?(config: unknown): void;
    buildStart?(): void;
    watchChange?(): void;
    transform(
      this: { addWatchFile(file: string): void; meta: { watchMode?: boolean } },
      code: string,
      id: string,
    ): Output;
    renderChunk?: {
      order: "post";
      handler(code: string, chunk: { fileName: string; exports: string[] }, output: OutputOptions): Output;
    };
    generateBundle?: {
      order: "post";
      handler(
        this: { meta: { watchMode: boolean; rolldownVersion?: string } },
        output: OutputOptions,
        bundle: Record<string, any>,
      ): Promise<void>;
    };
  }
}

export = shinar;
