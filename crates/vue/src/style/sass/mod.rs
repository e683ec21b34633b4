//! Sass, by `sasso`.

mod guard;
mod imports;

use std::cell::RefCell;
use std::path::{Path, absolute};
use std::rc::Rc;

use imports::Files;
pub use imports::locate_in_package;
use sasso::{Options, Syntax, WarnEvent};

use super::{Sheet, StyleError, StyleOptions, Trail};

/// One run of the compiler.
struct Run {
    outcome: Result<Sheet, sasso::Error>,
    /// What `@warn` and `@debug` said.
    messages: Vec<String>,
    has_marks: bool,
}

pub fn compile(source: &str, options: &StyleOptions) -> Result<Sheet, StyleError> {
    let endless = |file| {
        StyleError::elsewhere(format!("A mixin or function calls itself without end. The last call was in {file}."))
    };
    let mut run = guard::stop_endless_calls(|watch| run_once(source, options, Some(watch))).map_err(endless)?;
    // The guard's marks move the text, so places have to come from a run without them. That run is now known to end.
    if run.has_marks && (options.source_map || run.outcome.is_err()) {
        run = run_once(source, options, None);
    }
    run.messages.iter().for_each(|message| eprintln!("{message}"));
    run.outcome.map_err(|error| place_error(&error, source, options.filename))
}

fn run_once(source: &str, options: &StyleOptions, watch: Option<guard::Watch>) -> Run {
    let syntax = if options.lang == Some("sass") { Syntax::Sass } else { Syntax::Scss };
    let (files, messages) = (Files::new(options, watch.is_some()), Rc::new(RefCell::new(Vec::new())));
    let log = Rc::clone(&messages);
    let listen = move |event: &WarnEvent| match watch {
        Some(watch) if guard::is_mark(event) => watch.check(event.url),
        // Deprecations are about later versions of Dart Sass.
        _ if event.deprecation || event.url.is_empty() => {}
        _ => log.borrow_mut().push(format!("{}: {}", event.url, event.message)),
    };
    let settings = Options::new()
        .with_syntax(syntax)
        .with_url(options.filename)
        .with_importer(&files)
        .with_source_map_include_sources(true)
        .with_warn_handler(Rc::new(listen));
    let text = files.prepare(source.to_owned(), syntax);
    let outcome = if options.source_map {
        sasso::compile_with_source_map(&text, &settings).map(|it| (it.css, trail_of(it.source_map, options.filename)))
    } else {
        sasso::compile(&text, &settings).map(|css| (css, Trail::default()))
    };
    let outcome = outcome.map(|(css, trail)| Sheet { css, trail, dependencies: files.read.take() });
    Run { outcome, messages: messages.take(), has_marks: files.has_marks.get() }
}

fn trail_of(map: sasso::SourceMap, filename: &str) -> Trail {
    let sources = map.sources.into_iter().zip(map.sources_content.unwrap_or_default());
    let sources = sources.map(|(path, text)| (path != filename).then(|| (path.into(), text)));
    Trail { steps: vec![map.mappings], sources: sources.collect() }
}

fn place_error(error: &sasso::Error, source: &str, filename: &str) -> StyleError {
    let sasso::Error { message, line, col: column, .. } = error;
    // Only the stack trace says which file it is. Its first line is `file line:column  caller`.
    let (report, place) = (error.to_string(), format!(" {line}:{column} "));
    let file = report.lines().find_map(|frame| Some(frame.split_once(&place)?.0.trim()));
    match file {
        None => StyleError::elsewhere(message.clone()),
        Some(file) if !is_same_file(file, filename) => {
            StyleError::elsewhere(format!("{message} ({file}:{line}:{column})"))
        }
        Some(_) => {
            let mut lines = source.split_inclusive('\n');
            let line_start: usize = lines.by_ref().take(line - 1).map(str::len).sum();
            let before = lines.next().unwrap_or_default().trim_end().chars().take(column.saturating_sub(1));
            let offset = line_start + before.map(char::len_utf8).sum::<usize>();
            StyleError { message: message.clone(), offset: Some(offset as u32) }
        }
    }
}

fn is_same_file(one: &str, other: &str) -> bool {
    let real = |path: &str| Path::new(path).canonicalize().or_else(|_| absolute(path)).ok();
    real(one) == real(other)
}
