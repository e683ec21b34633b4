//! The tables of what core-js has. A module is known by its place in `data/modules.txt`.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Need;
use crate::prelude::*;

pub struct CoreJsModule {
    /// Such as `es.array.from`.
    pub name: &'static str,
    /// The release of core-js that added it.
    pub since: &'static str,
    pub stage: CoreJsStage,
    /// The first version of each engine that has no need of it, as in `chrome=51 node=6.5`.
    pub support: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CoreJsStage {
    Stable,
    /// A proposal that browsers have.
    Shipped,
    Proposal,
}

fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.starts_with('#'))
}

/// The first words of a row, and then the rest of it.
fn columns<const N: usize>(row: &str) -> [&str; N] {
    let mut words = row.splitn(N, ' ');
    std::array::from_fn(|_| words.next().unwrap_or_default())
}

/// Reads `3-7,12`.
fn places(ranges: &str) -> impl Iterator<Item = usize> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse().ok()?..=last.parse().ok()?)
    };
    ranges.split(',').filter_map(range).flatten()
}

impl CoreJsModule {
    /// In the order in which they have to load.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<CoreJsModule>> = LazyLock::new(|| {
            let read = |[name, since, stage, support]: [&'static str; 4]| {
                let stage = match stage {
                    "stable" => CoreJsStage::Stable,
                    "shipped" => CoreJsStage::Shipped,
                    _ => CoreJsStage::Proposal,
                };
                CoreJsModule { name, since, stage, support }
            };
            rows(include_str!("data/modules.txt")).map(columns).map(read).collect()
        });
        &ALL
    }
}

pub(super) fn place_of(name: &str) -> Option<usize> {
    static PLACES: LazyLock<FxHashMap<&str, usize>> =
        LazyLock::new(|| CoreJsModule::all().iter().map(|module| module.name).zip(0..).collect());
    PLACES.get(name).copied()
}

/// The module with `to` in place of `from` at the start of its name.
pub(super) fn twin(module: usize, from: &str, to: &str) -> Option<usize> {
    place_of(&[to, CoreJsModule::all()[module].name.strip_prefix(from)?].concat())
}

/// The module to load for the sake of this one, if any. An older core-js may have it as a proposal.
pub(super) fn wanted(module: usize, needs: &[Need]) -> Option<usize> {
    let available = if needs[module] == Need::Unavailable { twin(module, "es.", "esnext.")? } else { module };
    (needs[available] == Need::Yes).then_some(available)
}

/// The modules that `core-js` followed by `path` loads.
pub(super) fn entry(path: &str) -> Option<Vec<usize>> {
    let mut entries = rows(include_str!("data/entries.txt")).map(columns);
    entries.find(|[_, paths]| paths.split(' ').any(|known| known == path)).map(|[modules, _]| places(modules).collect())
}

/// Something that a program can use and an engine can lack.
pub(super) struct BuiltIn {
    pub modules: Vec<usize>,
    /// Its own module, and its path in `@babel/runtime-corejs3`.
    pub pure: Option<(usize, &'static str)>,
}

/// `owner` is `None` for a global, and empty for a method of any value.
pub(super) fn built_in(owner: Option<&str>, name: &str) -> Option<&'static BuiltIn> {
    type Owners = Vec<(Option<&'static str>, BuiltIn)>;
    static BY_NAME: LazyLock<FxHashMap<&str, Owners>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::<_, Owners>::default();
        for [key, modules, own, path] in rows(include_str!("data/built-ins.txt")).map(columns) {
            let (owner, name) = key.split_once('.').map_or((None, key), |(owner, name)| (Some(owner), name));
            let built_in = BuiltIn { modules: places(modules).collect(), pure: place_of(own).map(|own| (own, path)) };
            by_name.entry(name).or_default().push((owner, built_in));
        }
        by_name
    });
    BY_NAME.get(name)?.iter().find(|(known, _)| *known == owner).map(|(_, built_in)| built_in)
}

/// Whether core-js has members of the global of this name, as it has for `Math`.
pub(super) fn has_members(global: &str) -> bool {
    static OWNERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let keys = rows(include_str!("data/built-ins.txt")).map(columns).map(|[key, _]| key);
        keys.filter_map(|key| Some(key.split_once('.')?.0)).collect()
    });
    OWNERS.contains(global)
}

/// Has the file import these modules, in core-js's own order together with those that it imports already.
pub(super) fn import(cx: &mut Context, mut modules: Vec<usize>) {
    modules.sort_unstable();
    modules.dedup();
    for module in modules {
        cx.import_for_effect(&format!("core-js/modules/{}.js", CoreJsModule::all()[module].name));
    }
    let place = |source: &str| place_of(source.strip_prefix("core-js/modules/")?.strip_suffix(".js")?);
    cx.imports.sort_by_cached_key(|import| place(&import.source).unwrap_or(usize::MAX));
}
