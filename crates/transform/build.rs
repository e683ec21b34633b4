//! Writes the two tables that the crate includes.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=helpers");
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out).join("helpers.rs"), helpers()?)?;
    fs::write(Path::new(&out).join("emoji.txt"), emoji())
}

/// Lists the files of `helpers/`, so that adding a helper is adding a file.
fn helpers() -> io::Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir("helpers")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".js").map(str::to_owned));
    }
    names.sort();
    let entry =
        |name| format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/helpers/{name}.js\"))),\n");
    Ok(format!("&[\n{}]", names.iter().map(entry).collect::<String>()))
}

/// Lists every emoji, one to a line. The library's own table has 13,000 pointers, which the system would have to
/// relocate whenever shinar starts.
fn emoji() -> String {
    let toned = emojis::iter().filter_map(emojis::Emoji::skin_tones).flatten();
    emojis::iter().chain(toned).flat_map(|emoji| [emoji.as_str(), "\n"]).collect()
}
