/** A path, which matches itself and all below it, or a RegExp, which sees the absolute path. */
export type Pattern = string | RegExp;

/** A preset or plugin: its name, with options if it has any. `false` turns it off. */
export type Item = string | [name: string, options?: object | false, instance?: string];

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
  sourceFileName?: string;
  sourceRoot?: string;
  comments?: boolean;
  compact?: boolean | "auto";
  minified?: boolean;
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
  caller?: { name: string; [feature: string]: unknown };
  code?: boolean;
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
  ast: null;
  sourceType: "module" | "script";
  metadata: object;
  externalDependencies: Set<string>;
  /** Those of the call. */
  options: Options;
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
