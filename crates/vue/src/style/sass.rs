//! Sass, by `grass`.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use grass_compiler::{ErrorKind, Fs, InputSyntax, Options, StdFs};

use super::order::keep_order;
use super::recursion::{limit, mark_indented, unmarked_line};
use super::{StyleError, StyleOptions};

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
        let prepare = |text: &str, is_indented| if is_indented { mark_indented(text) } else { keep_order(text) };
        if path == self.entry {
            return Ok(prepare(self.source, self.is_indented).into());
        }
        self.read.borrow_mut().push(path.into());
        let text = std::fs::read_to_string(path)?;
        let syntax = path.extension().filter(|&extension| extension != "css");
        Ok(syntax.map(|syntax| prepare(&text, syntax == "sass")).unwrap_or(text).into())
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
    let (message, loc) = match limit(|logger| grass_compiler::from_path(files.entry, &settings.logger(logger))) {
        Ok(Ok(css)) => return Ok((css, files.read.take())),
        Ok(Err(error)) => match (error.to_string(), error.kind()) {
            (_, ErrorKind::ParseError { message, loc, .. }) => (message, loc),
            (message, _) => return Err(StyleError { message, offset: None }),
        },
        Err(loc) => ("A mixin or function calls itself without end.".into(), loc),
    };
    let line = unmarked_line(&loc);
    if loc.file.name() != options.filename {
        let message = format!("{message} ({}:{}:{})", loc.file.name(), line + 1, loc.begin.column + 1);
        return Err(StyleError { message, offset: None });
    }
    let mut lines = source.split_inclusive('\n');
    let line_start: usize = lines.by_ref().take(line).map(str::len).sum();
    let line = lines.next().unwrap_or_default().trim_end();
    let column: usize = line.chars().take(loc.begin.column).map(char::len_utf8).sum();
    Err(StyleError { message, offset: Some((line_start + column) as u32) })
}
