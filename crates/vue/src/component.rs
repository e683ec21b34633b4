//! A whole `.vue` file to a module and a style sheet, as a bundler's plugin would put them together.

use std::path::PathBuf;

use shinar_ast::{Error, Span};

use crate::project::Module;
use crate::script::{self, Block, Input, Script, Template};
use crate::sfc::{self, Descriptor, has_attribute, setting};
use crate::style::variables::hash_sum;
use crate::style::{StyleOptions, compile_style, css_vars_object};
use crate::template::text::push_quoted;
use crate::template::{self, Arena, BindingType, Bindings, Compiled, ParseOptions};
use crate::{Piece, ProjectCompilers};

/// What the module calls the component.
const NAME: &str = "_sfc_main";

/// Tells whether the file at a path may be read.
pub type Readable<'a> = &'a (dyn Fn(&str) -> bool + Sync);

#[derive(Clone, Copy, Default)]
pub struct ComponentOptions<'a> {
    pub filename: &'a str,
    /// The file's place in its project. With the source, it makes the id that scoped styles use.
    pub relative_path: &'a str,
    /// Makes the id from the path alone, so that an edit does not change it.
    pub keeps_id: bool,
    pub is_prod: bool,
    pub ssr: bool,
    /// Keeps the render function out of `setup()`, as hot reloading needs.
    pub separate_render: bool,
    pub source_map: bool,
    /// If set, Sass and types are read only from the files that it allows.
    pub readable: Option<Readable<'a>>,
    /// Passes over the custom blocks and the styles that need a bundler, which are otherwise errors.
    pub skips_foreign_blocks: bool,
    /// Where Sass looks for what it does not find beside the file.
    pub load_paths: &'a [PathBuf],
    pub project: Option<&'a dyn ProjectCompilers>,
}

pub struct Component {
    /// A module whose default export is the component.
    pub code: String,
    /// The language of `code`: `js`, `jsx`, `ts` or `tsx`.
    pub lang: String,
    /// Empty if there is no style.
    pub css: String,
    /// With a source map: the `mappings` of the script and of the render function, each with the line that it starts on.
    pub mappings: Vec<(usize, String)>,
    /// With a source map: a piece of `css` for each style.
    pub css_pieces: Vec<Piece>,
    /// The files that Sass and types were read from.
    pub dependencies: Vec<PathBuf>,
    /// Each with the byte offset that it is about.
    pub warnings: Vec<(Option<u32>, String)>,
}

pub fn compile_component(source: &str, options: &ComponentOptions) -> Result<Component, Error> {
    let arena = Arena::new();
    let parse_options = ParseOptions { expressions: true, comments: !options.is_prod, ..ParseOptions::default() };
    let file = sfc::parse(&arena, source, &parse_options, false);
    if let Some(error) = file.errors.first() {
        return Err(Error::new(error.span, error.message.clone()));
    }
    refuse_unsupported(&file, options)?;
    let id = format!("{:08x}", hash_sum(&[options.relative_path, if options.keeps_id { "" } else { source }].concat()));
    let lang = file.script_setup.or(file.script).and_then(|block| setting(block, "lang")).unwrap_or("js");
    let is_scoped = file.styles.iter().any(|style| has_attribute(style, "scoped"));
    let scope_id = is_scoped.then(|| format!("data-v-{id}"));
    let compiler = Compiler { source, file: &file, options, id, scope_id, is_ts: lang.starts_with("ts") };

    let own = options.project.and_then(|project| project.module(source, &compiler.id, options));
    let Module { code, mappings, dependencies, warnings } = own.unwrap_or_else(|| compiler.module(&arena))?;
    let mut component = Component {
        code,
        lang: lang.into(),
        css: String::new(),
        mappings,
        css_pieces: Vec::new(),
        dependencies,
        warnings,
    };
    compiler.add_styles(&mut component)?;
    component.code.extend(compiler.scope_id.map(|id| format!("\n{NAME}.__scopeId = \"{id}\"")));
    component.code += &format!("\nexport default {NAME}");
    Ok(component)
}

