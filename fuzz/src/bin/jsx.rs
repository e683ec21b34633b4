#![no_main]

shinar_fuzz::source_target!([["@babel/preset-react", { "runtime": "automatic", "development": true }]]);
