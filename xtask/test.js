// Runs the tests in tests/. `--quick` leaves out the files named *.slow.test.js, which need the network, a browser
// or a long time. Any other argument keeps only the files whose path contains it.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { parseArgs } = require("node:util");

const TESTS = path.join(__dirname, "../tests");

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const files = fs
  .readdirSync(TESTS, { recursive: true, encoding: "utf8" })
  .map((file) => `tests/${file.replaceAll(path.sep, "/")}`)
  .filter((file) => file.endsWith(".test.js") && !(values.quick && file.endsWith(".slow.test.js")))
  .filter((file) => positionals.length === 0 || positionals.some((part) => file.includes(part)));

if (files.length === 0) throw new Error(`No test file matches ${positionals.join(" or ")}.`);
// The slow tests start bundlers and browsers that use several cores each, so only the quick ones get a process per core.
const flags = values.quick ? [`--test-concurrency=${os.availableParallelism()}`] : [];
const { status } = spawnSync(process.execPath, ["--test", ...flags, ...files], {
  cwd: path.dirname(TESTS),
  env: { ...process.env, SHINAR_QUICK_TESTS: values.quick ? "1" : undefined },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
