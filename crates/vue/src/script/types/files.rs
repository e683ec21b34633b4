//! Finds and reads the files that types are imported from. They are kept until [`forget_file`].

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use oxc_resolver::{ResolveOptions, Resolver, TsconfigDiscovery, TsconfigOptions, TsconfigReferences};
use rustc_hash::FxHashMap;
use shinar_ast::{Error, Span};

use super::scope::File;
use crate::script::code::{Code, Result};
use crate::script::{Block, Syntax};
use crate::sfc;
use crate::template::{Arena, ParseOptions};

static RESOLVER: LazyLock<Resolver> = LazyLock::new(|| {
    Resolver::new(ResolveOptions {
        tsconfig: Some(TsconfigDiscovery::Auto),
        condition_names: vec!["types".into(), "import".into()],
        ..ResolveOptions::default()
    })
});

thread_local! {
    static FILES: RefCell<FxHashMap<Rc<str>, Rc<File>>> = RefCell::default();
    /// The path that an import means, by the importing file and the specifier, with a NUL between them.
    static PATHS: RefCell<FxHashMap<String, Option<Rc<str>>>> = RefCell::default();
    /// By the `tsconfig.json` that each applies.
    static RESOLVERS: RefCell<FxHashMap<PathBuf, Rc<Resolver>>> = RefCell::default();
}

/// Has a file that changed read again when it is next needed.
pub fn forget_file(path: &str) {
    FILES.with_borrow_mut(|files| {
        files.remove(&*normalize(Path::new(path)).to_string_lossy());
        files.values().for_each(|file| file.providers.borrow_mut().clear());
    });
    forget_paths();
}

/// The same for every file.
pub fn forget_all_files() {
    FILES.take();
    forget_paths();
}

/// Has imports looked for again. A file that was missing may have been added since.
pub fn forget_paths() {
    PATHS.take();
    RESOLVERS.take();
    RESOLVER.clear_cache();
}

pub fn locate(importer: &str, specifier: &str) -> Option<Rc<str>> {
    let key = [importer, "\0", specifier].concat();
    if let Some(path) = PATHS.with_borrow(|paths| paths.get(&key).cloned()) {
        return path;
    }
    let importer = normalize(Path::new(importer));
    let relative = specifier.starts_with('.').then(|| with_extension(&normalize(&importer.with_file_name(specifier))));
    let resolve = |resolver: &Resolver| {
        let found = resolver.resolve_dts(&importer, specifier).or_else(|_| match resolver.options().tsconfig {
            // This finds `@/A.vue`. From inside `node_modules`, the resolver would not apply `paths`.
            Some(TsconfigDiscovery::Manual(_)) => resolver.resolve("/", specifier),
            _ => resolver.resolve_file(&importer, specifier),
        });
        Some(found.ok().filter(|_| is_in_reach(&importer, specifier))?.into_path_buf())
    };
    let found =
        relative.flatten().or_else(|| resolve(&RESOLVER)).or_else(|| resolve(&*with_nearest_config(&importer)?));
    let path = found.and_then(|found| found.to_str().map(Rc::from));
    // A package that is not installed takes long to miss, and each of its types asks again.
    if path.is_some() || !specifier.starts_with('.') {
        PATHS.with_borrow_mut(|paths| paths.insert(key, path.clone()));
    }
    path
}

/// Vue applies the nearest `tsconfig.json` even to a file that it does not include, such as one in `node_modules`.
fn with_nearest_config(importer: &Path) -> Option<Rc<Resolver>> {
    let config_file = importer.ancestors().map(|folder| folder.join("tsconfig.json")).find(|file| file.is_file())?;
    let create = |file: &PathBuf| {
        let options = TsconfigOptions { config_file: file.clone(), references: TsconfigReferences::Auto };
        let tsconfig = Some(TsconfigDiscovery::Manual(options));
        Rc::new(RESOLVER.clone_with_options(ResolveOptions { tsconfig, ..RESOLVER.options().clone() }))
    };
    Some(RESOLVERS.with_borrow_mut(|resolvers| resolvers.entry(config_file).or_insert_with_key(create).clone()))
}

/// With no `tsconfig.json`, TypeScript looks for a package only in `node_modules`: one cannot import itself by name.
fn is_in_reach(importer: &Path, specifier: &str) -> bool {
    let package = specifier.split('/').next().unwrap_or_default();
    let marks = ["tsconfig.json".into(), format!("node_modules/{package}"), "node_modules/@types".into()];
    specifier.starts_with(['.', '/'])
        || importer.ancestors().any(|folder| marks.iter().any(|mark| folder.join(mark).exists()))
}

/// Relative imports are the commonest, and need no `tsconfig.json` or `package.json`.
fn with_extension(path: &Path) -> Option<PathBuf> {
    let path = path.to_str()?;
    let (stem, endings): (_, &[_]) = match path.rsplit_once('.') {
        Some((stem, "mjs")) => (stem, &[".mts", ".d.mts", ".ts", ".tsx", ".d.ts"]),
        Some((stem, "cjs")) => (stem, &[".cts", ".d.cts", ".ts", ".tsx", ".d.ts"]),
        Some((stem, "js" | "jsx")) => (stem, &[".ts", ".tsx", ".d.ts"]),
        _ => (
            path,
            &["", ".ts", ".tsx", ".d.ts", ".mts", ".cts", ".d.mts", ".d.cts", "/index.ts", "/index.tsx", "/index.d.ts"],
        ),
    };
    endings.iter().map(|ending| PathBuf::from([stem, ending].concat())).find(|path| path.is_file())
}

fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

pub fn load(path: &str, syntax: Syntax) -> Result<Rc<File>> {
    if let Some(file) = FILES.with_borrow(|files| files.get(path).cloned()) {
        return Ok(file);
    }
    // A package may publish the types of `A.vue` as `A.d.vue.ts`.
    let declarations =
        path.strip_suffix(".vue").map(|stem| format!("{stem}.d.vue.ts")).filter(|it| Path::new(it).is_file());
    let bytes = std::fs::read(declarations.as_deref().unwrap_or(path))
        .map_err(|error| Error::new(Span::NONE, format!("Cannot read {path}: {error}")))?;
    let (source, path, arena) = (String::from_utf8_lossy(&bytes), Rc::<str>::from(path), Arena::new());
    let whole = |lang| vec![Block { span: Span::new(0, source.len() as u32), lang: Some(lang) }];
    let blocks = match path.rsplit_once('.').unwrap_or_default() {
        _ if declarations.is_some() || path.ends_with(".d.vue.ts") => whole("d.ts"),
        (_, "vue") => {
            let descriptor = sfc::parse(&arena, &source, &ParseOptions::default(), false);
            descriptor.script.into_iter().chain(descriptor.script_setup).map(Block::of).collect()
        }
        (stem, _) if stem.ends_with(".d") => whole("d.ts"),
        (_, extension @ ("ts" | "tsx" | "mts" | "cts")) => whole(extension),
        _ => Vec::new(),
    };
    let syntax = Syntax { jsx: false, ..syntax };
    let codes = blocks.into_iter().map(|block| Code::parse(&source, block, syntax, Some(path.clone())).map(Rc::new));
    let file = Rc::new(File::new(path.clone(), codes.collect::<Result<Vec<_>>>()?.into_iter()));
    FILES.with_borrow_mut(|files| files.insert(path.clone(), file.clone()));
    Ok(file)
}
