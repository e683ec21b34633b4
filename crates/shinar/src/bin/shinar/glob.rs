//! Patterns among the paths that the command is given. Scripts quote them, so that they work in any shell.

use std::path::{Component, Path, PathBuf};

use fast_glob::glob_match;
use walkdir::{DirEntry, WalkDir};

/// The files and folders that match `path`, sorted by name. A path that exists is not a pattern, and one that matches
/// nothing is returned as it is, to be reported as missing.
pub fn expand(path: PathBuf) -> Vec<PathBuf> {
    let matches = if path.exists() { Vec::new() } else { find(&path) };
    if matches.is_empty() { vec![path] } else { matches }
}

fn find(path: &Path) -> Vec<PathBuf> {
    let is_literal = |part: &Component| !part.as_os_str().to_string_lossy().contains(['*', '?', '[', '{']);
    let base: PathBuf = path.components().take_while(is_literal).collect();
    let parts = names(path.strip_prefix(&base).unwrap_or(path));
    // The leading slash keeps a `!` from negating the pattern.
    let pattern = format!("/{}", parts.join("/"));
    let is_deep = pattern.contains("**");

    // A wildcard does not match the dot that starts a name.
    let is_visible = |entry: &DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        !name.starts_with(b".") || parts.iter().any(|part| part.starts_with('.') && glob_match(part, name))
    };
    let root = Path::new(".").join(&base);
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name();
    let walk = if is_deep { walk } else { walk.max_depth(parts.len()).follow_links(true) };
    let below = |entry: DirEntry| Some(entry.path().strip_prefix(&root).ok()?.to_path_buf());
    let candidates = walk.into_iter().filter_entry(is_visible).flatten().filter_map(below);
    let matches = candidates.filter(|name| glob_match(&pattern, format!("/{}", names(name).join("/"))));
    matches.map(|name| base.join(name)).collect()
}

fn names(path: &Path) -> Vec<String> {
    path.iter().map(|name| name.to_string_lossy().into()).collect()
}
