import type * as shinar from "../types.js";

declare function loader(this: loader.LoaderContext, source: string, map?: object | string): void;

declare namespace loader {
  /** Makes a loader with hooks of its own. */
  function custom(customize: Customize): typeof loader;

  interface LoaderOptions extends shinar.Options {
    /** Keeps the results of plugins that are JavaScript. `true` is `node_modules/.cache/shinar`. */
    cacheDirectory?: boolean | string;
    /** Is added to the key of the cache. */
    cacheIdentifier?: string;
    /** On by default. */
    cacheCompression?: boolean;
    /** The absolute path of a module that exports a `Customize`. */
    customize?: string;
    /** Names of functions on the loader context, which are called with the `metadata` of each result. */
    metadataSubscribers?: string[];
    sourceMap?: shinar.Options["sourceMaps"];
  }

  /** What the loader uses of webpack's. */
  interface LoaderContext {
    resourcePath: string;
    sourceMap?: boolean;
    target?: string;
    getOptions(): LoaderOptions;
    async(): (error: Error | null, code?: string, map?: any) => void;
    addDependency(file: string): void;
    addMissingDependency?(file: string): void;
    emitWarning(warning: Error): void;
    _compilation?: object;
    _compiler?: { hooks?: object; watchMode?: boolean; options?: { cache?: unknown } };
  }

  type Customize = (api: typeof shinar) => Overrides;

  interface Input {
    source: string;
    map: object | undefined;
  }

  interface Overrides {
    /** Splits the options into those for the hooks below and those for the loader. */
    customOptions?(
      this: LoaderContext,
      options: any,
      input: Input,
    ): Awaitable<{ custom: unknown; loader: LoaderOptions }>;
    /** Gives the options to compile with. */
    config?(
      this: LoaderContext,
      config: shinar.PartialConfig,
      input: Input & { customOptions: any },
    ): Awaitable<shinar.Options>;
    result?(
      this: LoaderContext,
      result: shinar.Result,
      input: Input & { customOptions: any; config: shinar.PartialConfig; options: shinar.Options },
    ): Awaitable<shinar.Result>;
  }

  type Awaitable<T> = T | Promise<T>;
}

export = loader;
