//! Finds what `@use` and `@import` name: beside the file, then in the load paths, then in `node_modules`.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use oxc_resolver::{ResolveOptions, Resolver};
use sasso::{CanonicalUrl, CanonicalizeContext, FsImporter, Importer, ImporterError, ImporterResult, Syntax};

use super::guard::mark_calls;
use crate::style::StyleOptions;

const EXTENSIONS: [&str; 3] = [".scss", ".sass", ".css"];

/// The disk. It notes what is read.
pub struct Files<'a> {
    disk: FsImporter,
    options: &'a StyleOptions<'a>,
    marks_calls: bool,
    pub has_marks: Cell<bool>,
    pub read: RefCell<Vec<PathBuf>>,
}

impl<'a> Files<'a> {
    pub fn new(options: &'a StyleOptions<'a>, marks_calls: bool) -> Self {
        let disk = FsImporter::new(options.load_paths.to_vec());
        Self { disk, options, marks_calls, has_marks: Cell::new(false), read: RefCell::default() }
    }

    /// The text as the compiler gets it.
    pub fn prepare(&self, text: String, syntax: Syntax) -> String {
        if !self.marks_calls {
            return text;
        }
        let marked = mark_calls(&text, syntax);
        self.has_marks.update(|has_marks| has_marks || marked.len() > text.len());
        marked
    }
}

impl Importer for Files<'_> {
    fn canonicalize(&self, url: &str, context: &CanonicalizeContext) -> Result<Option<CanonicalUrl>, ImporterError> {
        let mut found = self.disk.canonicalize(url, context)?;
        let importer = context.containing_url.map_or(self.options.filename, CanonicalUrl::as_str);
        if found.is_none()
            && let Some(path) = locate_in_package(url, Path::new(importer))
        {
            found = self.disk.canonicalize(&path.to_string_lossy(), context)?;
        }
        let readable = self.options.readable;
        Ok(found.filter(|found| readable.is_none_or(|allows| allows(found.as_str()))))
    }

    fn load(&self, url: &CanonicalUrl) -> Result<Option<ImporterResult>, ImporterError> {
        self.read.borrow_mut().push(url.as_str().into());
        let file = self.disk.load(url)?;
        Ok(file.map(|file| ImporterResult { contents: self.prepare(file.contents, file.syntax), ..file }))
    }
}

/// Where `bulma/sass`, `~bulma/sass` or `pkg:bulma/sass` leads from the file `importer`. The path may still lack what
/// Sass adds by itself: an underscore, an extension or `/index`.
pub fn locate_in_package(url: &str, importer: &Path) -> Option<PathBuf> {
    let specifier = url.strip_prefix("pkg:").or_else(|| url.strip_prefix('~')).unwrap_or(url);
    if specifier.starts_with(['.', '/']) {
        return None;
    }
    let importer = std::path::absolute(importer).ok()?;
    let folder = importer.parent()?;
    let strings = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
    // A resolver caches the disk, and a package may be installed while a watcher runs.
    let resolver = Resolver::new(ResolveOptions {
        condition_names: strings(&["sass", "style"]),
        main_fields: strings(&["sass", "style", "main"]),
        extensions: Vec::new(),
        ..ResolveOptions::default()
    });
    let is_sheet = |path: &PathBuf| EXTENSIONS.iter().any(|extension| path.to_string_lossy().ends_with(extension));
    let published = |name: &str| Some(resolver.resolve(folder, name).ok()?.into_path_buf()).filter(is_sheet);
    if let Some(path) = published(specifier) {
        return Some(path);
    }
    let mut parts = specifier.splitn(if specifier.starts_with('@') { 3 } else { 2 }, '/');
    let package: PathBuf = parts.by_ref().take(if specifier.starts_with('@') { 2 } else { 1 }).collect();
    let root = folder.ancestors().map(|it| it.join("node_modules").join(&package)).find(|root| root.is_dir())?;
    let root = dunce::canonicalize(root).ok()?;
    let Some(inside) = parts.next() else { return Some(root) };
    // `exports` may list the file under its full name.
    let (stem, name) = specifier.rsplit_once('/')?;
    let mut full_names =
        ["", "_"].iter().flat_map(|mark| [".scss", ".sass"].map(|end| format!("{stem}/{mark}{name}{end}")));
    full_names.find_map(|name| published(&name)).or_else(|| Some(root.join(inside)))
}
