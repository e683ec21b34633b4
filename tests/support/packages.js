// Packages from npm that tests compare with. Each set is installed once, under target/.
"use strict";
const { execFileSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

const BABEL = {
  "@babel/core": "7.29.21",
  "@babel/generator": "7.29.21",
  "@babel/preset-env": "7.29.20",
  "@babel/preset-flow": "7.29.17",
  "@babel/preset-react": "7.29.17",
  "@babel/preset-typescript": "7.29.17",
};

/** Gives the folder that has these packages, and a `require` from there. */
function installed(dependencies) {
  const manifest = JSON.stringify({ private: true, dependencies });
  const parent = path.join(__dirname, "../../target/packages");
  const root = path.join(parent, createHash("sha256").update(manifest).digest("hex").slice(0, 12));
  if (!fs.existsSync(root)) {
    fs.mkdirSync(parent, { recursive: true });
    // Test files run side by side, so the folder appears whole or not at all.
    const draft = fs.mkdtempSync(`${root}-`);
    fs.writeFileSync(path.join(draft, "package.json"), manifest);
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--legacy-peer-deps"];
    execFileSync("npm", ["install", ...flags], { cwd: draft, shell: process.platform === "win32" });
    if (fs.existsSync(root)) fs.rmSync(draft, { recursive: true });
    else fs.renameSync(draft, root);
  }
  return { root, require: createRequire(path.join(root, "package.json")) };
}

module.exports = { BABEL, installed };
