#![no_main]

shinar_fuzz::source_target!([["@babel/preset-typescript", { "allExtensions": true, "allowDeclareFields": true }]]);
