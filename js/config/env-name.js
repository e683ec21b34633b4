// The name of the environment, for a call that has no option `envName`.
"use strict";

const getEnv = (fallback = "development") => process.env.BABEL_ENV || process.env.NODE_ENV || fallback;

module.exports = { getEnv };
