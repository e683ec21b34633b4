// Jest 26 and 27 look for `shinar/jest` without reading the `exports` of the package.
"use strict";
module.exports = require("./js/jest.js");
