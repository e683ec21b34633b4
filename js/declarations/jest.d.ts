import type { Options, SourceMap } from "../types.js";

export interface TransformerOptions extends Options {
  /** Leaves `jest.mock` calls where they are. */
  excludeJestPreset?: boolean;
}

/** What the transformer uses of the options that Jest calls it with. */
export interface JestOptions {
  config: {
    cwd: string;
    rootDir: string;
    cacheDirectory?: string;
    transform?: [pattern: string, module: string, options: unknown][];
  };
  configString: string;
  instrument: boolean;
  supportsDynamicImport?: boolean;
  supportsExportNamespaceFrom?: boolean;
  supportsStaticESM?: boolean;
  supportsTopLevelAwait?: boolean;
}

export interface Output {
  code: string;
  map: SourceMap | null;
}

export interface Transformer {
  canInstrument: true;
  getCacheKey(source: string, filename: string, options: JestOptions): string;
  getCacheKeyAsync(source: string, filename: string, options: JestOptions): Promise<string>;
  process(source: string, filename: string, options: JestOptions): Output;
  processAsync(source: string, filename: string, options: JestOptions): Promise<Output>;
}

export function createTransformer(options?: TransformerOptions): Transformer;
