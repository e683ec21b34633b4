// Takes the profile that guides the release build. It needs the `llvm-profdata` of Rust's LLVM, which `LLVM_PROFDATA`
// may name. `--check` only warns if the profile no longer applies.
"use strict";
const { execFileSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { PROFILE, ROOT, build } = require("./cargo.js");

const WORK = path.join(ROOT, "target", "instrumented");
const COUNTS = path.join(WORK, "counts");
const ROWS = [
  ...["ts", "ts-maps", "tsx", "tsx-maps", "chrome54", "es5", "es5-ts", "ast", "tiny", "flow", "polyfills", "commonjs"],
  ...["compact", "coverage", "emotion", "elements", "vue", "vue-ssr", "vue-scoped"],
].join();

// A profile knows functions by their symbols, and those of a crate change with its version and its dependencies.
const STAMP = `${PROFILE}.stamp`;
const stamp = () =>
  `${createHash("sha256")
    .update(fs.readFileSync(path.join(ROOT, "Cargo.lock")))
    .digest("hex")}\n`;

if (process.argv.includes("--check")) {
  if (fs.readFileSync(STAMP, "utf8") !== stamp())
    console.warn(
      "warning: Cargo.lock has changed since the profile was taken, so a release build is a few percent slower than it could be. Run `npm run profile` before a release.",
    );
} else {
  build(["--release", "--lib", "--target-dir", WORK], [`-Cprofile-generate=${COUNTS}`]);
  // The build scripts have left counts of their own.
  fs.rmSync(COUNTS, { recursive: true, force: true });
  execFileSync(
    process.execPath,
    ["bench/run.js", "--corpus", "tuned", "--peers", "", "--rounds", "1", "--rows", ROWS],
    { cwd: ROOT, stdio: "inherit" },
  );
  // Code that the benchmarks never reach is left out, so that it is not taken to be cold.
  execFileSync(process.env.LLVM_PROFDATA ?? "llvm-profdata", ["merge", "--sparse", "--output", PROFILE, COUNTS], {
    stdio: "inherit",
  });
  fs.writeFileSync(STAMP, stamp());
}
