// runtime: 7.27.0
/**
 * The runtime of compiled generators. `m` makes a function a generator function, and `w` makes a generator that runs
 * a state machine. The machine gets a context: `n` is the next place in it, `p` the present one and `v` the value
 * that was sent or thrown. It returns a value to yield, or the result of one of the context's methods.
 * @returns {{ m: Function, w: Function }}
 */
function _regenerator() {
  /** @type {any} */
  var self = _regenerator;
  if (self.runtime) return self.runtime;

  // How a generator is resumed, or left. 0 is with a value.
  var THROW = 1, RETURN = 2, JUMP = 3;
  var hasSymbol = typeof Symbol === "function";
  var iterator = hasSymbol && Symbol.iterator || "@@iterator";
  var tag = hasSymbol && Symbol.toStringTag || "@@toStringTag";
  var parentOf = Object.getPrototypeOf;
  /** @type {any} */
  var list = [];
  var iterators = list[iterator] && parentOf(parentOf(list[iterator]()));
  if (!iterators || !iterators[iterator]) iterators = hide({}, iterator, /** @this {unknown} */ function () { return this; });
  var generators = Object.create(iterators);
  var functions = hide(Object.create(Function.prototype), "prototype", generators, true);
  function GeneratorFunction() {}
  GeneratorFunction.prototype = hide(hide(functions, "constructor", GeneratorFunction, true), tag, "GeneratorFunction", true);
  hide(hide(generators, "constructor", functions, true), tag, "Generator", true);
  ["next", "throw", "return"].forEach(function (name, how) {
    hide(generators, name, /** @this {any} @param {unknown} value */ function (value) { return resume(this._context, how, value); });
  });

  /** @type {(object: any, key: any, value: unknown, isFixed?: boolean) => any} */
  function hide(object, key, value, isFixed) {
    return Object.defineProperty(object, key, { value: value, configurable: true, writable: !isFixed });
  }

  var contexts = {
    /** Leaves with a return value, or jumps through any `finally`. @type {(this: any, how: number, value: unknown) => unknown} */
    a: function (how, value) {
      this.how = how;
      this.v = value;
      return this;
    },
    /** Ends the `finally` block at `place`. @type {(this: any, place: number) => unknown} */
    f: function (place) {
      for (var i = 0; this.tries[i][2] !== place; ) i++;
      var entry = this.tries[i], how = entry[4];
      entry[4] = 0;
      return how ? this.a(how, entry[5]) : this.a(JUMP, entry[3]);
    },
    /** `yield*`, which goes on at `place`. @type {(this: any, inner: any, place: number) => unknown} */
    d: function (inner, place) {
      this.innerNext = inner.next;
      this.inner = inner;
      this.n = place;
      return this.a(0);
    }
  };

  /**
   * Finds the `catch` or `finally` that a throw, return or jump leads to.
   * `tries` has the inner ones first. An entry has the places of its `try`, `catch`, `finally` and end, and then what the `finally` put off.
   * @type {(context: any, how: number, value: any) => boolean}
   */
  function unwind(context, how, value) {
    for (var at = context.p, i = 0; i < context.tries.length; i++) {
      var entry = context.tries[i];
      if (at < entry[0] || how === JUMP && entry[0] <= value && value < entry[3]) continue;
      var catches = how === THROW && at < entry[1];
      entry[4] = !catches && at < entry[2] && how;
      if (catches || entry[4]) {
        context.n = entry[catches ? 1 : 2];
        context.v = entry[5] = value;
        return true;
      }
    }
    context.n = how === JUMP ? value : -1;
    return how === JUMP;
  }

  /** @type {(context: any, how: number, value: any) => unknown} */
  function resume(context, how, value) {
    if (context.isRunning) throw new TypeError("Generator is already running");
    if (!how && context.n < 0) return { value: void 0, done: true };
    for (context.isRunning = true; ; ) {
      var inner = context.inner, result;
      try {
        if (inner) {
          context.inner = null;
          var method = how ? inner[how === THROW ? "throw" : "return"] : context.innerNext;
          if (how === THROW && method == null) {
            if ((method = inner["return"]) != null) method.call(inner);
            throw new TypeError("The iterator does not provide a 'throw' method");
          }
          if (!how || method != null) {
            result = method.call(inner, value);
            if (Object(result) !== result) throw new TypeError("Iterator result is not an object");
            if (!result.done) {
              context.inner = inner;
              break;
            }
            value = result.value;
            if (how === THROW) how = 0;
          }
        }
        context.v = value;
        if (how && (context.n < 0 || !unwind(context, how, value))) {
          result = how === RETURN && { value: value, done: true };
          break;
        }
        result = context.machine.call(context.self, context);
        if (result !== context) {
          result = { value: result, done: false };
          break;
        }
        how = context.how;
        value = context.v;
      } catch (error) {
        how = THROW;
        value = error;
      }
    }
    context.isRunning = false;
    if (!result) throw value;
    return result;
  }

  return self.runtime = {
    /** @param {any} target */
    m: function (target) {
      if (Object.setPrototypeOf) Object.setPrototypeOf(target, functions);
      else target.__proto__ = functions;
      target.prototype = Object.create(generators);
      return target;
    },
    /** @type {(machine: Function, target: any, self: unknown, tries?: unknown[]) => unknown} */
    w: function (machine, target, self, tries) {
      var prototype = target && target.prototype;
      return hide(Object.create(Object(prototype) === prototype && prototype.next ? prototype : generators), "_context", {
        n: 0, p: -1, v: void 0, how: 0, a: contexts.a, f: contexts.f, d: contexts.d,
        machine: machine, self: self, tries: tries || list, inner: null, innerNext: null, isRunning: false
      });
    }
  };
}
