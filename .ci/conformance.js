// Runs the conformance suites, which are kept outside this repository, and checks that exactly the cases in
// expected-failures fail. Arguments choose suites by name.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const ROOT = path.join(__dirname, "..");
const RUNNER = path.join(ROOT, "../shared/conformance/run.mjs");

/** @typedef {{ suite: string, filter?: string, withPlugin?: boolean }} Run `filter` is a pattern of ids. */
/** @typedef {{ id: string, error: string }} Failure */

const SUITES = [
  ...["parse", "print", "strip", "lower", "test262", "reports", "stress", "config", "plugins", "plugins-wide"],
  ...["vue-template", "vue-sfc", "field"],
];
/** @type {Run[]} */
const RUNS = [
  ...SUITES.map((suite) => ({ suite })),
  // A plugin that changes nothing sends each case through the plugin host.
  ...["print", "strip", "lower", "reports", "field"].map((suite) => ({ suite, withPlugin: true })),
  { suite: "test262", filter: "^babel/", withPlugin: true },
];

const EXPECTED = fs
  .readFileSync(path.join(__dirname, "expected-failures"), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"));

/**
 * @param {Run} run
 * @returns {Failure[]}
 */
function failuresOf({ suite, filter = "", withPlugin }) {
  const file = path.join(os.tmpdir(), `shinar-failures-${process.pid}.jsonl`);
  const options = ["--filter", filter, "--min", "0", "--show", "0", "--failures", file];
  if (withPlugin) options.push("--with-plugin");
  execFileSync(process.execPath, [RUNNER, suite, ...options], { cwd: ROOT, stdio: ["ignore", "inherit", "inherit"] });
  const lines = fs.readFileSync(file, "utf8").split("\n").filter(Boolean);
  fs.rmSync(file);
  return lines.map((line) => JSON.parse(line));
}

/**
 * The cases of scale compare times, which a busy machine upsets. One counts as failed only if it fails three times.
 * @param {Run} run
 * @param {Failure} failure
 */
function passesOnRetry(run, { id }) {
  const passesAlone = () => failuresOf({ ...run, filter: `^${id.replace(/\W/g, "\\$&")}$` }).length === 0;
  return run.suite === "stress" && id.startsWith("scale/") && (passesAlone() || passesAlone());
}

/** @param {Run} run */
function surprisesOf(run) {
  const name = run.withPlugin ? `${run.suite} --with-plugin` : run.suite;
  console.log(`==> ${name}`);
  const expected = new Set(
    EXPECTED.filter((line) => line.startsWith(`${run.suite} `))
      .map((line) => line.slice(run.suite.length + 1))
      .filter((id) => RegExp(run.filter ?? "").test(id)),
  );
  const failures = failuresOf(run);
  return [
    ...failures
      .filter((failure) => !expected.has(failure.id) && !passesOnRetry(run, failure))
      .map(({ id, error }) => `${name}: ${id} fails.\n${error}`),
    ...[...expected]
      .filter((id) => !failures.some((failure) => failure.id === id))
      .map((id) => `${name}: ${id} no longer fails. Remove it from .ci/expected-failures.`),
  ];
}

const chosen = process.argv.slice(2);
for (const name of chosen) if (!SUITES.includes(name)) throw new Error(`There is no suite named ${name}.`);
const surprises = RUNS.filter(({ suite }) => chosen.length === 0 || chosen.includes(suite)).flatMap(surprisesOf);
for (const surprise of surprises) console.error(`\n${surprise}`);
if (surprises.length > 0) process.exitCode = 1;
