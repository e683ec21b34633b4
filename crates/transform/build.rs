//! Lists the files of `helpers/`, so that adding a helper is adding a file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=helpers");
    let mut names = Vec::new();
    for entry in fs::read_dir("helpers")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".js").map(str::to_owned));
    }
    names.sort();
    let entry =
        |name| format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/helpers/{name}.js\"))),\n");
    let table = format!("&[\n{}]", names.iter().map(entry).collect::<String>());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("helpers.rs"), table)
}
