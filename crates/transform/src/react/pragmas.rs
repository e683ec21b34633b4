//! The comments that set the options of JSX for one file, such as `/** @jsx h */`.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use shinar_ast::Tree;

#[derive(Default)]
pub(crate) struct Pragmas<'a> {
    pub element: Option<&'a str>,
    pub fragment: Option<&'a str>,
    pub runtime: Option<&'a str>,
    pub import_source: Option<&'a str>,
}

impl<'a> Pragmas<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let mut pragmas = Self::default();
        static MARK: LazyLock<Finder> = LazyLock::new(|| Finder::new("@jsx"));
        if MARK.find(&tree.source_text().as_bytes()[tree.commented_range()]).is_none() {
            return pragmas;
        }
        let comments = tree.comments.iter().map(|comment| comment.value(tree.source_text()));
        for line in comments.filter(|text| text.contains("@jsx")).flat_map(str::lines) {
            let line = line.trim_start();
            let mut words = line.strip_prefix('*').unwrap_or(line).split_whitespace();
            let setting = match words.next() {
                Some("@jsx") => &mut pragmas.element,
                Some("@jsxFrag") => &mut pragmas.fragment,
                Some("@jsxRuntime") => &mut pragmas.runtime,
                Some("@jsxImportSource") => &mut pragmas.import_source,
                _ => continue,
            };
            if let (Some(value), None) = (words.next(), words.next()) {
                *setting = Some(value);
            }
        }
        pragmas
    }
}
