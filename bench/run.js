// Runs the benchmarks, and prints tables. See docs/benchmarks.md.
"use strict";
const os = require("node:os");
const { parseArgs } = require("node:util");
const { measureSize, measureRunTime } = require("./output.js");
const { measureSpeed, SPEED_ROWS } = require("./speed.js");
const { COMPILERS } = require("./tools.js");
const { measureVue } = require("./vue.js");

/**
 * @typedef {object} Settings
 * @property {string[]} tools
 * @property {(row: string) => boolean} wants
 * @property {number} rounds
 * @property {string} profile The folder of target/ that has the command.
 */

const { values } = parseArgs({
  options: {
    rows: { type: "string" },
    peers: { type: "string" },
    rounds: { type: "string", default: "9" },
    debug: { type: "boolean", default: false },
  },
});

/**
 * @param {string | undefined} list
 * @param {string[]} known
 */
function choose(list, known) {
  const chosen = list?.split(",").filter(Boolean) ?? known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no "${unknown}". Choose from ${known.join(", ")}.`);
  return chosen;
}

const rows = choose(values.rows, [...SPEED_ROWS, "vue", "size", "run"]);
/** @type {Settings} */
const settings = {
  tools: [...new Set(["shinar", ...choose(values.peers, Object.keys(COMPILERS))])],
  wants: (row) => rows.includes(row),
  rounds: Number(values.rounds),
  profile: values.debug ? "debug" : "release",
};

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}.`);
console.log(`Medians of up to ${settings.rounds} rounds. In brackets: a peer's time or size, divided by shinar's.`);
measureSpeed(settings);
if (settings.wants("vue")) measureVue(settings);
if (settings.wants("size")) measureSize(settings);
if (settings.wants("run")) measureRunTime(settings);
