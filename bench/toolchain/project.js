// The project that the tools work on: the sources of rxjs, effect and three, in a temporary folder.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { time } = require("../measure.js");

const PACKAGES = path.join(__dirname, "node_modules");
const SHINAR = path.join(__dirname, "..", "..");
const LIBRARIES = ["rxjs", "effect", "three"];

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "shinar-bench-")));
process.on("exit", () => fs.rmSync(root, { recursive: true }));
fs.symlinkSync(PACKAGES, path.join(root, "node_modules"), "junction");

/**
 * @param {string} name
 * @param {string | object} content
 */
function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.writeFileSync(path.join(root, name), typeof content === "string" ? content : JSON.stringify(content));
}

const modules = LIBRARIES.flatMap((library) => {
  const folder = path.join(PACKAGES, library, "src");
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.d)\.[jt]s$/.test(name) && !/Rx\.global/.test(name));
  return names
    .sort()
    .map((name) => ({
      name: `${library}/${name.replaceAll("\\", "/")}`,
      code: fs.readFileSync(path.join(folder, name), "utf8"),
    }));
});
write("package.json", {});
for (const { name, code } of modules) write(`src/${name}`, code);

/** @param {unknown} targets */
const presetsFor = (targets) => [
  ["@babel/preset-env", { targets }],
  ["@babel/preset-typescript", { allowDeclareFields: true }],
];

/**
 * Times a process in the project, which has to succeed.
 * @param {string} program
 * @param {string[]} args
 */
function timeProcess(program, args) {
  return time(() => {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
    if (status !== 0) throw new Error(`${args.join(" ")} has failed:\n${stdout}${stderr}`);
  });
}

/** @param {string[]} args */
const timeNode = (...args) => timeProcess(process.execPath, args);

module.exports = { SHINAR, modules, presetsFor, root, timeNode, timeProcess, write };
