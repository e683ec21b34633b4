// A binding with all the methods of Babel's. Its uses are counted when a plugin first asks about them, since that takes a
// crawl of the whole program.
"use strict";

/** @import { Site, Variable } from "./crawl.js" */
/** @import { Scope } from "./scopes.js" */

/** @type {any} */
const BabelBinding = require(/** @type {string} */ ("@babel/traverse/lib/scope/binding.js")).default;

class Binding {
  /**
   * @param {Variable} variable
   * @param {Scope} scope
   */
  constructor(variable, scope) {
    this.identifier = variable.identifier;
    this.scope = scope;
    this.path = scope.path._tree.pathAt(variable.place);
    this.kind = variable.kind;
    this.hasDeoptedValue = false;
    this.hasValue = false;
    this.value = null;
    this._declared = variable.identifier;
    /** One that has not been counted would only keep its crawl alive. */
    this._variable = variable.isCounted ? variable : undefined;
    this._home = scope;
    /** A binding of Babel's, which has the fields that tell of uses. @type {any} */
    this._usage = undefined;
    /** The references that have no paths yet. @type {Site[] | undefined} */
    this._uses = undefined;
  }

  /** @param {any} path */
  reference(path) {
    const isInType = /^TS(?:TypeReference|QualifiedName|TypeQuery|ExpressionWithType)/.test(path?.parent?.type);
    if (this.kind === "module" && !isInType) this.path._tree.scopes.referencedImports.add(this.identifier.name);
    BabelBinding.prototype.reference.call(this, path);
  }

  _counted() {
    if (this._usage) return this._usage;
    const tree = this.path._tree;
    const variable = this._variable ?? tree.scopes.findCounted(this._declared, this._home);
    // The crawl of a new scope may have come here first.
    if (this._usage) return this._usage;
    const usage = new BabelBinding({ path: this.path, kind: this.kind });
    this._usage = usage;
    this._uses = variable?.uses;
    // If a transform has replaced the declaration meanwhile, the uses are unknown, and there may be some.
    usage.references = variable?.uses.length ?? 1;
    usage.referenced = usage.references > 0;
    for (const write of variable?.writes ?? []) usage.reassign(tree.pathAt(write));
    return usage;
  }
}

/** The fields that tell of uses. */
const USAGE = ["constant", "constantViolations", "referenced", "references", "referencePaths"].map((name) => ({
  name,
  descriptor: {
    enumerable: true,
    configurable: true,
    /** @this {Binding} */
    get() {
      const usage = this._counted();
      if (name === "referencePaths" && this._uses) {
        usage.referencePaths = this._uses.map((place) => this._home.path._tree.pathAt(place));
        this._uses = undefined;
      }
      return usage[name];
    },
    /** @type {(this: Binding, value: unknown) => void} */
    set(value) {
      this._counted()[name] = value;
      if (name === "referencePaths") this._uses = undefined;
    },
  },
}));
Object.setPrototypeOf(Binding.prototype, BabelBinding.prototype);

/**
 * @param {Variable} variable
 * @param {Scope} scope
 * @param {Binding} [earlier] A binding that plugins may hold, which is renewed in place.
 */
function bindingFor(variable, scope, earlier) {
  const binding = new Binding(variable, scope);
  if (earlier) return Object.assign(earlier, binding);
  // The getters are the binding's own properties, so that a copy such as `{ ...binding }` has their values.
  for (const { name, descriptor } of USAGE) Object.defineProperty(binding, name, descriptor);
  return binding;
}

module.exports = { Binding, bindingFor };
