//! Sass, by `grass`.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use grass_compiler::{ErrorKind, Fs, InputSyntax, Options, StdFs};

use super::order::keep_order;
use super::{StyleError, StyleOptions, recursion};

const ENDLESS: &str = "A mixin or function calls itself without end.";

/// The disk, with the style in place of its file, so that imports are relative to that. It notes what is read.
#[derive(Debug)]
struct Files<'a> {
    entry: &'a Path,
    source: &'a str,
    is_indented: bool,
    readable: Option<&'a [PathBuf]>,
    read: RefCell<Vec<PathBuf>>,
}

impl Fs for Files<'_> {
    fn is_dir(&self, path: &Path) -> bool {
        StdFs.is_dir(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.readable.is_none_or(|files| files.iter().any(|file| file == path)) && StdFs.is_file(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.entry {
            return Ok(if self.is_indented { self.source.into() } else { keep_order(self.source).into() });
        }
        self.read.borrow_mut().push(path.into());
        let text = std::fs::read_to_string(path)?;
        Ok(if path.extension().is_some_and(|extension| extension == "scss") { keep_order(&text) } else { text }.into())
    }
}

/// Gives the CSS, and the other files that it was made from.
pub fn compile(source: &str, is_indented: bool, options: &StyleOptions) -> Result<(String, Vec<PathBuf>), StyleError> {
    let files = Files {
        entry: Path::new(options.filename),
        source,
        is_indented,
        readable: options.readable,
        read: RefCell::default(),
    };
    let syntax = if is_indented { InputSyntax::Sass } else { InputSyntax::Scss };
    let settings = Options::default().fs(&files).input_syntax(syntax).load_paths(options.load_paths);
    let (message, loc) = match recursion::limit(|logger| {
        grass_compiler::from_path(files.entry, &settings.logger(logger))
    }) {
        Ok(Ok(css)) => return Ok((css, files.read.take())),
        Ok(Err(error)) => match (error.to_string(), error.kind()) {
            (_, ErrorKind::ParseError { message, loc, .. }) if loc.file.name() == options.filename => (message, loc),
            (message, _) => return Err(StyleError { message, offset: None }),
        },
        Err(loc) if loc.file.name() == options.filename => (ENDLESS.into(), loc),
        Err(loc) => {
            return Err(StyleError {
                message: format!("{ENDLESS} ({}:{})", loc.file.name(), loc.begin.line + 1),
                offset: None,
            });
        }
    };
    let mut lines = source.split_inclusive('\n');
    let line_start: usize = lines.by_ref().take(loc.begin.line).map(str::len).sum();
    let line = lines.next().unwrap_or_default().trim_end();
    let column: usize = line.chars().take(loc.begin.column).map(char::len_utf8).sum();
    Err(StyleError { message, offset: Some((line_start + column) as u32) })
}
