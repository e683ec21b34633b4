// How long it takes to get going: a hook that runs one small file, and the command of the npm package.
"use strict";
const path = require("node:path");
const { commandFile } = require("../../js/platform.js");
const { SHINAR, presetsFor, timeNode, timeProcess, write } = require("./project.js");

function prepare() {
  write("babel.config.json", { presets: presetsFor({ node: "current" }) });
  write(
    "start/main.ts",
    `import { EOL } from "node:os"; const text: string = "Hello" + EOL; process.stdout.write(text);`,
  );
  write("start/plain.js", `process.stdout.write("Hello" + require("node:os").EOL);`);
  write("start/babel.js", `require("@babel/register")({ extensions: [".ts"], cache: false });`);
}

function hooks() {
  prepare();
  return {
    shinar: () => timeNode("-r", path.join(SHINAR, "js", "register.js"), "start/main.ts"),
    "shinar, --import": () =>
      timeNode(
        "--import",
        require("node:url").pathToFileURL(path.join(SHINAR, "js", "register.mjs")).href,
        "start/main.ts",
      ),
    floor: () => timeNode("start/plain.js"),
    "tsx/cjs": () => timeNode("-r", "tsx/cjs", "start/main.ts"),
    "@babel/register": () => timeNode("-r", "./start/babel.js", "start/main.ts"),
  };
}

function command() {
  prepare();
  return {
    shinar: () => timeProcess(commandFile(), ["start/main.ts"]),
    "through the launcher": () => timeNode(path.join(SHINAR, "bin", "shinar"), "start/main.ts"),
  };
}

module.exports = { command, hooks };
