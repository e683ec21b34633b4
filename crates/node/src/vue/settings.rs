//! The options of the template parser and compiler, as `js/vue/options.js` sends them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use napi::Result;
use napi::bindgen_prelude::Function;
use serde::Deserialize;
use shinar::ast::with_deep_stack;
use shinar::vue::style::css_vars_object;
use shinar::vue::template::ast::Node;
use shinar::vue::template::{self, Arena, AssetUrls, Bindings, Compiled, Linked, Options, ParseOptions};

use super::tree;

/// The bits of `flags`.
#[derive(Clone, Copy)]
pub enum Flag {
    Wide,
    Sfc,
    Module,
    PrefixIdentifiers,
    HoistStatic,
    CacheHandlers,
    Inline,
    TypeScript,
    Ssr,
    ProductionBuild,
    NoSlotted,
    Comments,
    PreserveWhitespace,
    SourceMap,
    AssetUrls,
    PlainScript,
    IsProd,
    /// A tree is wanted in the short form, whose places are only offsets.
    Outline,
}

/// Options cross as one number and one string, because each further argument costs as much as a small element.
pub struct Settings<'s> {
    flags: u32,
    filename: &'s str,
    scope_id: &'s str,
    bindings: Option<Bindings>,
    rare: Rare,
    custom_elements: Vec<String>,
}

/// The options that few people set.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rare {
    delimiters: Option<(String, String)>,
    ns: u8,
    runtime_module_name: Option<String>,
    runtime_global_name: Option<String>,
    ssr_runtime_module_name: Option<String>,
    assets: Assets,
    css_vars: Vec<String>,
    id: String,
    /// What to compile in place of the tree of the source.
    tree: Option<Vec<tree::Node>>,
    linked: Option<Linked>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Assets {
    base: Option<String>,
    include_absolute: Option<bool>,
    tags: Option<BTreeMap<String, Vec<String>>>,
}

/// What decides the tree of a source.
#[derive(PartialEq)]
pub struct Reading([bool; 3], Option<(String, String)>, u8, Vec<String>);

impl<'s> Settings<'s> {
    pub fn new(flags: u32, texts: &'s str) -> Result<Self> {
        let mut parts = texts.splitn(4, '\0');
        let [filename, scope_id, rare, bindings] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        let rare = if rare.is_empty() { Rare::default() } else { super::from_json(rare)? };
        let is_plain_script = flags >> Flag::PlainScript as u32 & 1 != 0;
        let bindings = (!bindings.is_empty()).then(|| super::from_json(bindings)).transpose()?;
        let bindings = bindings.map(|bindings| Bindings { is_plain_script, ..bindings });
        Ok(Self { flags, filename, scope_id, bindings, rare, custom_elements: Vec::new() })
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u32 & 1 != 0
    }

    pub fn tree(&self) -> Option<&[tree::Node]> {
        self.rare.tree.as_deref()
    }

    pub fn reading(&self) -> Reading {
        let flags = [Flag::PrefixIdentifiers, Flag::Comments, Flag::PreserveWhitespace].map(|flag| self.has(flag));
        Reading(flags, self.rare.delimiters.clone(), self.rare.ns, self.custom_elements.clone())
    }

    pub fn with_parse_options<T>(&self, parse: impl FnOnce(&ParseOptions) -> T) -> T {
        parse(&ParseOptions {
            sfc: self.has(Flag::Sfc),
            expressions: self.has(Flag::PrefixIdentifiers),
            comments: self.has(Flag::Comments),
            preserve_whitespace: self.has(Flag::PreserveWhitespace),
            delimiters: self.rare.delimiters.as_ref().map_or(("{{", "}}"), |(open, close)| (open, close)),
            namespace: tree::namespace(self.rare.ns),
            is_custom_element: Some(&|tag| self.is_custom_element(tag)),
        })
    }

    /// JavaScript cannot run on our own stack, so a first parse lists the tags to ask about.
    pub fn ask_about_tags(&mut self, source: &str, is_custom_element: Option<Function<&str, bool>>) -> Result<()> {
        let Some(is_custom_element) = is_custom_element else { return Ok(()) };
        let tags = RefCell::new(BTreeSet::new());
        let note = |tag: &str| tags.borrow_mut().insert(tag.to_owned());
        self.with_parse_options(|options| {
            let options = ParseOptions { expressions: false, is_custom_element: Some(&note), ..*options };
            with_deep_stack(|| drop(template::parse(&Arena::new(), source, &options)));
        });
        for tag in tags.take() {
            if is_custom_element.call(&tag)? {
                self.custom_elements.push(tag);
            }
        }
        Ok(())
    }

    fn is_custom_element(&self, tag: &str) -> bool {
        self.custom_elements.iter().any(|custom| custom == tag)
    }

    pub fn compile<'a>(&self, arena: &'a Arena, source: &str, nodes: &'a [Node<'a>]) -> Compiled {
        let Rare { assets, css_vars, id, .. } = &self.rare;
        let asset_urls = AssetUrls {
            base: assets.base.clone(),
            include_absolute: assets.include_absolute.unwrap_or_default(),
            tags: assets.tags.clone().map(Vec::from_iter),
        };
        let css_vars = if css_vars.is_empty() {
            String::new()
        } else {
            css_vars_object(css_vars, id, self.has(Flag::IsProd), true)
        };
        let is_custom_element = |tag: &str| self.is_custom_element(tag);
        let options = Options {
            module: self.has(Flag::Module),
            prefix_identifiers: self.has(Flag::PrefixIdentifiers),
            hoist_static: self.has(Flag::HoistStatic),
            cache_handlers: self.has(Flag::CacheHandlers),
            inline: self.has(Flag::Inline),
            is_ts: self.has(Flag::TypeScript),
            ssr: self.has(Flag::Ssr),
            ssr_css_vars: &css_vars,
            production_build: self.has(Flag::ProductionBuild),
            scope_id: Some(self.scope_id).filter(|id| !id.is_empty()),
            no_slotted: self.has(Flag::NoSlotted),
            filename: self.filename,
            bindings: self.bindings.as_ref(),
            asset_urls: self.has(Flag::AssetUrls).then_some(&asset_urls),
            is_custom_element: Some(&is_custom_element),
            runtime_module_name: self.rare.runtime_module_name.as_deref(),
            runtime_global_name: self.rare.runtime_global_name.as_deref(),
            ssr_runtime_module_name: self.rare.ssr_runtime_module_name.as_deref(),
            source_map: self.has(Flag::SourceMap),
            lists_assets: self.rare.tree.is_some(),
            linked: self.rare.linked.as_ref(),
        };
        template::compile(arena, source, nodes, &options)
    }
}
