// The API for `import`. An export of an ES module cannot be a getter, and Babel's packages take longer to load than
// most builds take to compile. So each of those starts as a proxy, which puts the real value in its place on first use.
import api from "./index.js";

export default api;
export const {
  version,
  DEFAULT_EXTENSIONS,
  transform,
  transformSync,
  transformAsync,
  transformFile,
  transformFileSync,
  transformFileAsync,
  transformFromAst,
  transformFromAstSync,
  transformFromAstAsync,
  parse,
  parseSync,
  parseAsync,
  loadPartialConfig,
  loadPartialConfigSync,
  loadPartialConfigAsync,
  loadOptions,
  loadOptionsSync,
  loadOptionsAsync,
  createConfigItem,
  createConfigItemSync,
  createConfigItemAsync,
  resolvePlugin,
  resolvePreset,
  buildExternalHelpers,
  getEnv,
  OptionManager,
  Plugin,
} = api;

export let types = untilUsed({}, () => (types = api.types));
export let tokTypes = untilUsed({}, () => (tokTypes = api.tokTypes));
export let template = untilUsed(callable(), () => (template = api.template));
export let traverse = untilUsed(callable(), () => (traverse = api.traverse));
export let File = untilUsed(callable(), () => (File = api.File));

/** A bound function can be called and constructed, and has no property that a proxy would have to report. */
function callable() {
  return function () {}.bind(undefined);
}

/**
 * @param {object} blank
 * @param {() => any} load
 * @returns {any}
 */
function untilUsed(blank, load) {
  return new Proxy(blank, {
    get: (_, key) => load()[key],
    set: (_, key, value) => Reflect.set(load(), key, value),
    has: (_, key) => key in load(),
    ownKeys: () => Reflect.ownKeys(load()),
    getOwnPropertyDescriptor(_, key) {
      const property = Reflect.getOwnPropertyDescriptor(load(), key);
      return property && { ...property, configurable: true };
    },
    apply: (_, self, args) => Reflect.apply(load(), self, args),
    construct: (_, args, target) => Reflect.construct(load(), args, target),
  });
}
