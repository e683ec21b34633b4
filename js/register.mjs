// `node --import shinar/register`: compiles what `import` loads too.
import Module from "node:module";
import { MessageChannel } from "node:worker_threads";
import { ImportHooks } from "./toolchain/import-hooks.js";
import { Ledger } from "./toolchain/ledger.js";
import { hookRequire, unhookRequire } from "./toolchain/require-hook.js";
import { Compiler } from "./toolchain/runnable.js";

/** @import { RegisterOptions } from "./declarations/register.js" */

/** Node has it from 22.15 on. */
const registerHooks = Reflect.get(Module, "registerHooks");
const channel = registerHooks ? undefined : new MessageChannel();
const ledger = new Ledger(channel?.port1);
/** The port that is yet to be handed to the thread of Node's hooks. */
let port = channel?.port2;
/** @type {{ deregister(): void } | undefined} */
let registered;

/** @param {RegisterOptions} [options] */
export default function register(options = {}) {
  const compiler = new Compiler(options);
  if (registerHooks) hookInThisThread(new ImportHooks(compiler, ledger));
  else hookInOwnThread(options);
  hookRequire(compiler, ledger);
}

export function revert() {
  unhookRequire();
  if (registerHooks) registered?.deregister();
  else hookInOwnThread({ extensions: [] });
}

/** @param {ImportHooks} hooks */
function hookInThisThread(hooks) {
  // These hooks are also called for `require`, which has its own.
  const isImport = (/** @type {any} */ context) => ![...(context.conditions ?? [])].includes("require");
  registered?.deregister();
  registered = registerHooks({
    /** @type {(specifier: string, context: any, next: Function) => unknown} */
    resolve: (specifier, context, next) =>
      isImport(context)
        ? hooks.noteEntry(next(hooks.complete(specifier, context.parentURL), context), context.parentURL)
        : next(specifier, context),
    /** @type {(url: string, context: any, next: Function) => unknown} */
    load: (url, context, next) => (isImport(context) && hooks.load(url)) || next(url, context),
  });
}

/** @param {RegisterOptions} options */
function hookInOwnThread(options) {
  try {
    structuredClone(options);
  } catch (cause) {
    throw new TypeError(
      "Before Node 22.15, the options for `import` go to another thread, so they cannot hold functions. Put those in babel.config.js.",
      { cause },
    );
  }
  const [data, transferList] = [{ options, port }, port ? [port] : []];
  Module.register("./toolchain/import-thread.mjs", { parentURL: import.meta.url, data, transferList });
  port = undefined;
}

register.revert = revert;
register();