/// The props that a template can use by name. There are none if the script does not compile.
pub fn prop_names(source: &str, options: &ComponentOptions) -> Vec<String> {
    let arena = Arena::new();
    let file = sfc::parse(&arena, source, &ParseOptions { expressions: true, ..ParseOptions::default() }, false);
    let compiler = Compiler { source, file: &file, options, id: String::new(), scope_id: None, is_ts: false };
    let bindings = compiler.script().ok().and_then(|script| script.bindings).into_iter().flat_map(|it| it.types);
    bindings.filter_map(|(name, kind)| (kind == BindingType::Props).then(|| name.into())).collect()
}

fn count_lines(text: &str) -> usize {
    text.matches('\n').count()
}

fn refuse_unsupported(file: &Descriptor, options: &ComponentOptions) -> Result<(), Error> {
    let refuse = |block: sfc::Block, what: &str| {
        Err(Error::new(block.span, format!("{what} is not supported without a bundler.")))
    };
    let (styles, custom_blocks) =
        if options.skips_foreign_blocks { (&[][..], &[][..]) } else { (&file.styles[..], &file.custom_blocks[..]) };
    for &block in [&file.template, &file.script, &file.script_setup].into_iter().flatten().chain(styles) {
        match (block.tag, setting(block, "lang")) {
            _ if has_attribute(block, "src") => return refuse(block, "A block with src"),
            (_, None) | ("template", Some("html")) | ("script", Some("js" | "jsx" | "ts" | "tsx")) | ("style", _) => {}
            (tag, Some(lang)) => return refuse(block, &format!("A {tag} in {lang}")),
        }
    }
    custom_blocks.first().map_or(Ok(()), |block| refuse(block, &format!("The custom block <{}>", block.tag)))
}

struct Compiler<'a> {
    source: &'a str,
    file: &'a Descriptor<'a>,
    options: &'a ComponentOptions<'a>,
    id: String,
    scope_id: Option<String>,
    is_ts: bool,
}

