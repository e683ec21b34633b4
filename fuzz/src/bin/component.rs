//! A `.vue` file gives a module or an error. The length of the text picks the options.
#![no_main]

use libfuzzer_sys::Corpus;
use shinar::ast::with_deep_stack;
use shinar::vue::{ComponentOptions, compile_component};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let text = &*String::from_utf8_lossy(bytes);
    // Sass is a library's work, and a language in which a loop can be endless.
    if text.contains("scss") || text.contains("sass") {
        return Corpus::Reject;
    }
    let (is_prod, ssr) = (text.len() & 1 == 1, text.len() & 2 == 2);
    let options = ComponentOptions {
        filename: "/nowhere/A.vue",
        relative_path: "A.vue",
        is_prod,
        ssr,
        source_map: true,
        readable: Some(&[]),
        ..Default::default()
    };
    _ = with_deep_stack(|| compile_component(text, &options));
    Corpus::Keep
});
