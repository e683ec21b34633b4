//! Writing: a file appears whole or not at all, and never in the place of a source.

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shinar::SourceMap;
use shinar::config::{SourceMaps, Value};

use crate::Result;
use crate::inputs::Input;

pub fn failure<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> String + 'a {
    move |error| format!("Cannot {verb} {}: {error}.", path.display())
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("Cannot write the output: {error}.").into())
        }
        _ => Ok(()),
    }
}

pub fn map_path(code: &Path) -> PathBuf {
    code.with_added_extension("map")
}

/// Refuses outputs of which one is an input, by whatever link or spelling.
pub fn protect<'a>(
    inputs: impl ParallelIterator<Item = &'a Input>,
    outputs: impl ParallelIterator<Item = PathBuf>,
) -> Result<()> {
    let existing: HashMap<_, _> = outputs.filter_map(|output| Some((output.canonicalize().ok()?, output))).collect();
    if existing.is_empty() {
        return Ok(());
    }
    let clash = |input: &'a Input| Some((input, existing.get(&input.path.canonicalize().ok()?)?));
    match inputs.filter(|input| !input.is_stdin).find_map_first(clash) {
        Some((input, _)) => {
            Err(format!("The output would overwrite the source {input}. Choose another place for it.").into())
        }
        None => Ok(()),
    }
}

/// Writes code, and its map where `kind` says.
pub fn write_code(
    path: &Path,
    mut code: String,
    map: Option<Value>,
    kind: SourceMaps,
    permissions: Option<Permissions>,
) -> Result<()> {
    if let Some(map) = map {
        let map_path = map_path(path);
        if kind != SourceMaps::Inline {
            write(&map_path, None, |file| file.write_all(map.to_string().as_bytes()))?;
        }
        code += &match kind {
            SourceMaps::Separate => {
                SourceMap::link_comment(&map_path.file_name().unwrap_or_default().to_string_lossy())
            }
            _ => SourceMap::inline_comment(&map),
        };
    }
    code.push('\n');
    write(path, permissions, |file| file.write_all(code.as_bytes()))
}

/// Fills a new file beside `path`, and then gives it that name.
pub fn write(
    path: &Path,
    permissions: Option<Permissions>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    let write = || {
        let is_link = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
        if is_link && fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            // A device or a pipe has to stay what it is.
            return fill(&mut File::options().write(true).open(path)?);
        }
        let path = if is_link { path.canonicalize()? } else { path.into() };
        let folder = path.parent().unwrap_or(&path);
        let create = || tempfile::Builder::new().prefix(".shinar-").make_in(folder, |path| File::create_new(path));
        let mut draft = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
        fill(draft.as_file_mut())?;
        permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    Ok(write().map_err(failure("write", path))?)
}
