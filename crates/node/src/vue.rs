//! The template compiler. `js/vue/template.js` gives it Vue's shape.

use std::cell::{Cell, RefCell};

use napi::bindgen_prelude::{Array, Either, Function, Unknown};
use napi::{Env, Error, Result};
use napi_derive::napi;
use serde_json::{Value, json};
use shinar::ast::with_deep_stack;
use shinar::vue::template::ast::{Namespace, Node};
use shinar::vue::template::{self, Arena, AssetUrls, BindingType, Bindings, Options, ParseOptions, Places};

use crate::text::{Text, with_text};

thread_local! {
    static ARENA: Cell<Arena> = Cell::default();
}

/// The bits of `flags`, as `js/vue/options.js` sets them.
#[derive(Clone, Copy)]
enum Flag {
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
    HasBindings,
    PlainScript,
    IsProd,
}

/// Options cross as one number and one string, because each further argument costs as much as a small element.
struct Settings<'s> {
    flags: u32,
    filename: &'s str,
    scope_id: &'s str,
    /// `name\ttype\t`, and for an aliased prop `name\ttype=prop\t`.
    bindings: &'s str,
    /// The options that few people set.
    rare: Value,
    custom_elements: Vec<String>,
}

impl<'s> Settings<'s> {
    fn new(flags: u32, texts: &'s str) -> Result<Self> {
        let mut parts = texts.splitn(4, '\0');
        let [filename, scope_id, rare, bindings] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        let rare = if rare.is_empty() {
            Value::Null
        } else {
            serde_json::from_str(rare).map_err(|error| Error::from_reason(error.to_string()))?
        };
        Ok(Self { flags, filename, scope_id, bindings, rare, custom_elements: Vec::new() })
    }

    fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u32 & 1 != 0
    }

    fn parse_options<'o>(&'o self, is_custom_element: &'o dyn Fn(&str) -> bool) -> ParseOptions<'o> {
        let delimiters = &self.rare["delimiters"];
        ParseOptions {
            sfc: self.has(Flag::Sfc),
            expressions: self.has(Flag::PrefixIdentifiers),
            comments: self.has(Flag::Comments),
            preserve_whitespace: self.has(Flag::PreserveWhitespace),
            delimiters: (delimiters[0].as_str().unwrap_or("{{"), delimiters[1].as_str().unwrap_or("}}")),
            namespace: match self.rare["ns"].as_u64() {
                Some(1) => Namespace::Svg,
                Some(2) => Namespace::MathMl,
                _ => Namespace::Html,
            },
            is_custom_element: Some(is_custom_element),
        }
    }

    /// JavaScript cannot run on our own stack, so a first parse lists the tags to ask about.
    fn ask_about_tags(&mut self, source: &str, is_custom_element: Option<Function<&str, bool>>) -> Result<()> {
        let Some(is_custom_element) = is_custom_element else { return Ok(()) };
        let tags = RefCell::new(std::collections::BTreeSet::new());
        let note = |tag: &str| tags.borrow_mut().insert(tag.to_owned());
        template::parse(&Arena::new(), source, &ParseOptions { expressions: false, ..self.parse_options(&note) });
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

    fn bindings(&self) -> Bindings {
        let mut bindings = Bindings { is_plain_script: self.has(Flag::PlainScript), ..Bindings::default() };
        bindings.types.reserve(self.bindings.len() / 16);
        let mut fields = self.bindings.split('\t');
        while let (Some(name), Some(kind)) = (fields.next(), fields.next()) {
            let alias = kind.strip_prefix("props-aliased=");
            bindings.props_aliases.extend(alias.map(|prop| (name.into(), prop.into())));
            let kind = if alias.is_some() { Some(BindingType::PropsAliased) } else { BindingType::from_name(kind) };
            bindings.types.extend(kind.map(|kind| (name.into(), kind)));
        }
        bindings
    }

    fn asset_urls(&self) -> AssetUrls {
        let settings = &self.rare["assets"];
        AssetUrls {
            base: settings["base"].as_str().map(Into::into),
            include_absolute: settings["includeAbsolute"] == true,
            tags: settings["tags"]
                .as_object()
                .map(|tags| tags.iter().map(|(tag, names)| (tag.clone(), strings(names))).collect()),
        }
    }

    fn css_vars(&self) -> String {
        let variables = strings(&self.rare["cssVars"]);
        if variables.is_empty() {
            return String::new();
        }
        shinar::vue::style::css_vars_object(
            &variables,
            self.rare["id"].as_str().unwrap_or_default(),
            self.has(Flag::IsProd),
            true,
        )
    }

    fn compile(&self, arena: &Arena, source: &str) -> template::Compiled {
        let is_custom_element = |tag: &str| self.is_custom_element(tag);
        let (bindings, asset_urls, css_vars) = (self.bindings(), self.asset_urls(), self.css_vars());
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
            bindings: self.has(Flag::HasBindings).then_some(&bindings),
            asset_urls: self.has(Flag::AssetUrls).then_some(&asset_urls),
            is_custom_element: Some(&is_custom_element),
            runtime_module_name: self.rare["runtimeModuleName"].as_str(),
            runtime_global_name: self.rare["runtimeGlobalName"].as_str(),
            ssr_runtime_module_name: self.rare["ssrRuntimeModuleName"].as_str(),
            source_map: self.has(Flag::SourceMap),
        };
        let root = template::parse(arena, source, &self.parse_options(&is_custom_element));
        let mut compiled = template::compile(arena, source, self.template_of(root.children), &options);
        // The errors of a whole file were reported when it was split into blocks.
        if !self.has(Flag::Sfc) {
            compiled.errors.splice(..0, root.errors);
        }
        compiled
    }

    fn template_of<'a>(&self, nodes: &'a [Node<'a>]) -> &'a [Node<'a>] {
        let block = |node: &Node<'a>| match node {
            Node::Element(element) if element.tag == "template" => Some(element.children),
            _ => None,
        };
        if self.has(Flag::Sfc) { nodes.iter().find_map(block).unwrap_or_default() } else { nodes }
    }
}

fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(|item| item.as_str().map(Into::into)).collect()
}

fn errors_json(errors: &[template::Error], source: &str) -> String {
    if errors.is_empty() {
        return "[]".into();
    }
    let places = Places::new(source);
    let entry = |error: &template::Error| {
        json!([error.code as u32, error.message, places.at(error.span.start), places.at(error.span.end)])
    };
    Value::from_iter(errors.iter().map(entry)).to_string()
}

/// Gives `[code, preamble, errors as JSON, mappings]`, or the code alone if there is nothing else to say.
#[napi(catch_unwind)]
pub fn compile_template<'env>(
    env: &'env Env,
    source: Unknown,
    flags: u32,
    texts: String,
    is_custom_element: Option<Function<&str, bool>>,
) -> Result<Either<Text<String>, Array<'env>>> {
    let mut settings = Settings::new(flags, &texts)?;
    with_text(source, settings.has(Flag::Wide), |source| {
        settings.ask_about_tags(source, is_custom_element)?;
        let mut arena = ARENA.take();
        let compiled = with_deep_stack(|| settings.compile(&arena, source));
        arena.reset();
        ARENA.set(arena);
        if compiled.errors.is_empty() && !settings.has(Flag::Inline) && !settings.has(Flag::SourceMap) {
            return Ok(Either::A(Text(compiled.code)));
        }
        let mut parts = env.create_array(4)?;
        parts.set(0, Text(&compiled.code))?;
        parts.set(1, Text(&compiled.preamble))?;
        parts.set(2, Text(errors_json(&compiled.errors, source)))?;
        if settings.has(Flag::SourceMap) {
            parts.set(3, Text(template::encode_mappings(&compiled.mappings, &compiled.code, source)))?;
        }
        Ok(Either::B(parts))
    })
}

/// Gives `[root, errors]` as JSON.
#[napi(catch_unwind)]
pub fn parse_template(
    source: Unknown,
    flags: u32,
    texts: String,
    is_custom_element: Option<Function<&str, bool>>,
) -> Result<Text<String>> {
    let mut settings = Settings::new(flags, &texts)?;
    with_text(source, settings.has(Flag::Wide), |source| {
        settings.ask_about_tags(source, is_custom_element)?;
        Ok(Text(with_deep_stack(|| {
            let arena = Arena::new();
            let root = template::parse(&arena, source, &settings.parse_options(&|tag| settings.is_custom_element(tag)));
            format!(
                "[{},{}]",
                template::ast_json(source, settings.template_of(root.children)),
                errors_json(&root.errors, source)
            )
        })))
    })
}
