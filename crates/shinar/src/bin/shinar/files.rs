//! Writing: a file appears whole or not at all, and never in the place of a source.

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shinar::SourceMap;
use shinar::config::{SourceMaps, Value};
use tempfile::TempPath;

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

/// Writes code, and its map where `kind` says. If either cannot be written, both stay as they were.
pub fn write_code(
    path: &Path,
    mut code: String,
    map: Option<Value>,
    kind: SourceMaps,
    permissions: Option<Permissions>,
) -> Result<()> {
    let (map_path, mut map_draft) = (map_path(path), None);
    if let Some(map) = map {
        if kind != SourceMaps::Inline {
            map_draft = Some(Draft::new(&map_path, None, |file| file.write_all(map.to_string().as_bytes()))?);
        }
        let comment = match kind {
            SourceMaps::Separate => {
                SourceMap::link_comment(&map_path.file_name().unwrap_or_default().to_string_lossy())
            }
            _ => SourceMap::inline_comment(&map),
        };
        // CSS has only block comments.
        let is_css = path.extension().is_some_and(|extension| extension == "css");
        code += &if is_css { comment.replacen("//", "/*", 1) + " */" } else { comment };
    }
    code.push('\n');
    write(path, permissions, |file| file.write_all(code.as_bytes()))?;
    map_draft.map_or(Ok(()), Draft::publish)
}

pub fn write(
    path: &Path,
    permissions: Option<Permissions>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    Draft::new(path, permissions, fill)?.publish()
}

/// A new file beside the one that it is to replace. It is removed unless it is published.
struct Draft<'a> {
    path: &'a Path,
    /// With what `path` leads to. A device or a pipe has to stay what it is, and so is written at once.
    file: Option<(TempPath, PathBuf)>,
}

impl<'a> Draft<'a> {
    fn new(
        path: &'a Path,
        permissions: Option<Permissions>,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Self> {
        let write = || {
            let is_link = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
            if is_link && fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
                return fill(&mut File::options().write(true).open(path)?).map(|()| None);
            }
            let target = if is_link { path.canonicalize()? } else { path.into() };
            let folder = target.parent().unwrap_or(&target);
            let create = || tempfile::Builder::new().prefix(".shinar-").make_in(folder, |path| File::create_new(path));
            let mut draft = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
            fill(draft.as_file_mut())?;
            permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
            Ok(Some((draft.into_temp_path(), target)))
        };
        Ok(Self { path, file: write().map_err(failure("write", path))? })
    }

    fn publish(self) -> Result<()> {
        let renamed = self.file.map_or(Ok(()), |(draft, target)| draft.persist(target));
        Ok(renamed.map_err(|error| error.error).map_err(failure("write", self.path))?)
    }
}
