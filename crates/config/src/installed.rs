//! The packages of a project that change what its configuration means: Babel's own, and browserslist.
//!
//! They are looked up once. Checking them for changes would cost every call a look at the disk.

use std::path::Path;

use serde_json::{Value, json};

use crate::code::text;
use crate::project::Project;
use crate::reads::Reads;
use crate::search::read_data;
use crate::targets::Version;

/// Where packages are in reach of a folder. pnpm keeps those that are only dependencies of others in the second.
const STORES: [&str; 2] = ["node_modules", "node_modules/.pnpm/node_modules"];

fn manifest_in(folder: &Path) -> Option<Value> {
    read_data(&folder.join("package.json"), &mut Reads::default()).ok()?
}

impl Project {
    /// Whether Yarn keeps the packages in archives, where only Node can find them.
    pub(crate) fn has_plug_and_play(&self) -> bool {
        self.root.ancestors().any(|folder| folder.join(".pnp.cjs").is_file())
    }

    /// The major version of a package in `node_modules`, unless another package is installed under its name.
    pub(crate) fn installed_major(&self, package: &str) -> Option<u32> {
        let mut folders = self.root.ancestors().flat_map(|folder| STORES.map(|store| folder.join(store).join(package)));
        major_of(package, &folders.find_map(|folder| manifest_in(&folder))?)
    }

    /// The nearest `package.json` that depends on Babel says which packages to ask. An older Babel that only a tool has
    /// brought along does not count then.
    pub(crate) fn find_babel_major(&self) -> Option<u32> {
        let declared_in = |folder: &Path| {
            let manifest = manifest_in(folder)?;
            let lists = ["dependencies", "devDependencies"].into_iter().filter_map(|key| manifest[key].as_object());
            let mut declared: Vec<_> = lists.flatten().filter_map(|it| Some((rank(it.0)?, it))).collect();
            declared.sort_by_key(|&(rank, _)| rank);
            declared.iter().find_map(|(_, (name, range))| self.declared_major(name, range.as_str()?, folder))
        };
        self.root.ancestors().find_map(declared_in).or_else(|| self.installed_major("@babel/core"))
    }

    /// Official packages need not be installed, and shinar may stand in for `@babel/core`. The range tells then.
    fn declared_major(&self, package: &str, range: &str, folder: &Path) -> Option<u32> {
        let from_yarn = || {
            let request = json!({ "ask": "manifest", "name": package, "dirname": text(folder) });
            major_of(package, &self.has_plug_and_play().then(|| self.environment.ask(&request).ok())??)
        };
        let written = || Some(Version::parse(range.split(['.', '|']).next()?.trim())?.0[0]);
        match self.installed_major(package) {
            None if range.contains('|') || range.starts_with('>') => from_yarn().or_else(written),
            installed => installed.or_else(written).or_else(from_yarn).or((range == "latest").then_some(8)),
        }
    }
}

fn major_of(package: &str, manifest: &Value) -> Option<u32> {
    Version::of(&manifest["version"]).filter(|_| manifest["name"] == package).map(|version| version.0[0])
}

/// How well a package tells the version of Babel. Many `syntax-*` and `proposal-*` packages have ended at version 7.
fn rank(package: &str) -> Option<usize> {
    let known = ["core", "preset-env", "preset-typescript", "preset-react", "preset-flow", "cli", "plugin-transform-"];
    let name = package.strip_prefix("@babel/")?;
    known.iter().position(|start| name.starts_with(start))
}
