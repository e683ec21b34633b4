// Builds the command and the addon, and puts them where js/ looks for them. `--debug` picks the dev profile.
"use strict";
const fs = require("node:fs");
const { ROOT, PROFILE, build } = require("./cargo.js");

// npm runs `prepare` to pack the package or to install it from git, and also when it installs a checkout's own dependencies.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
const isInCheckout = project && fs.realpathSync(project) === fs.realpathSync(ROOT);
if (process.argv.includes("--prepare") && isInCheckout && command !== "pack" && command !== "publish") process.exit();

if (process.argv.includes("--debug")) build(["--profile", "dev"]);
// A function that has changed since the profile was taken is compiled as if there were none.
else build(["--release"], [`-Cprofile-use=${PROFILE}`, "-Cllvm-args=-no-pgo-warn-mismatch"]);
