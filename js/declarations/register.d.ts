import type { Options } from "../types.js";

/** Compiles the files that are loaded from now on with these options, in place of the last ones. */
declare function register(options?: register.RegisterOptions): void;

declare namespace register {
  /** Stops compiling. */
  function revert(): void;

  interface RegisterOptions extends Options {
    /** By default, those of JavaScript and TypeScript. */
    extensions?: string[];
    /** For configs of `@babel/register`. There is no cache to turn off. */
    cache?: boolean;
  }
}

export = register;
