// A whole Jest process with each transformer, and an empty cache.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { SHINAR, presetsFor, root, timeNode, write } = require("./project.js");

const TESTS = {
  "libraries/rxjs.test.ts": `import { map, of } from "../src/rxjs/index";
    test("maps", () => { const seen: number[] = []; of(1, 2).pipe(map((n) => n * 2)).subscribe((n) => seen.push(n)); expect(seen).toEqual([2, 4]); });`,
  "libraries/effect.test.ts": `import { Effect } from "../src/effect/index";
    test("runs", () => expect(Effect.runSync(Effect.succeed(1))).toBe(1));`,
  "libraries/three.test.ts": `import { Vector3 } from "../src/three/Three.WebGPU.js";
    test("measures", () => expect(new Vector3(3, 4, 0).length()).toBe(5));`,
  "small/sum.test.ts": `import { sum } from "./sum"; jest.mock("node:os"); test("adds", () => expect(sum(1, 2)).toBe(3));`,
  "small/sum.ts": "export const sum = (a: number, b: number): number => a + b;",
};

/** @param {"libraries" | "small"} folder */
function contestants(folder) {
  write("babel.config.json", { presets: presetsFor({ node: "current" }) });
  for (const [name, code] of Object.entries(TESTS)) write(name, code);
  const cacheDirectory = path.join(root, ".cache");
  /** @param {unknown} transformer */
  const run = (transformer) => () => {
    fs.rmSync(cacheDirectory, { recursive: true, force: true });
    const config = {
      roots: [folder],
      cacheDirectory,
      transform: { "\\.[jt]s$": transformer },
      moduleNameMapper: { "^(\\..*)\\.js$": ["$1.js", "$1"] },
    };
    return timeNode("node_modules/jest/bin/jest.js", "--runInBand", "--config", JSON.stringify(config));
  };
  return {
    shinar: run(path.join(SHINAR, "js", "jest.js")),
    "@swc/jest": run(["@swc/jest", { jsc: { target: "es2022" } }]),
    "babel-jest": run("babel-jest"),
  };
}

module.exports = { contestants };
