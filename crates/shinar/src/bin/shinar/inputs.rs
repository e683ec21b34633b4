//! The files that the command is given, and what is to become of each.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use shinar::ast::MAX_SOURCE_BYTES;
use shinar::transform::Transform;
use shinar::{Diagnostic, Loader, Output, Plan, Source, SourceMap, WholeMap};
use walkdir::{DirEntry, WalkDir};

use crate::arguments::Arguments;
use crate::files::failure;
use crate::node::Turn;
use crate::vue::Format;
use crate::{Result, encoding};

const JAVASCRIPT: [&str; 6] = ["js", "jsx", "es6", "es", "mjs", "cjs"];
const TYPESCRIPT: [&str; 4] = ["ts", "tsx", "mts", "cts"];

pub struct Input {
    /// As the user would write it.
    pub name: PathBuf,
    /// Absolute.
    pub path: PathBuf,
    /// How many of the path's last parts are its place in the output folder.
    pub depth: usize,
    pub role: Role,
    pub is_stdin: bool,
}

pub enum Role {
    Source(Arc<Plan>),
    /// A source that the configuration leaves out.
    Ignored,
    /// Any other file of a folder.
    Asset,
}

/// What the paths that the command is given lead to. All paths are absolute.
#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    /// The folders that were searched.
    pub folders: Vec<PathBuf>,
    /// What the inputs that are links lead to.
    pub links: Vec<PathBuf>,
    /// A message for each path that cannot be followed.
    pub faults: Vec<String>,
}

/// The error is a fault of the configuration.
pub fn list(arguments: &Arguments, loader: &Loader) -> Result<Listing> {
    let mut listing = Listing::default();
    if arguments.paths.is_empty() {
        let name = arguments.filename.as_deref().unwrap_or("stdin.js".as_ref());
        listing.inputs.push(Input { is_stdin: true, ..Input::named(name, loader)? });
    }
    for path in &arguments.paths {
        match fs::metadata(path).map_err(failure("read", path)) {
            Ok(metadata) if metadata.is_dir() => walk(path, arguments, loader, &mut listing)?,
            Ok(_) => {
                listing.links.extend(path.is_symlink().then(|| dunce::canonicalize(path).ok()).flatten());
                listing.inputs.push(Input::named(path, loader)?);
            }
            Err(fault) => listing.faults.push(fault),
        }
    }
    Ok(listing)
}

fn walk(folder: &Path, arguments: &Arguments, loader: &Loader, listing: &mut Listing) -> Result<()> {
    let base = if arguments.relative { folder } else { Path::new("") };
    let out_dir = arguments.out_dir.as_ref().and_then(|out_dir| base.join(out_dir).canonicalize().ok());
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".") && !arguments.include_dotfiles;
        let is_output =
            || entry.file_type().is_dir() && out_dir.is_some() && entry.path().canonicalize().ok() == out_dir;
        entry.depth() == 0 || !(is_hidden || is_output())
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let path = loader.resolve(entry.path());
                let role = role_in_folder(&path, entry.depth(), arguments, loader)?;
                listing.links.extend(entry.path_is_symlink().then(|| dunce::canonicalize(&path).ok()).flatten());
                listing.inputs.push(Input {
                    depth: entry.depth(),
                    name: entry.into_path(),
                    path,
                    role,
                    is_stdin: false,
                });
            }
            Ok(entry) if entry.file_type().is_dir() => listing.folders.push(loader.resolve(entry.path())),
            Err(error) if !error.path().is_some_and(is_lock) => listing.faults.push(describe_fault(&error, folder)),
            _ => {}
        }
    }
    Ok(())
}

/// Editors leave links to nowhere, with such names, as locks.
fn is_lock(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".#"))
}

fn describe_fault(error: &walkdir::Error, folder: &Path) -> String {
    let path = error.path().unwrap_or(folder).display();
    match error.io_error() {
        Some(cause) => format!("Cannot read {path}: {cause}."),
        None => {
            format!("The link {path} leads back to {}, in a circle.", error.loop_ancestor().unwrap_or(folder).display())
        }
    }
}

