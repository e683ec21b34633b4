// Switches a copy of an install from Babel to the packed package, as a user would.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

/** Copies an install in no time. npm replaces a package's files, and never writes into them. */
function linkTree(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if ([".bin", ".cache", ".package-lock.json"].includes(entry.name)) continue;
    if (entry.isDirectory()) linkTree(source, target);
    else fs.linkSync(source, target);
  }
}

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--ignore-scripts"], { cwd, stdio: "pipe", shell: process.platform === "win32" });

/** Takes a folder that `installed` has made, and gives another, which goes when this process does. */
function switched(original) {
  const root = fs.mkdtempSync(`${original}-`);
  process.on("exit", () => fs.rmSync(root, { recursive: true }));
  const read = (name) => JSON.parse(fs.readFileSync(path.join(original, name)));
  const write = (name, value) => fs.writeFileSync(path.join(root, name), JSON.stringify(value));
  linkTree(path.join(original, "node_modules"), path.join(root, "node_modules"));
  // npm holds on to a nested copy that is locked, as docs/switching.md says. Angular has one.
  const lock = read("package-lock.json");
  for (const place in lock.packages) if (place.includes("/node_modules/@babel/core")) delete lock.packages[place];
  write("package-lock.json", lock);
  npm(path.join(__dirname, "../.."), "pack", "--pack-destination", root);
  const archive = fs.readdirSync(root).find((name) => name.endsWith(".tgz"));
  const overrides = { "@babel/core": `file:${path.join(root, archive)}` };
  write("package.json", { dependencies: { ...read("package.json").dependencies, ...overrides }, overrides });
  npm(root, "install", "--no-audit", "--no-fund", "--legacy-peer-deps");
  return root;
}

module.exports = { switched };
