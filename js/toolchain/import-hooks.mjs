// The hooks of `shinar/register` for `import`. Node runs them on a thread of their own.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { packageAround } from "./packages.js";
import { Compiler } from "./runnable.js";

let compiler = new Compiler({});

/** @param {import("../declarations/register.js").RegisterOptions} options */
export function initialize(options) {
  compiler = new Compiler(options);
}

/** @param {string | undefined} url */
function ownFile(url) {
  const file = url?.startsWith("file:") && fileURLToPath(url);
  return file && compiler.takes(file) ? file : undefined;
}

/**
 * Code that is written for a compiler leaves extensions out, or names the output.
 * @type {import("node:module").ResolveHook}
 */
export async function resolve(specifier, context, next) {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!/^\.\.?(\/|$)/.test(specifier) || !ownFile(context.parentURL)) throw error;
    const sources = [specifier.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"), specifier.replace(/\.js$/, ".tsx")];
    const completed = [specifier, `${specifier.replace(/\/$/, "")}/index`].flatMap((stem) =>
      compiler.extensions.map((extension) => stem + extension),
    );
    const found = [...sources, ...completed].find((name) =>
      fs.statSync(new URL(name, context.parentURL), { throwIfNoEntry: false })?.isFile(),
    );
    if (!found) throw error;
    return next(found, context);
  }
}

/** @type {import("node:module").LoadHook} */
export function load(url, context, next) {
  const file = ownFile(url);
  if (!file) return next(url, context);
  const format = formatOf(file);
  const output =
    format === "commonjs"
      ? { isModule: false, code: "" }
      : compiler.compile(fs.readFileSync(file, "utf8"), file, format);
  if (!output) return next(url, context);
  // With no source, Node hands CommonJS to `require`, which has a hook of its own.
  return output.isModule
    ? { format: "module", source: output.code, shortCircuit: true }
    : { format: "commonjs", shortCircuit: true };
}

/**
 * By Node's rules: the extension, then the package's `type`, and then the syntax.
 * @param {string} file
 */
function formatOf(file) {
  const mark = /\.([cm])[jt]s$/.exec(file)?.[1];
  if (mark) return mark === "m" ? "module" : "commonjs";
  const folder = packageAround(path.dirname(file));
  const type = folder && JSON.parse(new TextDecoder().decode(fs.readFileSync(path.join(folder, "package.json")))).type;
  return type === "module" ? "module" : type === "commonjs" ? "commonjs" : "either";
}