impl Compiler<'_> {
    fn module(&self, arena: &Arena) -> Result<Module, Error> {
        let Self { source, file, options, .. } = *self;
        let Script { mut code, bindings, render_at, lacks_unref, mappings, dependencies, .. } = self.script()?;
        let mut mappings = Vec::from_iter(mappings.map(|mappings| (0, mappings)));
        let dependencies = dependencies.iter().map(|path| PathBuf::from(&**path)).collect();
        let Some(block) = file.template else {
            return Ok(Module { code, mappings, dependencies, warnings: Vec::new() });
        };

        let bindings = bindings.as_ref().filter(|_| file.script.or(file.script_setup).is_some());
        let render = self.template(arena, block, bindings, render_at.is_some())?;
        if options.source_map {
            let line = render_at.map_or_else(|| count_lines(&code) + 1, |at| count_lines(&code[..at]));
            mappings.push((line, template::encode_mappings(&render.mappings, &render.code, source)));
        }
        if let Some(at) = render_at {
            code.insert_str(at, &render.code);
            let lacks_unref = lacks_unref && !render.helpers.contains(&"unref");
            let unref = if lacks_unref { "import { unref as _unref } from 'vue'\n" } else { "" };
            mappings.iter_mut().for_each(|(line, _)| *line += count_lines(unref) + count_lines(&render.preamble));
            code = [unref, &render.preamble, &code].concat();
        } else {
            let name = if options.ssr { "ssrRender" } else { "render" };
            let function =
                render.code.replacen(&format!("\nexport function {name}"), &format!("\nfunction _sfc_{name}"), 1);
            code += &format!("\n{function}\n{NAME}.{name} = _sfc_{name}");
        }
        let warnings = render.warnings.into_iter().map(|(span, message)| (Some(span.start), message)).collect();
        Ok(Module { code, mappings, dependencies, warnings })
    }

    fn script(&self) -> Result<Script, Error> {
        let Self { source, file, options, .. } = *self;
        let usage = std::cell::LazyCell::new(|| template::usage(file.template_nodes()));
        let (uses, is_model) =
            (|name: &str| usage.identifiers.contains(name), |name: &str| usage.models.contains(name));
        // No script is as an empty one.
        let empty = file.script_setup.is_none().then_some(Block { span: Span::NONE, lang: None });
        let input = Input {
            source,
            filename: options.filename,
            script: file.script.map(Block::of).or(empty),
            setup: file.script_setup.map(Block::of),
            css_vars: &file.css_vars,
            template: file.template.map_or(Template::Absent, |_| Template::Html { uses: &uses, is_model: &is_model }),
        };
        let ComponentOptions { is_prod, ssr, source_map, readable, .. } = *options;
        let settings = script::Options {
            id: &self.id,
            is_prod,
            ssr,
            inline_template: !options.separate_render,
            source_map,
            readable,
            default_as: Some(NAME),
            ..Default::default()
        };
        script::compile(&input, &settings)
    }

    fn template(
        &self,
        arena: &Arena,
        block: sfc::Block,
        bindings: Option<&Bindings>,
        inline: bool,
    ) -> Result<Compiled, Error> {
        let ComponentOptions { filename, is_prod, ssr, .. } = *self.options;
        let has_vars = ssr && !self.file.css_vars.is_empty();
        let css_vars =
            if has_vars { css_vars_object(&self.file.css_vars, &self.id, is_prod, true) } else { String::new() };
        // Only a bundler can import an image, so URLs stay as they are.
        let options = template::Options {
            inline,
            is_ts: self.is_ts,
            ssr,
            ssr_css_vars: &css_vars,
            production_build: is_prod,
            scope_id: self.scope_id.as_deref(),
            no_slotted: !self.file.slotted,
            filename,
            bindings,
            source_map: self.options.source_map,
            ..template::Options::for_component()
        };
        let compiled = template::compile(arena, self.source, block.children, &options);
        compiled.errors.first().map(|error| Error::new(error.span, error.message.clone())).map_or(Ok(compiled), Err)
    }

    /// Adds the CSS, and adds the names of any CSS Modules to the code.
    fn add_styles(&self, component: &mut Component) -> Result<(), Error> {
        let Component { code, css, css_pieces, dependencies, .. } = component;
        let ComponentOptions { filename, is_prod, source_map, readable, load_paths, project, .. } = *self.options;
        let mut modules = String::new();
        for &block in &self.file.styles {
            let is_native = matches!(setting(block, "lang"), None | Some("css" | "postcss" | "scss" | "sass"));
            if self.options.skips_foreign_blocks && (!is_native || has_attribute(block, "src")) {
                *css += "/* This style is left out, because only a bundler can compile it. */\n";
                continue;
            }
            let options = StyleOptions {
                filename,
                id: &self.id,
                lang: setting(block, "lang"),
                scoped: has_attribute(block, "scoped"),
                modules: has_attribute(block, "module"),
                is_prod,
                source_map,
                load_paths,
                readable,
                project,
            };
            // The indented syntax reads the space before its first rule.
            let blank = &self.source[block.inner.range()];
            let blank = if options.lang == Some("sass") { 0 } else { blank.len() - blank.trim_start().len() };
            let content = Span::new(block.inner.start + blank as u32, block.inner.end);
            let style = compile_style(&self.source[content.range()], &options).map_err(|error| {
                let at = error.offset.map_or(block.span.start, |offset| content.start + offset);
                Error::new(Span::new(at, at), error.message)
            })?;
            dependencies.extend(style.dependencies);
            if source_map {
                let origin = Some(sfc::block_mappings(self.source, content));
                css_pieces.push(Piece { line: count_lines(css), trail: style.trail, origin });
            }
            css.extend([style.code.trim_end(), "\n"]);
            if options.modules {
                // Blocks of one name add to one module.
                let mut module = format!("{NAME}.__cssModules[");
                push_quoted(&mut module, setting(block, "module").unwrap_or("$style"));
                modules += &format!("\n{module}] = Object.assign({module}] || {{}}, {{");
                for (name, names) in &style.exports {
                    push_quoted(&mut modules, name);
                    modules += ": ";
                    push_quoted(&mut modules, names);
                    modules += ", ";
                }
                modules += "})";
            }
        }
        code.extend((!modules.is_empty()).then(|| format!("\n{NAME}.__cssModules = {{}}{modules}")));
        Ok(())
    }
}
