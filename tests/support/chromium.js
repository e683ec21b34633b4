// The browser of the tests and the benchmarks.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH?.split(path.delimiter)
      .map((folder) => path.join(folder, "chromium"))
      .find(fs.existsSync);
  return require("playwright-core").chromium.launch({ executablePath, args: ["--disable-quic"] });
}

module.exports = { launchChromium };
