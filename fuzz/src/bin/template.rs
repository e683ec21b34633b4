//! A Vue template gives code and errors. The length of the text picks the options.
#![no_main]

use shinar::ast::with_deep_stack;
use shinar::vue::template::{self, Arena, AssetUrls, Options, ParseOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    let asset_urls = AssetUrls::default();
    let component = Options { asset_urls: Some(&asset_urls), source_map: true, ..Options::for_component() };
    let options = match text.len() % 4 {
        0 => Options::default(),
        1 => Options { ssr: true, scope_id: Some("data-v-a"), ..component },
        2 => Options { inline: true, is_ts: true, production_build: true, ..component },
        _ => component,
    };
    with_deep_stack(|| {
        let arena = Arena::new();
        let syntax = ParseOptions { expressions: options.prefix_identifiers, ..ParseOptions::default() };
        let root = template::parse(&arena, text, &syntax);
        template::ast_json(text, root.children);
        template::compile(&arena, text, root.children, &options);
    });
});
