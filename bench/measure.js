// Times contestants in turns, so that the machine's noise falls on all alike.
"use strict";

/** A contestant that has taken this long in all sits out the remaining rounds. */
const BUDGET_MS = 15_000;

/** @typedef {Record<string, () => number | Promise<number>>} Contestants Each does its work once, and gives its cost. */
/**
 * @typedef {object} Race
 * @property {Contestants} contestants
 * @property {(cost: number) => string} format
 * @property {string} [size]
 * @property {number} [rounds] For work so long that the budget would give the slower tool fewer tries: each gets this many.
 */
/**
 * @typedef {object} Settings
 * @property {string[]} tools
 * @property {import("./corpus.js").Corpus} corpus
 * @property {number} rounds
 * @property {string} profile The folder of target/ that has the command.
 */
/** @typedef {[name: string, title: string, prepare: (settings: Settings) => Race | Promise<Race>]} Row */

/** @param {() => unknown} work */
function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {() => Promise<unknown>} work */
async function timeAsync(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {number} ms */
const milliseconds = (ms) => `${ms.toFixed(1)} ms`;

/**
 * The least cost of each, as noise only ever adds.
 * @param {Contestants} contestants
 * @param {number} rounds
 * @param {number} [budget]
 * @returns {Promise<Record<string, number>>}
 */
async function race(contestants, rounds, budget = BUDGET_MS) {
  const entries = Object.entries(contestants).map(([name, run]) => ({ name, run, least: Infinity, spent: 0 }));
  for (let round = 0; round < rounds; round++) {
    for (const entry of round % 2 ? entries.toReversed() : entries) {
      if (entry.spent > budget) continue;
      // Nobody pays for another's garbage.
      globalThis.gc?.();
      entry.spent += await timeAsync(async () => (entry.least = Math.min(entry.least, await entry.run())));
    }
  }
  return Object.fromEntries(entries.map(({ name, least }) => [name, least]));
}

module.exports = { milliseconds, race, time, timeAsync };
