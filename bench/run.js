// Runs the benchmarks, and prints a table. See docs/performance.md.
"use strict";
const fs = require("node:fs");
const os = require("node:os");
const { parseArgs } = require("node:util");
const { chart } = require("./chart.js");
const { CORPORA, keepOnly } = require("./corpus.js");
const { race } = require("./measure.js");
const plugins = require("./plugins.js");

const ROWS = [
  ...require("./api.js"),
  ...plugins.ROWS,
  ...require("./vue.js"),
  ...require("./processes.js"),
  ...require("./metro.js"),
  ...require("./output.js"),
];
const PEERS = ["oxc", "swc", "esbuild", "babel", "yuku", "vize", "vue"];

const { values } = parseArgs({
  options: {
    rows: { type: "string" },
    peers: { type: "string" },
    corpus: { type: "string", default: "reported" },
    package: { type: "string" },
    rounds: { type: "string", default: "9" },
    chart: { type: "string" },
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
  if (unknown) throw new Error(`There is no "${unknown}". Choose from ${[...new Set(known)].join(", ")}.`);
  return chosen;
}

async function main() {
  const wanted = choose(
    values.rows,
    ROWS.map(([name]) => name),
  );
  /** @type {import("./measure.js").Settings} */
  const settings = {
    tools: ["shinar", ...choose(values.peers, PEERS)],
    corpus: /** @type {import("./corpus.js").Corpus} */ (choose(values.corpus, Object.keys(CORPORA))[0]),
    rounds: Number(values.rounds),
    profile: values.debug ? "debug" : "release",
  };
  if (values.package) keepOnly(settings.corpus, values.package);
  console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}.\n`);
  console.log("| Row | Work | shinar | Each peer's cost, divided by shinar's |\n|---|---|--:|---|");
  /** @type {import("./chart.js").Results} */
  const results = {};
  for (const [name, title, prepare] of ROWS.filter(([name]) => wanted.includes(name))) {
    const { contestants, size, format, rounds } = await prepare(settings);
    const chosen = Object.entries(contestants).filter(([tool]) => settings.tools.includes(tool));
    const { shinar, ...peers } = await race(Object.fromEntries(chosen), rounds ?? settings.rounds, rounds && Infinity);
    const ratios = Object.entries(peers)
      .map(([tool, cost]) => ({ tool, ratio: cost / shinar }))
      .sort((a, b) => a.ratio - b.ratio);
    const cells = ratios.map(({ tool, ratio }) => `${tool} ${ratio.toFixed(ratio < 10 ? 2 : 0)}`);
    console.log(`| \`${name}\` | ${title}${size ? ` (${size})` : ""} | ${format(shinar)} | ${cells.join(", ")} |`);
    results[name] = { title, ratios };
  }
  const mean = plugins.meanWithPlugins(results);
  if (mean) console.log(`\nWith a plugin, the geometric mean is ${mean.toFixed(1)} times Babel's speed.`);
  if (values.chart) fs.writeFileSync(values.chart, chart(results));
  // That also ends the commands that are watching.
  process.exit();
}

main();
