#![no_main]

shinar_fuzz::source_target!([["@babel/preset-flow", { "all": true }], "@babel/preset-react"]);
