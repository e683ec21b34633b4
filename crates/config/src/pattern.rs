//! The patterns of `test`, `include`, `exclude`, `ignore` and `only`.

use std::ffi::OsStr;
use std::path::{Component, Components, Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::error::fail;
use crate::fields::{describe, is_function, one_or_many, regexp};
use crate::project::Project;

#[derive(Clone)]
pub(crate) enum Pattern {
    /// An absolute path, and all below it. Only the whole segments `**`, `*` and `*.ext` are wild.
    Path(PathBuf),
    RegExp(regress::Regex),
    /// With the folder of its config.
    Function(Value, PathBuf),
}

impl Pattern {
    /// Reads one pattern or an array of them. Paths start at `folder`.
    pub fn list(value: &Value, folder: &Path) -> Result<Vec<Self>> {
        let read = |item: &Value| match (item.as_str(), regexp(item)?) {
            (Some(path), _) => Ok(Self::Path(absolute(folder, path))),
            (_, Some(regexp)) => Ok(Self::RegExp(regexp)),
            _ if is_function(item) => Ok(Self::Function(item.clone(), folder.into())),
            _ => fail!("A pattern must be a string, a RegExp or a function, but is {}.", describe(item)),
        };
        one_or_many(value).iter().map(read).collect()
    }

    pub fn any_matches(patterns: &[Self], file: Option<&Path>, project: &Project) -> Result<bool> {
        for pattern in patterns {
            let matches = match (pattern, file) {
                (Self::Function(function, folder), _) => project.test(function, folder, file)?,
                (_, None) => fail!("It matches the names of files, so the option \"filename\" is needed."),
                (Self::Path(pattern), Some(file)) => starts_like(pattern.components(), file.components()),
                (Self::RegExp(regexp), Some(file)) => regexp.find(&file.to_string_lossy()).is_some(),
            };
            if matches {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn starts_like(mut pattern: Components, mut path: Components) -> bool {
    let Some(wanted) = pattern.next().map(Component::as_os_str) else { return true };
    if wanted == "**" {
        while !starts_like(pattern.clone(), path.clone()) {
            if path.next().is_none() {
                return false;
            }
        }
        return true;
    }
    let Some(found) = path.next().map(Component::as_os_str) else { return false };
    let ends_with = |suffix: &[u8]| OsStr::as_encoded_bytes(found).ends_with(suffix);
    match wanted.as_encoded_bytes() {
        // A wild last segment stands for the file itself, and for no folder.
        [b'*', suffix @ ..] if matches!(suffix, [] | [b'.', ..]) => {
            let is_last = pattern.clone().next().is_none();
            ends_with(suffix) && if is_last { path.next().is_none() } else { starts_like(pattern, path) }
        }
        _ => wanted == found && starts_like(pattern, path),
    }
}

/// A quick yes for most of the paths that tools pass, as taking one apart costs as much as a line of code does.
fn is_resolved(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let is_odd = pairs.fold(false, |found, (&one, &next)| found | (one == b'/') & ((next == b'/') | (next == b'.')));
    cfg!(unix) && path.is_absolute() && !is_odd && !bytes.ends_with(b"/")
}

/// `path` from the absolute folder `base`, with `.` and `..` worked out from the text, as Node's `path.resolve` does.
pub fn absolute(base: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    if is_resolved(path) {
        return path.into();
    }
    let mut result = PathBuf::with_capacity(base.as_os_str().len() + path.as_os_str().len() + 1);
    result.push(base);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = result.pop(),
            _ => result.push(component),
        }
    }
    result
}
