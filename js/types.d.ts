// The declarations of the package. `index.js` is checked against them.

/** A path, which matches itself and all below it, or a RegExp or function, which sees the absolute path. */
export type Pattern =
  | string
  | RegExp
  | ((
      filename: string | undefined,
      context: { dirname: string; envName: string; caller: Caller | undefined },
    ) => unknown);

export interface Caller {
  name: string;
  [feature: string]: unknown;
}

/** What a config, preset or plugin that is a function is called with. */
export type Api = typeof import("./types.js") & {
  assertVersion(range: number | string): void;
  cache: ((forever: boolean | (() => unknown)) => unknown) & {
    forever(): void;
    never(): void;
    using<T>(key: () => T): T;
    invalidate<T>(key: () => T): T;
  };
  env(): string;
  env(names: string | string[]): boolean;
  env<T>(ask: (name: string) => T): T;
  caller<T>(ask: (caller: Caller | undefined) => T): T;
  targets(): Record<string, string>;
  assumption(name: string): boolean | undefined;
  addExternalDependency(file: string): void;
};

export interface Plugin<State = any> {
  name?: string;
  visitor?: import("@babel/traverse").Visitor<State>;
  pre?(this: State, file: any): void;
  post?(this: State, file: any): void;
  inherits?: unknown;
  manipulateOptions?(options: any, parserOpts: any): void;
  parserOverride?(code: string, parserOpts: any, parse: (code: string, parserOpts: any) => unknown): unknown;
  generatorOverride?(ast: AstFile, generatorOpts: any, code: string, generate: Function): unknown;
}

/** A name or path, a factory, or what a factory gives. */
export type ItemTarget = string | ((api: Api, options: any, dirname: string) => Plugin | Config) | Plugin | Config;

/** A preset or plugin that has been found. */
export interface ConfigItem {
  readonly value: unknown;
  readonly options: object | false | undefined;
  readonly dirname: string;
  readonly name: string | undefined;
  readonly file: { request: string; resolved: string } | undefined;
}

/** A preset or plugin, with options if it has any. `false` turns it off. */
export type Item = ItemTarget | ConfigItem | [target: ItemTarget, options?: object | false, instance?: string];

export type Targets = string | string[] | Record<string, string | string[] | number | boolean>;

/** What a config file may hold. */
export interface Config {
  presets?: Item[];
  plugins?: Item[];
  targets?: Targets;
  browserslistConfigFile?: string | boolean;
  browserslistEnv?: string;
  assumptions?: Record<string, boolean>;

  extends?: string;
  env?: Record<string, Config>;
  overrides?: Config[];
  test?: Pattern | Pattern[];
  include?: Pattern | Pattern[];
  exclude?: Pattern | Pattern[];
  ignore?: Pattern[];
  only?: Pattern[];

  sourceType?: "module" | "script" | "commonjs" | "unambiguous";
  parserOpts?: Record<string, any>;
  generatorOpts?: Record<string, any>;
  sourceMaps?: boolean | "inline" | "both";
  inputSourceMap?: boolean | object;
  sourceFileName?: string;
  sourceRoot?: string;
  comments?: boolean;
  compact?: boolean | "auto";
  minified?: boolean;
  retainLines?: boolean;
  auxiliaryCommentBefore?: string;
  auxiliaryCommentAfter?: string;
  highlightCode?: boolean;
  moduleIds?: boolean;
  moduleId?: string;
  moduleRoot?: string;
  getModuleId?: (name: string) => string | null | undefined;
  shouldPrintComment?: (text: string) => boolean;
  wrapPluginVisitorMethod?: (key: string, phase: "enter" | "exit", handler: (path: any) => void) => Function;
  passPerPreset?: boolean;
}

/** The options of a call. */
export interface Options extends Config {
  filename?: string;
  filenameRelative?: string;
  cwd?: string;
  root?: string;
  rootMode?: "root" | "upward" | "upward-optional";
  configFile?: string | boolean;
  babelrc?: boolean;
  babelrcRoots?: boolean | Pattern | Pattern[];
  envName?: string;
  caller?: Caller;
  code?: boolean;
  ast?: boolean;
  cloneInputAst?: boolean;
  /** For `loadPartialConfig`: gives a config for a file that is ignored, too. */
  showIgnoredFiles?: boolean;
}

export interface SourceMap {
  version: 3;
  file: string | undefined;
  names: string[];
  sourceRoot: string | undefined;
  sources: string[];
  sourcesContent: string[];
  mappings: string;
}

export interface Result {
  code: string | null;
  map: SourceMap | null;
  ast: AstFile | null;
  sourceType: "module" | "script";
  metadata: Record<string, any>;
  externalDependencies: Set<string>;
  /** Those of the call. */
  options: Options;
}

export interface PartialConfig {
  /** Give the same result as those of the call, and read no config file. */
  options: Omit<Options, "plugins" | "presets"> & { plugins: ConfigItem[]; presets: ConfigItem[] };
  config: string | undefined;
  babelrc: string | undefined;
  babelignore: string | undefined;
  /** All the config files that bear on the file. */
  files: Set<string>;
  fileHandling: "transpile" | "ignored";
  hasFilesystemConfig(): boolean;
}

