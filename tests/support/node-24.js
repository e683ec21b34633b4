// Babel 8 and Metro need a newer Node than shinar does. Under an older one, Node 24 is installed into target/.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { installed } = require("./packages.js");

const isNode24 = parseInt(process.versions.node) >= 24;

/** The path of a Node of version 24 or later. It comes from conda-forge, or from npm on a Linux without micromamba. */
function node24() {
  if (isNode24) return process.execPath;
  const prefix = path.join(__dirname, "../../target/node-24");
  const node = path.join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (fs.existsSync(node)) return node;

  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", "nodejs=24"];
  const { error, status, stderr } = spawnSync("micromamba", args, { encoding: "utf8" });
  if (error?.code === "ENOENT") {
    assert.equal(process.platform, "linux", "This test needs Node 24, or micromamba to install that.");
    const name = `node-linux-${process.arch}`;
    return path.join(installed({ [name]: "24.23.0" }).root, "node_modules", name, "bin/node");
  }
  assert.equal(status, 0, stderr);
  return node;
}

/** Runs a test file on Node 24, as one test. */
function runOnNode24(file) {
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { status, stdout, stderr } = spawnSync(node24(), [file], { encoding: "utf8", env });
  assert.equal(status, 0, stdout + stderr);
}

module.exports = { isNode24, node24, runOnNode24 };
