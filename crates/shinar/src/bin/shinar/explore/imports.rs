//! The files that a saved component takes Sass and types from. No text from the page can read any other.

use std::collections::BTreeSet;
use std::sync::Mutex;

use shinar::vue::template::{Arena, ParseOptions};
use shinar::vue::{ComponentOptions, compile_component, sfc};

/// An error ends a compile before the later imports, so each part that may have some is compiled alone.
pub fn of(saved: &str, filename: &str) -> BTreeSet<String> {
    let arena = Arena::new();
    let file = sfc::parse(&arena, saved, &ParseOptions::default(), false);
    let scripts = [file.script, file.script_setup].into_iter().flatten();
    let mut parts = vec![scripts.map(|block| &saved[block.span.range()]).collect::<String>()];
    for style in &file.styles {
        let (lang, text) = (sfc::setting(style, "lang").unwrap_or("css"), &saved[style.inner.range()]);
        let is_import = |line: &&str| ["@use", "@forward", "@import"].iter().any(|rule| line.starts_with(rule));
        let imports = text.split([';', '\n']).map(str::trim).filter(is_import);
        parts.extend(
            imports
                .chain([text])
                .map(|sass| format!("<template><p /></template><style lang=\"{lang}\">{sass}</style>")),
        );
    }
    let files = Mutex::new(BTreeSet::new());
    let note = |path: &str| files.lock().map(|mut files| files.insert(path.to_owned())).is_ok();
    let options = ComponentOptions { filename, readable: Some(&note), ..ComponentOptions::default() };
    for part in parts {
        _ = compile_component(&part, &options);
    }
    files.into_inner().unwrap_or_default()
}
