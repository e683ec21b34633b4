// Builds the command and the addon, and puts them where js/ looks for them. `--debug` picks the dev profile.
"use strict";
const fs = require("node:fs");
const { ROOT, PROFILE, build } = require("./cargo.js");

// npm runs `prepare` to pack the package or to install it from git, and also when it installs a checkout's own dependencies.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
const isInCheckout = project && fs.realpathSync(project) === fs.realpathSync(ROOT);
if (process.argv.includes("--prepare") && isInCheckout && command !== "pack" && command !== "publish") process.exit();

const RELEASE_FLAGS = [
  `-Cprofile-use=${PROFILE}`,
  // A function that has changed since the profile was taken is compiled as if there were none.
  "-Cllvm-args=-no-pgo-warn-mismatch",
  // This orders the blocks of each function by the profile, so that fewer jumps are taken.
  "-Cllvm-args=-enable-ext-tsp-block-placement",
  // LLVM would turn some conditional moves into branches, which source text makes unpredictable.
  "-Cllvm-args=-x86-cmov-converter=false",
];

if (process.argv.includes("--debug")) build(["--profile", "dev"]);
else build(["--release"], RELEASE_FLAGS);
