//! Where config files are, and what they hold.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use shinar_parser::{Options, SourceType};

use crate::Result;
use crate::encoding::script_meaning;
use crate::error::fail;
use crate::pattern::{Pattern, absolute};
use crate::reads::Reads;

const PROJECT_WIDE: &[&str] = &[
    "babel.config.js",
    "babel.config.cjs",
    "babel.config.mjs",
    "babel.config.json",
    "babel.config.cts",
    "babel.config.ts",
    "babel.config.mts",
];
const FILE_RELATIVE: &[&str] =
    &[".babelrc", ".babelrc.js", ".babelrc.cjs", ".babelrc.mjs", ".babelrc.json", ".babelrc.cts", "package.json"];

/// A config file and its options, which are `{ "$code": text }` if it is code.
pub(crate) type Found = (PathBuf, Value);

/// The `babel.config.*` of a folder.
pub(crate) fn project_wide(folder: &Path, reads: &mut Reads) -> Result<Option<Found>> {
    only_one(PROJECT_WIDE, folder, reads)
}

/// The folders from `folder` up to that of its package, which are those where a `.babelrc` counts.
pub(crate) fn package_folders<'a>(folder: &'a Path, reads: &mut Reads) -> Result<Vec<&'a Path>> {
    let mut folders = Vec::new();
    for folder in folder.ancestors().take_while(|folder| !folder.ends_with("node_modules")) {
        folders.push(folder);
        if reads.text(&folder.join("package.json"))?.is_some() {
            break;
        }
    }
    Ok(folders)
}

/// The nearest `.babelrc*` or `package.json#babel`.
pub(crate) fn file_relative(folders: &[&Path], reads: &mut Reads) -> Result<Option<Found>> {
    folders.iter().find_map(|folder| only_one(FILE_RELATIVE, folder, reads).transpose()).transpose()
}

/// The nearest `.babelignore`, and its patterns.
pub(crate) fn ignore_file(folders: &[&Path], reads: &mut Reads) -> Result<(Option<PathBuf>, Vec<Pattern>)> {
    for folder in folders {
        let file = folder.join(".babelignore");
        let Some(text) = reads.text(&file)? else { continue };
        let read = |line: &str| match line.starts_with('!') {
            true => fail!("{}: A pattern cannot be negated, as in \"{line}\".", file.display()),
            false => Ok(Pattern::Path(absolute(folder, line))),
        };
        return Ok((Some(file.clone()), meaningful_lines(&text).map(read).collect::<Result<_>>()?));
    }
    Ok((None, Vec::new()))
}

/// Lines without their `#` comments and outer spaces, if anything is left.
pub(crate) fn meaningful_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter_map(|line| line.split('#').next()).map(str::trim).filter(|line| !line.is_empty())
}

fn only_one(names: &[&str], folder: &Path, reads: &mut Reads) -> Result<Option<Found>> {
    let mut found = Vec::new();
    for file in names.iter().map(|name| folder.join(name)) {
        let Some(text) = reads.text(&file)? else { continue };
        if !file.ends_with("package.json") || !parse(&file, &text)?["babel"].is_null() {
            found.push((file, text));
        }
    }
    match &found[..] {
        [] => Ok(None),
        [(file, text)] if file.ends_with("package.json") => {
            Ok(Some((file.clone(), parse(file, text)?["babel"].take())))
        }
        [(file, text)] => Ok(Some((file.clone(), parse(file, text)?))),
        [(one, _), (other, _), ..] => {
            fail!("Multiple configuration files in one folder: {} and {}. Remove one.", one.display(), other.display())
        }
    }
}

/// The file that `extends` or `configFile` names: a path from `folder`, or a file of a package.
pub(crate) fn read_config(name: &str, folder: &Path, reads: &mut Reads) -> Result<Found> {
    let is_path = name.starts_with("./") || name.starts_with("../") || Path::new(name).is_absolute();
    let packages = folder.ancestors().filter(|_| !is_path).map(|folder| folder.join("node_modules"));
    for base in packages.chain([folder.into()]) {
        let path = absolute(&base, name);
        let manifest = read_data(&path.join("package.json"), reads)?.unwrap_or_default();
        let main = absolute(&path, manifest["main"].as_str().unwrap_or("index"));
        for stem in [path, main] {
            for file in [stem.clone(), stem.with_added_extension("js"), stem.with_added_extension("json")] {
                if let Some(options) = read_data(&file, reads)? {
                    return Ok((file, options));
                }
            }
        }
    }
    fail!("Cannot find the config file \"{name}\" from {}.", folder.display())
}

/// The reader of JSON5 recurses on the caller's stack, and has no limit of its own.
const MAX_NESTING: usize = 100;

pub(crate) fn read_data(file: &Path, reads: &mut Reads) -> Result<Option<Value>> {
    reads.text(file)?.map(|text| parse(file, &text)).transpose()
}

/// All that is taken from a file, for [`crate::encoding::decode`].
pub(crate) fn meaning(file: &Path, text: &str) -> Value {
    let text = text.trim_start_matches('\u{FEFF}');
    if is_code(file) {
        let options = Options { source_type: SourceType::Unambiguous, typescript: true, ..Options::default() };
        return script_meaning(text, &options).into();
    }
    match parse(file, text) {
        Ok(manifest) if file.ends_with("package.json") => {
            ["babel", "browserslist", "main", "type"].iter().map(|key| manifest[key].clone()).collect()
        }
        Ok(options) => options,
        Err(_) => meaningful_lines(text).collect(),
    }
}

fn is_code(file: &Path) -> bool {
    matches!(file.extension().and_then(|it| it.to_str()), Some("js" | "cjs" | "mjs" | "ts" | "cts" | "mts"))
}

fn parse(file: &Path, text: &str) -> Result<Value> {
    if is_code(file) {
        return Ok(json!({ "$code": text }));
    }
    let mut depths = text.bytes().scan(0, |depth: &mut usize, byte| {
        *depth = (*depth + usize::from(matches!(byte, b'[' | b'{'))).saturating_sub(matches!(byte, b']' | b'}').into());
        Some(*depth)
    });
    if depths.any(|depth| depth > MAX_NESTING) {
        fail!("{}: The file is nested more deeply than the limit of {MAX_NESTING} levels.", file.display());
    }
    match json5::from_str(text) {
        Ok(value @ Value::Object(_)) => Ok(value),
        Ok(_) => fail!("{}: The file must hold one object, in braces.", file.display()),
        Err(error) => fail!("{}: The file is not valid JSON: {error}.", file.display()),
    }
}