fn role_in_folder(path: &Path, depth: usize, arguments: &Arguments, loader: &Loader) -> Result<Role> {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default().to_lowercase();
    let extension = extension.as_str();
    let is_typescript = TYPESCRIPT.contains(&extension);
    let is_listed = match &arguments.extensions[..] {
        [] => {
            JAVASCRIPT.contains(&extension)
                || is_typescript
                || arguments.out_dir.is_some() && Format::of(path).is_some()
        }
        listed => listed.iter().any(|listed| listed.trim().trim_start_matches('.').eq_ignore_ascii_case(extension)),
    };
    let is_declaration =
        is_typescript && path.with_extension("").extension().is_some_and(|inner| inner.eq_ignore_ascii_case("d"));
    if !is_listed || is_declaration {
        return Ok(Role::Asset);
    }
    let Some(plan) = loader.plan_for(Some(path))? else { return Ok(Role::Ignored) };
    let is_unconfigured =
        is_typescript && arguments.extensions.is_empty() && !plan.transform.transforms.contains(Transform::TypeScript);
    let is_dependency = plan.defaults.is_some() && path.iter().rev().take(depth).any(|part| part == "node_modules");
    Ok(if is_unconfigured || is_dependency { Role::Asset } else { Role::Source(plan) })
}

impl Input {
    /// A file that is given by name is compiled whatever its extension.
    pub fn named(name: &Path, loader: &Loader) -> Result<Self> {
        let path = loader.resolve(name);
        let role = loader.plan_for(Some(&path))?.map_or(Role::Ignored, Role::Source);
        Ok(Self { name: name.into(), path, depth: 1, role, is_stdin: false })
    }

    pub fn plan(&self) -> Option<&Plan> {
        if let Role::Source(plan) = &self.role { Some(plan) } else { None }
    }

    /// Set for a source that is a Vue component or a Sass file.
    pub fn format(&self) -> Option<Format> {
        self.plan().and_then(|_| Format::of(&self.path))
    }

    /// The module that a component becomes has a plan of its own, which is not known yet.
    pub fn may_need_node(&self) -> bool {
        self.format().map_or(self.plan().is_some_and(|plan| plan.needs_node), |format| format == Format::Component)
    }

    pub fn read(&self) -> Result<String> {
        let limit = MAX_SOURCE_BYTES as u64 + 1;
        let mut bytes = Vec::new();
        let read = match self.is_stdin {
            true => io::Read::read_to_end(&mut io::Read::take(io::stdin(), limit), &mut bytes),
            false => fs::File::open(&self.path).and_then(|file| {
                bytes.reserve(file.metadata()?.len().min(limit) as usize + 1);
                io::Read::read_to_end(&mut io::Read::take(file, limit), &mut bytes)
            }),
        };
        if read.map_err(failure("read", &self.name))? > MAX_SOURCE_BYTES {
            return Err(format!("{self}: The file is larger than the limit of {} MiB.", MAX_SOURCE_BYTES >> 20).into());
        }
        Ok(encoding::decode(bytes, self).map_err(|stray| format!("{self}:{stray}"))?)
    }

    /// Compiles `text`, for an output in `folder`.
    pub fn compile(&self, text: &str, plan: &Plan, folder: &Path, turn: Turn) -> Result<Output> {
        if self.format().is_some() {
            return Err(format!("{self}: Vue components and Sass files are compiled only with --out-dir.").into());
        }
        let is_named_here = plan.printer.source_map && plan.source_file_name.is_none();
        let from_output = is_named_here.then(|| pathdiff::diff_paths(&self.path, folder)).flatten();
        let name_in_map =
            from_output.map(|path| path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"));
        let source = Source { text, path: Some(&self.path), relative_path: None, name_in_map: name_in_map.as_deref() };
        if plan.needs_node {
            return turn.compile(source, plan);
        }
        drop(turn);
        match catch_unwind(AssertUnwindSafe(|| shinar::compile(source, plan))) {
            Ok(result) => Ok(result.map_err(|fault| self.describe(&fault))?),
            Err(_) => {
                Err(format!("{self}: shinar failed on this file, which is a bug in shinar. Please report it.").into())
            }
        }
    }

    /// The map of this source's `text`, which leads back through any map that it has itself.
    pub fn whole_map(&self, map: SourceMap, text: String, plan: &Plan) -> WholeMap {
        map.with_text(text).follow_input(&self.path, &plan.options["inputSourceMap"])
    }

    /// Columns count from 1 here, as editors expect of `file:line:column`.
    pub fn describe(&self, Diagnostic { message, position, frame, .. }: &Diagnostic) -> String {
        format!("{self}:{}:{}: {message}\n\n{frame}\n", position.line, position.column + 1)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.display().fmt(f)
    }
}
