// Times the integrations beside those of Babel and SWC: `node bench/toolchain/run.js [ROW…]`. See docs/integrations.md.
// The variable ROUNDS limits how often each tool runs.
"use strict";
const { milliseconds, race } = require("../measure.js");
const cache = require("./cache.js");
const jest = require("./jest.js");
const start = require("./start.js");
const webpack = require("./webpack.js");
const whole = require("./whole-projects.js");

/** @import { Contestants } from "../measure.js" */

const ROUNDS = Number(process.env.ROUNDS ?? 30);
const BUDGET_MS = 45_000;

/** @type {Record<string, [title: string, prepare: () => Contestants | Promise<Contestants>]>} */
const ROWS = {
  library: ["A library build: @sanity/ui, with styled-components", () => whole.library("ui")],
  "library-large": ["A library build: effect, with annotate-pure-calls and maps", () => whole.library("effect")],
  "webpack-plugin": ["webpack: @sanity/ui, with styled-components", whole.webpack],
  "jest-plugin": ["Jest, cold: zod's tests, with module-resolver", () => whole.jest(false)],
  "jest-coverage": ["The same with coverage", () => whole.jest(true)],
  webpack: ["webpack, for Chrome 90", () => webpack.contestants("chrome 90", false)],
  "webpack-es5": ["webpack, for ES5, with source maps", () => webpack.contestants("ie 11", "source-map")],
  jest: ["Jest, cold, three test files that load the libraries", () => jest.contestants("libraries")],
  "jest-small": ["Jest, cold, one small test", () => jest.contestants("small")],
  register: ["Running one small file", start.hooks],
  command: ["The command, on one small file", start.command],
  cache: ["The cache, for Chrome 90", () => cache.contestants("chrome 90", [])],
  "cache-es5": ["The cache, for ES5", () => cache.contestants("ie 11", [])],
  "cache-plugin": [
    "The cache, with a plugin that visits every identifier",
    () => cache.contestants("chrome 90", [{ visitor: { Identifier() {} } }]),
  ],
};

async function main() {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
  const unknown = names.find((name) => !(name in ROWS));
  if (unknown) throw new Error(`There is no row "${unknown}". There are: ${Object.keys(ROWS).join(", ")}.`);
  for (const [title, prepare] of names.map((name) => ROWS[name])) {
    const byTool = await race(await prepare(), ROUNDS, BUDGET_MS);
    const costs = Object.entries(byTool);
    console.log(`\n${title}`);
    for (const [tool, ms] of costs)
      console.log(`  ${tool.padEnd(22)}${milliseconds(ms).padStart(12)}  ${(ms / costs[0][1]).toFixed(2)}x`);
    const { shinar, floor, babel } = byTool;
    if (floor && babel)
      console.log(
        `  Above the floor, shinar takes ${((shinar - floor) / (babel - floor)).toFixed(2)} of Babel's time.`,
      );
  }
}

main();
