/**
 * Applies the standard decorators of a class whose methods are defined and whose fields are not.
 *
 * A member is `[decorators, flags, key, has, get, set]`. Its flags are an index into `kinds`, plus 8 if it is static.
 * Only a private member has the last three, which are functions of the object: `has` tests for it, and `get` and `set`
 * reach the storage of a field or accessor. A private method, getter or setter has the function itself for `get`.
 *
 * The result has an entry for each member: its decorated `value`, `get` and `set`; `init`, which makes the first
 * value of a field; and `finish`, which runs what was given to `addInitializer`. It also has `decorateClass`, which
 * is to be called next, and the initializers of `methods`, of `staticMethods` and, in `finish`, of the class.
 * @param {any} Class
 * @param {any[][]} members
 */
function _applyDecorators(Class, members) {
  var kinds = ["field", "accessor", "method", "getter", "setter"];
  var slots = ["", "", "value", "get", "set"];
  /** @type {any} */
  var symbols = typeof Symbol === "function" && Symbol;
  var metadataKey = symbols ? symbols.metadata || symbols.for("Symbol.metadata") : "Symbol.metadata";
  var metadata = Object.create(_getPrototypeOf(Class)[metadataKey] || null);
  /** The kinds that are decorated under each key, for instances and for the class. */
  var taken = [Object.create(null), Object.create(null)];

  /**
   * @param {any} value
   * @param {string} what
   */
  function callable(value, what) {
    if (typeof value !== "function") throw new TypeError(what + " must be a function");
    return value;
  }

  /** A function that calls those of its `list` on an object. */
  function initializers() {
    /** @type {Function[]} */
    var list = [];
    /** @param {object} receiver */
    function run(receiver) {
      for (var i = 0; i < list.length; i++) list[i].call(receiver);
    }
    run.list = list;
    return run;
  }

  /**
   * @param {unknown} decorator
   * @param {unknown} value
   * @param {any} context
   * @param {{ list: Function[] }} added
   */
  function call(decorator, value, context, added) {
    var isFinished = false;
    context.metadata = metadata;
    /** @param {unknown} initializer */
    context.addInitializer = function (initializer) {
      if (isFinished) throw new TypeError("addInitializer cannot be called once the decorator has returned");
      added.list.push(callable(initializer, "An initializer"));
    };
    var replacement = callable(decorator, "A decorator")(value, context);
    isFinished = true;
    return replacement;
  }

  /** @param {any[]} member */
  function decorate(member) {
    var kind = member[1] & 7;
    var isStatic = member[1] > 7;
    var key = typeof member[2] === "number" ? "" + member[2] : member[2];
    var has = member[3];
    var slot = slots[kind];
    var home = isStatic ? Class : Class.prototype;
    var added = kind < 2 ? initializers() : isStatic ? result.staticMethods : result.methods;
    /** @type {Function[]} */
    var inits = [];
    /** @type {any} */
    var entry = has || !kind ? {} : Object.getOwnPropertyDescriptor(home, key);
    if (has && kind > 1) entry[slot] = _setFunctionName(member[4], key, kind > 2 ? slot : "");
    if (has && kind < 2) {
      entry.get = function () {
        return member[4](this);
      };
      /** @param {unknown} value */
      entry.set = function (value) {
        member[5](this, value);
      };
      _setFunctionName(entry.get, key, "get");
      _setFunctionName(entry.set, key, "set");
    } else if (!has && kind) {
      // Only the last member with a key is still there, but a getter and a setter can share one.
      var other = taken[+isStatic][key];
      if (other && other + kind !== 7) throw new TypeError("Cannot decorate two members named " + String(key));
      taken[+isStatic][key] = other ? 7 : kind;
      // A class that is compiled to functions has not named all of these.
      (slot ? [slot] : ["get", "set"]).forEach(function (slot) {
        if (entry[slot]) _setFunctionName(entry[slot], key, kind === 2 ? "" : slot);
      });
    }

    /** @param {object} object */
    function checked(object) {
      if (!has(object)) throw new TypeError("The object does not have this private member");
      return object;
    }
    function access() {
      /** @type {Record<string, (object: any, value?: unknown) => unknown>} */
      var access = {};
      access.has = function (object) {
        return has ? has(object) : key in object;
      };
      if (kind !== 4) {
        access.get = function (object) {
          return !has ? object[key] : kind === 2 ? checked(object) && entry.value : entry.get.call(checked(object));
        };
      }
      if (kind < 2 || kind === 4) {
        access.set = function (object, value) {
          if (has) entry.set.call(checked(object), value);
          else object[key] = value;
        };
      }
      return access;
    }

    for (var i = member[0].length; i--; ) {
      var context = { kind: kinds[kind], name: key, static: isStatic, private: !!has, access: access() };
      var value = call(member[0][i], kind === 1 ? { get: entry.get, set: entry.set } : entry[slot], context, added);
      if (value === void 0) continue;
      if (kind === 1) {
        if (typeof value !== "object" || !value) throw new TypeError("An accessor's decorator must return an object");
        var get = value.get;
        var set = value.set;
        var init = value.init;
        if (get !== void 0) entry.get = callable(get, "An accessor's get");
        if (set !== void 0) entry.set = callable(set, "An accessor's set");
        if (init !== void 0) inits.unshift(callable(init, "An accessor's init"));
      } else if (kind) {
        entry[slot] = callable(value, "What a decorator returns");
      } else {
        inits.unshift(callable(value, "What a decorator returns"));
      }
    }
    if (kind && !has) Object.defineProperty(home, key, entry);

    entry.finish = added;
    /**
     * @param {object} receiver
     * @param {unknown} value
     */
    entry.init = function (receiver, value) {
      for (var i = 0; i < inits.length; i++) value = inits[i].call(receiver, value);
      return value;
    };
    return entry;
  }

  /** @type {any} */
  var result = { methods: initializers(), staticMethods: initializers(), finish: initializers() };
  // Fields come last, and in both halves the static members come first.
  [0, 1, 2, 3].forEach(function (turn) {
    members.forEach(function (member, index) {
      if ((member[1] & 7 ? 0 : 2) + (member[1] > 7 ? 0 : 1) === turn) result[index] = decorate(member);
    });
  });
  /**
   * @param {Function[]} decorators
   * @param {string} [name]
   */
  result.decorateClass = function (decorators, name) {
    for (var i = decorators.length; i--; ) {
      var replacement = call(decorators[i], Class, { kind: "class", name: name || "" }, result.finish);
      if (replacement !== void 0) Class = callable(replacement, "What a decorator returns");
    }
    return Object.defineProperty(Class, metadataKey, { configurable: true, enumerable: true, value: metadata });
  };
  return result;
}
