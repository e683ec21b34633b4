// The hooks for `import` in a Node that lacks `module.registerHooks`, and so runs them on a thread of their own.
import { ImportHooks } from "./import-hooks.js";
import { Ledger } from "./ledger.js";
import { Compiler } from "./runnable.js";

/** @import { MessagePort } from "node:worker_threads" */
/** @import { RegisterOptions } from "../declarations/register.js" */

/** @type {Ledger} */
let ledger;
/** @type {ImportHooks} */
let hooks;

/** @param {{ options: RegisterOptions, port?: MessagePort }} data The port comes with the first call only. */
export function initialize({ options, port }) {
  ledger ??= new Ledger(port);
  hooks = new ImportHooks(new Compiler(options), ledger);
}

/** @type {import("node:module").ResolveHook} */
export async function resolve(specifier, context, next) {
  return hooks.noteEntry(await next(hooks.complete(specifier, context.parentURL), context), context.parentURL);
}

/** @type {import("node:module").LoadHook} */
export function load(url, context, next) {
  return hooks.load(url) ?? next(url, context);
}
