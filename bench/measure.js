// Times contestants in turns, so that the machine's noise falls on all alike.
"use strict";

/** A contestant that has taken this long in all sits out the remaining rounds. */
const BUDGET_MS = 15_000;

/** @typedef {Record<string, () => number>} Contestants Each does its work once, and gives the milliseconds it took. */

/** @param {() => unknown} work */
function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * The median time of each.
 * @param {Contestants} contestants
 * @param {number} rounds
 * @returns {Record<string, number>}
 */
function race(contestants, rounds) {
  const entries = Object.entries(contestants).map(([name, run]) => ({ name, run, times: /** @type {number[]} */ ([]) }));
  for (let round = 0; round < rounds; round++) {
    for (const { run, times } of round % 2 ? entries.toReversed() : entries) {
      if (times.reduce((sum, ms) => sum + ms, 0) > BUDGET_MS) continue;
      // Nobody pays for another's garbage.
      globalThis.gc?.();
      times.push(run());
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, times.sort((a, b) => a - b)[times.length >> 1]]));
}

/**
 * Prints a row of a Markdown table.
 * @param {string} title
 * @param {string[]} cells
 */
function printRow(title, cells) {
  console.log(`| ${[title.padEnd(44), ...cells.map((cell) => cell.padStart(19))].join(" | ")} |`);
}

/**
 * @param {string} title
 * @param {string[]} columns
 */
function printHead(title, columns) {
  console.log();
  printRow(title, columns);
  printRow("-".repeat(44), columns.map(() => `${"-".repeat(18)}:`));
}

/**
 * Prints each tool's figure, and each peer's cost as a multiple of shinar's.
 * @param {string} title
 * @param {string[]} tools
 * @param {Record<string, number>} costs
 * @param {(cost: number) => string} format
 */
function printCosts(title, tools, costs, format) {
  const ratio = (/** @type {string} */ tool) => (tool !== "shinar" && costs.shinar ? ` (${(costs[tool] / costs.shinar).toFixed(2)}x)` : "");
  printRow(title, tools.map((tool) => (tool in costs ? format(costs[tool]) + ratio(tool) : "")));
}

module.exports = { time, race, printHead, printCosts };
