// The sources that are measured: real code, from the pinned packages.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** @typedef {{ filename: string, code: string }} File */

const PACKAGES = path.join(__dirname, "node_modules");

/**
 * @param {string} name below node_modules
 * @returns {File}
 */
function file(name) {
  const filename = path.join(PACKAGES, name);
  return { filename, code: fs.readFileSync(filename, "utf8") };
}

/**
 * @param {string} name below node_modules
 * @param {string} extension
 */
function folder(name, extension) {
  const names = fs.readdirSync(path.join(PACKAGES, name), { recursive: true, encoding: "utf8" }).sort();
  return names.filter((it) => it.endsWith(extension) && !it.endsWith(".d.ts")).map((it) => file(path.join(name, it)));
}

const rxjs = () => folder("rxjs/src", ".ts");
const effect = () => folder("effect/src", ".ts");
const spectrum = () => folder("@react-spectrum/s2/src", ".tsx");
const three = () => folder("three/src", ".js");
const typescript = () => [file("typescript/lib/typescript.js")];

/** Every file has work for babel-plugin-styled-components, so that none can skip the plugin host. */
const styled = () =>
  spectrum().map((it) => ({ ...it, code: `${it.code}\nimport styled from "styled-components";\nexport const StyledBox = styled.div\`color: red;\`;\n` }));

/** Many calls on 200 bytes each, where the cost of the call itself shows. */
const tiny = () =>
  Array.from({ length: 2000 }, (_, index) => ({
    filename: path.join(__dirname, `total${index}.ts`),
    code: `import type { Item } from "./item";

export function total${index}(items: readonly Item[], tax = 0): number {
  return items.reduce((sum, item) => sum + item.price * item.count, 0) * (1 + tax);
}
`,
  }));

module.exports = { PACKAGES, rxjs, effect, spectrum, styled, three, typescript, tiny };
