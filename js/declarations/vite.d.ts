import type { Item, Options } from "../types.js";

declare function shinar(options?: shinar.PluginOptions): shinar.Plugin[];

declare namespace shinar {
  type Filter = string | RegExp | readonly (string | RegExp)[] | null;

  /** A preset in the form of `@rolldown/plugin-babel`, such as the result of `reactCompilerPreset()`. */
  interface RolldownPreset {
    preset: Item;
    rolldown: {
      filter?: { id?: unknown; moduleType?: unknown; code?: unknown };
      configResolvedHook?(config: any): boolean;
      applyToEnvironmentHook?(environment: any): boolean;
      optimizeDeps?: { include?: string[] };
    };
  }

  interface PluginOptions extends Omit<Options, "include" | "exclude" | "presets" | "overrides" | "sourceMap"> {
    presets?: (Item | RolldownPreset)[];
    overrides?: (Omit<Options, "presets"> & { presets?: (Item | RolldownPreset)[] })[];
    /** Imports helpers from this version of `@babel/runtime`. */
    runtimeVersion?: string;
    sourceMap?: boolean;
    /** For configs of `@rolldown/plugin-babel`. Native work is always on other threads, and plugins never are. */
    parallel?: boolean | number;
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
    config?(config: unknown): { optimizeDeps: { include: string[] } } | undefined;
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
