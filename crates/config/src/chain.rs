//! The plugins and presets of some layers, merged, and put in running order with all that the presets bring.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::error::fail;
use crate::layer::{Flattener, Layer, Origin};
use crate::official::{Item, packages_needed_by};
use crate::project::Project;
use crate::reads::Reads;
use crate::settings::Settings;

/// Presets that are nested deeper than this include themselves.
const MAX_DEPTH: usize = 32;

/// A plugin or preset that has been loaded, and where it was named.
pub(crate) struct Entry {
    pub item: Item,
    pub origin: Origin,
    /// Whether it was listed beside `passPerPreset`.
    pub wants_own_pass: bool,
}

/// Merges one list of each layer. An item that is there already keeps its place, and takes the later options.
pub(crate) fn merge(layers: &[&Layer], list: fn(&Layer) -> &[Item], project: &Project) -> Result<Vec<Entry>> {
    let mut merged: Vec<Entry> = Vec::new();
    for &layer in layers {
        let origin = &layer.origin;
        // What the explorer leaves out is not loaded, as it may fail to load.
        let omit = project.adjustments.as_ref().map_or(&[][..], |it| &it.omit);
        let items: Vec<_> = list(layer).iter().filter(|item| !omit.contains(&item.name)).cloned().collect();
        for item in Item::load_all(&items, project).map_err(|error| origin.blame(error))? {
            let entry = Entry { item, origin: origin.clone(), wants_own_pass: layer.options["passPerPreset"] == true };
            match merged.iter_mut().find(|other| entry.item.is_same_as(&other.item)) {
                Some(earlier) => *earlier = entry,
                None => merged.push(entry),
            }
        }
    }
    merged.retain(|entry| entry.item.options != false);
    Ok(merged)
}

/// The steps of one set of layers, in running order.
type Chain = Arc<[Link]>;

pub(crate) enum Link {
    Step(Arc<Entry>),
    /// What a preset that is code has given. Which of its layers apply depends on the file.
    Preset(Vec<Arc<Layer>>),
    /// A preset that has a traversal of its own.
    OwnPass(Box<Link>),
}

/// By the addresses of their layers, and [`Expander::packages`].
pub(crate) type Chains = FxHashMap<(Vec<usize>, Vec<&'static str>), Chain>;

pub(crate) fn addresses(layers: &[&Layer]) -> Vec<usize> {
    layers.iter().map(|&layer| std::ptr::from_ref(layer).addr()).collect()
}

#[derive(Default)]
pub(crate) struct Expansion {
    /// Tells this from other expansions. Where no preset is code, it is the addresses of the layers.
    pub key: Vec<usize>,
    /// Plugins and official presets, each with the number of its pass.
    pub steps: Vec<(Arc<Entry>, usize)>,
    last_pass: usize,
    /// Those of presets, in rising priority.
    pub layers: Vec<Arc<Layer>>,
}

pub(crate) struct Expander<'a> {
    /// The layers that are no preset's.
    pub top: &'a [&'a Layer],
    pub file: Option<&'a Path>,
    pub project: &'a Project,
    pub reads: &'a mut Reads,
    pub chains: &'a mut Chains,
    /// The official packages that have turned out to be needed themselves.
    pub packages: Vec<&'static str>,
}

impl Expander<'_> {
    pub fn run(mut self) -> Result<Expansion> {
        let mut expansion = Expansion::default();
        self.expand(self.top, 0, 0, &mut expansion)?;
        let needed = expansion.steps.iter().flat_map(|(entry, _)| packages_needed_by(&entry.item));
        let more: Vec<_> = needed.filter(|package| !self.packages.contains(package)).collect();
        if !more.is_empty() {
            self.packages.extend(more);
            return self.run();
        }
        expansion.steps.sort_by_key(|&(_, pass)| pass);
        Ok(expansion)
    }

    fn expand(&mut self, layers: &[&Layer], depth: usize, pass: usize, expansion: &mut Expansion) -> Result<()> {
        if depth > MAX_DEPTH {
            fail!("The presets make a cycle: one of them comes to include itself.");
        }
        let key = (addresses(layers), self.packages.clone());
        expansion.key.extend(&key.0);
        let chain = match self.chains.get(&key) {
            Some(chain) => chain.clone(),
            None => {
                let chain = self.chain(layers)?;
                self.chains.entry(key).or_insert(chain).clone()
            }
        };
        chain.iter().try_for_each(|link| self.follow(link, depth, pass, expansion))
    }

    fn follow(&mut self, link: &Link, depth: usize, pass: usize, expansion: &mut Expansion) -> Result<()> {
        match link {
            Link::Step(entry) => expansion.steps.push((entry.clone(), pass)),
            Link::Preset(all) => {
                let mut own = Vec::new();
                for layer in all {
                    if layer.applies_to(self.file, self.project)? {
                        own.push(layer.clone());
                    }
                }
                expansion.key.push(0);
                self.expand(&own.iter().map(Arc::as_ref).collect::<Vec<_>>(), depth + 1, pass, expansion)?;
                expansion.layers.extend(own);
            }
            Link::OwnPass(link) => {
                expansion.last_pass += 1;
                self.follow(link, depth, expansion.last_pass, expansion)?;
            }
        }
        Ok(())
    }

    /// Plugins run first to last, and then presets last to first. Those with a pass of their own follow, first to last.
    fn chain(&mut self, layers: &[&Layer]) -> Result<Chain> {
        let mut plugins = merge(layers, |layer| &layer.plugins, self.project)?;
        let mut presets = merge(layers, |layer| &layer.presets, self.project)?;
        for Entry { item, .. } in plugins.iter_mut().chain(&mut presets) {
            item.is_from_package = self.packages.contains(&item.name.as_str());
        }
        let mut links: Vec<_> = plugins.into_iter().map(|entry| Link::Step(entry.into())).collect();
        let (apart, together): (Vec<_>, Vec<_>) = presets.into_iter().partition(|entry| entry.wants_own_pass);
        for entry in together.into_iter().rev().chain(apart) {
            let has_own_pass = entry.wants_own_pass;
            let link = match entry.item.is_built_in() {
                true => Link::Step(entry.into()),
                false => Link::Preset(self.call_preset(&entry)?.into_iter().map(Arc::new).collect()),
            };
            links.push(if has_own_pass { Link::OwnPass(link.into()) } else { link });
        }
        Ok(links.into())
    }

    fn call_preset(&mut self, Entry { item, origin, .. }: &Entry) -> Result<Vec<Layer>> {
        let mut context = self.project.context();
        context["targets"] = Settings::of(self.top)?.targets(self.project, self.reads)?.to_json();
        let options = item.call(context, self.project).map_err(|error| origin.blame(error))?;
        let origin = Origin { file: Some(item.place().into()), folder: item.folder.clone(), is_preset: true };
        Flattener::new(self.project, self.reads).flatten(&options, &origin, &[])
    }
}
