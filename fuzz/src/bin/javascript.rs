#![no_main]

shinar_fuzz::source_target!([]);