/** A function that is asynchronous if its last argument is a callback. */
interface WithCallback<Arguments extends unknown[], Settings, T> {
  (...args: [...Arguments, options?: Settings]): T;
  (...args: [...Arguments, callback: (error: Error | null, result?: T) => void]): void;
  (...args: [...Arguments, options: Settings | undefined, callback: (error: Error | null, result?: T) => void]): void;
}

export type AstFile = import("@babel/types").File;

/** Where the name of an item is resolved from, and as what. */
export interface ItemPlace {
  dirname?: string;
  type?: "plugin" | "preset";
}

/** That of the Babel whose API this is. */
export const version: string;
export const DEFAULT_EXTENSIONS: readonly string[];
export * as types from "@babel/types";
export const template: typeof import("@babel/template").default;
export const traverse: typeof import("@babel/traverse").default;
export const tokTypes: typeof import("@babel/parser").tokTypes;

/** `BABEL_ENV`, `NODE_ENV`, or else `fallback`, which is `"development"` unless it is given. */
export function getEnv(fallback?: string): string;

/** The file that the name of a plugin or preset stands for. */
export function resolvePlugin(name: string, dirname?: string): string;
export function resolvePreset(name: string, dirname?: string): string;

/** A script with the helpers that `@babel/plugin-external-helpers` refers to. */
export function buildExternalHelpers(names?: string[] | null, format?: "global" | "module" | "umd" | "var"): string;

/** What plugins get as `file`, for a tree of one's own. */
export const File: new (options: object, source: { code: string; ast: object; inputMap?: unknown }) => BabelFile;

/** `init` is `loadOptionsSync`. */
export const OptionManager: new () => { init(options: Options): Options | null };

/** Refuses a plugin for Babel 5. */
export function Plugin(name: string): never;

/** Compiles a source. Gives `null` if the configuration ignores the file. */
export function transformSync(code: string, options?: Options): Result | null;
export function transformAsync(code: string, options?: Options): Promise<Result | null>;
export const transform: WithCallback<[code: string], Options, Result | null>;

/** Compiles the file at a path. */
export function transformFileSync(filename: string, options?: Options): Result | null;
export function transformFileAsync(filename: string, options?: Options): Promise<Result | null>;
export const transformFile: WithCallback<[filename: string], Options, Result | null>;

/** Compiles a `File` or a `Program`. */
export function transformFromAstSync(ast: { type: string }, code: string | undefined, options?: Options): Result | null;
export function transformFromAstAsync(
  ast: { type: string },
  code: string | undefined,
  options?: Options,
): Promise<Result | null>;
export const transformFromAst: WithCallback<[ast: { type: string }, code: string | undefined], Options, Result | null>;

/** Parses a source with the syntax that the configuration allows. */
export function parseSync(code: string, options?: Options): AstFile | null;
export function parseAsync(code: string, options?: Options): Promise<AstFile | null>;
export const parse: WithCallback<[code: string], Options, AstFile | null>;

/** Merges the config files and the options. No preset or plugin is called. */
export function loadPartialConfigSync(options?: Options): PartialConfig | null;
export function loadPartialConfigAsync(options?: Options): Promise<PartialConfig | null>;
export const loadPartialConfig: WithCallback<[], Options, PartialConfig | null>;

/** The options once all presets have been called, and replaced by their plugins. */
export function loadOptionsSync(options?: Options): Options | null;
export function loadOptionsAsync(options?: Options): Promise<Options | null>;
export const loadOptions: WithCallback<[], Options, Options | null>;

/** Finds a preset or plugin. */
export function createConfigItemSync(entry: Item, options?: ItemPlace): ConfigItem;
export function createConfigItemAsync(entry: Item, options?: ItemPlace): Promise<ConfigItem>;
export const createConfigItem: WithCallback<[entry: Item], ItemPlace, ConfigItem>;

export interface BabelFile {
  ast: import("@babel/types").File;
  opts: Options;
  code: string;
  hub: import("@babel/traverse").Hub;
  path: import("@babel/traverse").NodePath<import("@babel/types").Program>;
  scope: import("@babel/traverse").Scope;
  inputMap: object | null;
  metadata: Record<string, any>;
}

/** A plugin's `this`, which is new for each file. */
export interface PluginPass {
  file: BabelFile;
  key: string;
  opts: object;
  cwd: string;
  filename: string | undefined;
  get(key: unknown): any;
  set(key: unknown, value: unknown): void;
  [field: string]: unknown;
}

// Where shinar is installed as @babel/core, TypeScript takes these in place of @types/babel__core, so they have its names.
export type { NodePath, Visitor } from "@babel/traverse";
export type { Node } from "@babel/types";
export type { ParserOptions } from "@babel/parser";
export type { GeneratorOptions } from "@babel/generator";
export type {
  Api as ConfigAPI,
  AstFile as ParseResult,
  Caller as TransformCaller,
  Item as PluginItem,
  ItemTarget as PluginTarget,
  Options as TransformOptions,
  Pattern as MatchPattern,
  Result as BabelFileResult,
};
export type PluginObj<State = PluginPass> = Plugin<State>;
export type PluginOptions = object | undefined | false;
export type BabelFileMetadata = Result["metadata"];
export type ConfigFunction = (api: Api) => Config;
