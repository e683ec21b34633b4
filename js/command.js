// Starts the native command, where `install.js` has not put that in the place of `bin/shinar`.
"use strict";
const { spawn } = require("node:child_process");
const { commandFile, notBuilt } = require("./platform.js");

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/** @param {any} error */
function fail(error) {
  console.error(`error: ${error.message}${error.cause ? ` (${error.cause.message})` : ""}`);
  process.exit(1);
}

try {
  const env = { ...process.env, SHINAR_WORKER: require.resolve("./worker.js") };
  const command = spawn(commandFile(), process.argv.slice(2), { stdio: "inherit", argv0: "shinar", env });
  for (const signal of SIGNALS) process.on(signal, () => command.kill(signal));
  command.on("error", (error) => fail(notBuilt(error)));
  command.on("exit", (status, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    process.exitCode = status ?? 1;
  });
} catch (error) {
  fail(error);
}
