import { promisify } from "node:util";
import { MODERN, isEs5, read, report, require, run, write } from "./kit.mjs";

write({
  "babel.config.json": { presets: ["@babel/preset-env"], plugins: ["@babel/plugin-transform-runtime"] },
  "src/index.js": MODERN,
});
const results = [];
for (const cache of ["cold", "warm"]) {
  const stats = await promisify(require("webpack"))({
    mode: "none",
    target: ["web", "es5"],
    devtool: "source-map",
    module: { rules: [{ test: /src.index/, loader: "babel-loader", options: { cacheDirectory: "cache" } }] },
  });
  if (stats.hasErrors()) throw new Error(stats.toString());
  const code = read("dist/main.js");
  const isMapped = JSON.parse(read("dist/main.js.map")).sourcesContent.includes(MODERN);
  results.push({ cache, logged: run(code), isEs5: isEs5(code), isMapped });
}
report(results);
