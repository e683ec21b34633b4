import { buildExternalHelpers } from "@babel/core";
import { babel, getBabelOutputPlugin } from "@rollup/plugin-babel";
import { rollup } from "rollup";
import { MODERN, isEs5, report, run, write } from "./kit.mjs";

write({ "main.js": `import "./other.js"; ${MODERN}`, "other.js": "log(new (class Other {})().constructor.name);" });
const presets = ["@babel/preset-env"];
const results = {};
for (const [babelHelpers, plugins] of Object.entries({
  bundled: [],
  inline: [],
  runtime: [["@babel/plugin-transform-runtime", { version: "7.29.0" }]],
  external: ["@babel/plugin-external-helpers"],
  output: undefined,
})) {
  const plugin = plugins ? babel({ babelHelpers, presets, plugins }) : getBabelOutputPlugin({ presets });
  const bundle = await rollup({ input: "main.js", external: /@babel\/runtime/, plugins: [plugin] });
  const [{ code }] = (await bundle.generate({ format: "cjs" })).output;
  results[babelHelpers] = {
    logged: run(babelHelpers === "external" ? buildExternalHelpers(null, "var") + code : code),
    isEs5: isEs5(code),
    copies: code.match(/function _classCallCheck/g)?.length ?? 0,
  };
}
report(results);
