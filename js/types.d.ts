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
  parserOpts?: object;
  generatorOpts?: object;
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

/** A node of Babel's AST. */
export interface AstNode {
  type: string;
  start: number;
  end: number;
  [field: string]: unknown;
}

export interface AstFile extends AstNode {
  type: "File";
  program: AstNode;
  comments: AstNode[];
}

/** Where the name of an item is resolved from, and as what. */
export interface ItemPlace {
  dirname?: string;
  type?: "plugin" | "preset";
}

/** That of the Babel whose API this is. */
export const version: string;
export const DEFAULT_EXTENSIONS: readonly string[];
export const types: typeof import("@babel/types");
export const template: typeof import("@babel/template").default;
export const traverse: typeof import("@babel/traverse").default;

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

/** The options of the partial config, once all its presets and plugins have been called without fault. */
export function loadOptionsSync(options?: Options): Options | null;
export function loadOptionsAsync(options?: Options): Promise<Options | null>;
export const loadOptions: WithCallback<[], Options, Options | null>;

/** Finds a preset or plugin. */
export function createConfigItemSync(entry: Item, options?: ItemPlace): ConfigItem;
export function createConfigItemAsync(entry: Item, options?: ItemPlace): Promise<ConfigItem>;
export const createConfigItem: WithCallback<[entry: Item], ItemPlace, ConfigItem>;
