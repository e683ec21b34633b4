// A whole webpack process, with each loader, and with none on sources that have been compiled beforehand.
"use strict";
const path = require("node:path");
const { transformSync } = require("../../js");
const { SHINAR, modules, presetsFor, root, timeNode, write } = require("./project.js");

const entry = { name: "main.js", code: modules.map(({ name }) => `import "./${name}";`).join("\n") };

/**
 * @param {string} targets
 * @param {string | false} devtool
 */
function contestants(targets, devtool) {
  const presets = /** @type {any} */ (presetsFor(targets));
  write("babel.config.json", { presets, compact: false });
  write(`src/${entry.name}`, entry.code);
  for (const { name, code } of [entry, ...modules]) {
    const options = {
      filename: name,
      presets,
      configFile: false,
      babelrc: false,
      caller: { name: "bench", supportsStaticESM: true, supportsDynamicImport: true },
    };
    write(`compiled/${name}`, transformSync(code, options)?.code ?? "");
  }
  /** @type {(name: string, folder: string, use?: object) => () => number} */
  const build = (name, folder, use) => {
    write(
      `${name}.js`,
      `require("webpack")({
      mode: "development", devtool: ${JSON.stringify(devtool)}, entry: "./${folder}/main.js", output: { path: ${JSON.stringify(path.join(root, "dist"))} },
      resolve: { extensions: [".ts", ".js"], extensionAlias: { ".js": [".js", ".ts"] } }, externals: /^[^.]/,
      module: { rules: [{ test: /\\.[jt]s$/, type: "javascript/auto", use: ${JSON.stringify(use ?? [])} }] },
    }, (error, stats) => {
      if (error || stats.hasErrors()) throw error ?? new Error(stats.toString("errors-only"));
      if (stats.compilation.modules.size < ${modules.length}) throw new Error("Modules are missing.");
    });`,
    );
    return () => timeNode(`${name}.js`);
  };
  return {
    shinar: build("shinar", "src", { loader: path.join(SHINAR, "js", "loader.js") }),
    floor: build("floor", "compiled"),
    "swc-loader": build("swc", "src", { loader: "swc-loader", options: { env: { targets } } }),
    "babel-loader": build("babel", "src", { loader: "babel-loader" }),
  };
}

module.exports = { contestants };
