// What the random programs can use. The text of both functions is run in the programs' own realm.
"use strict";

/** Makes nearly any operation work on any value, so that a program seldom stops early. */
function prepareRealm() {
  const defaults = {
    // The text of a function, and the tag of a generator, are not kept by compiling.
    [Symbol.toPrimitive]: () => 7,
    [Symbol.iterator]: () => [-1, undefined, -2].values(),
    run(...values) {
      return globalThis.currentLog(-3, this, ...values);
    },
    walk() {
      return [this.run()];
    },
    task() {
      return this.run();
    },
  };
  for (const key of Reflect.ownKeys(defaults))
    Object.defineProperty(Object.prototype, key, { value: defaults[key], writable: true });
  // A program that has been shrunk may assign to a name that it no longer declares.
  for (const name of Object.getOwnPropertyNames(globalThis))
    Object.defineProperty(globalThis, name, { value: globalThis[name], writable: false });
  Object.defineProperty(globalThis, "currentLog", { writable: true });
}

function makeHost() {
  const MAX_LINES = 250;
  const [lines, tasks, turns] = [[], [], []];
  let ticks = 1000;

  function show(value, depth = 0) {
    if (typeof value === "function") return `function/${value.length}`;
    if (typeof value === "string") return JSON.stringify(value.slice(0, 80));
    if (Object(value) !== value) return Object.is(value, -0) ? "-0" : String(value);
    if (value === globalThis) return "global";
    // A program that has been shrunk may use a name that it no longer declares. It then counts as too long.
    if (value instanceof ReferenceError && value.message.endsWith("is not defined")) lines.length += MAX_LINES;
    if (value instanceof Error) return value.name;
    if (depth > 1) return "…";
    const field = (key, found = Object.getOwnPropertyDescriptor(value, key)) =>
      "value" in found ? show(found.value, depth + 1) : "accessor";
    const fields = Object.keys(value)
      .slice(0, 20)
      .map((key) => `${key}:${field(key)}`)
      .join();
    return Array.isArray(value) ? `[${fields}/${value.length}]` : `{${fields}}`;
  }

  /** Gives its first argument. Every loop and every recursion calls it, so that it can end them. */
  function log(...values) {
    if (lines.push(values.map((value) => show(value)).join(" ")) > MAX_LINES) throw new RangeError();
    return values[0];
  }

  /** Another value each time, so that a variable which two iterations share shows. */
  const tick = () => ++ticks;

  /** An object that tells when it is read and written. */
  const watched = (id) => ({
    id,
    x: tick(),
    get y() {
      log("get", this);
      return undefined;
    },
    set y(value) {
      log("set", this, value);
    },
  });

  function plain(...values) {
    return log("plain", this, ...values);
  }

  /** How a generator is resumed, which `plan` varies. */
  const resume = (generator, plan, step) =>
    generator[step === plan % 4 ? ["throw", "return"][(plan >> 2) % 2] : "next"](-10 - step);

  const globals = {
    log,
    tick,
    z: 0,
    o: watched(0),
    l: [1, undefined, 3],
    f: plain,
    watched: (id) => watched(log(id)),
    asObject: (value) => (typeof value === "object" && value !== globalThis ? value : watched(-4)),
    asFunction: (value) => (typeof value === "function" ? value : plain),
    /** `null`, `undefined` or the value. No variable ever holds `null`. */
    maybe: (id, value) => [null, undefined, value, value][log(id) % 4],
    /** True twice, and then false. */
    more: (id) => (turns[log(id)] = (turns[id] ?? 0) + 1) % 3 !== 0,
    fail(id) {
      throw log(id);
    },
    /** An iterable that tells of each step. */
    steps: (id, left = id % 4) => ({
      [Symbol.iterator]: () => ({
        next: () => ({ done: log(left--, id) <= 0, value: left ? tick() : undefined }),
        return: () => ({ value: log("closed", id) }),
      }),
    }),
    later: (task) => tasks.push(task),
    drive(plan, generator) {
      for (let step = 0; step < 6; step++) if (log(resume(generator, plan, step + 1)).done) break;
    },
    async drain(plan, generator) {
      for (let step = 0; step < 6; step++) if (log(await resume(generator, plan, step + 1)).done) break;
    },
    tag(strings, ...values) {
      return log("tag", this, strings, strings.raw, ...values);
    },
    matches(pattern) {
      for (const text of ["aAb\n1", "K\u212Ak\u017F s", "a😀😁é\ud83db", "-\u2028α_", "bab😀a"]) {
        const found = pattern.exec(text);
        log(found?.index, found?.slice(), found?.groups?.name, text.replace(pattern, "<$<name>>"));
      }
    },
    Base: class {
      constructor(...values) {
        this.made = log(values.length, ...values);
      }
      get y() {
        return log("base", this);
      }
      set y(value) {
        log("base", this, value);
      }
    },
  };

  /** The module that programs import. */
  const other = {
    default: "default",
    count: 0,
    plain,
    increment: () => (other.count++, host.onChange?.(), other.count),
  };
  Object.defineProperty(other, "__esModule", { value: true });

  const host = {
    globals,
    other,
    /** Tasks run one after another, because compiled code may take more turns of the queue of promises. */
    async finish(run, exports = {}) {
      globalThis.currentLog = log;
      const logExports = () =>
        Object.keys(exports)
          .sort()
          .forEach((name) => log(name, exports[name]));
      try {
        await run();
        for (let task = () => {}; task; task = tasks.shift()) {
          await (async () => log(await task()))().catch(log);
          logExports();
        }
      } catch (error) {
        lines.push(`threw ${show(error)}`);
      }
      return lines.length > MAX_LINES ? undefined : lines;
    },
  };
  return host;
}

module.exports = { prepareRealm, makeHost };
