import { transform } from "@svgr/core";
import { report, require } from "./kit.mjs";

const svg = `<svg xmlns="http://www.w3.org/2000/svg" style="fill: red"><!-- a --><title>Old</title><path stroke-width="2"/></svg>`;
const results = [];
for (const options of [{}, { typescript: true, ref: true, memo: true, titleProp: true }, { native: true }]) {
  const code = await transform(svg, { plugins: ["@svgr/plugin-jsx"], ...options }, { componentName: "Icon" });
  const tree = require("@babel/parser").parse(code, { sourceType: "module", plugins: ["jsx", "typescript"] });
  results.push(require("@babel/generator").default(tree, { compact: true }).code);
}
report(results);
