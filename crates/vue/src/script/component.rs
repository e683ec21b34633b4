//! Writes the module of a component with `<script setup>`: imports, what was hoisted, options, and `setup()`.

use std::path::Path;

use shinar_ast::{Dialect, Features, Kind, NodeId};

use super::code::{Result, quoted};
use super::plain::{DEFAULT_NAME, default_export, write_with_default_as};
use super::setup::Setup;
use super::{Script, Template, use_css_vars};
use crate::sfc::output::Output;
use crate::template::BindingType;

impl Setup<'_> {
    pub fn write(mut self) -> Result<Script> {
        let (code, input, options) = (self.code, self.input, self.options);
        let is_ts = code.dialect == Dialect::TypeScript;
        let css_vars = use_css_vars(input, options, &self.bindings)?;
        let declarations = [("props", self.props_option()?), ("emits", self.emits_option()?)];
        let has_own_render = matches!(input.template, Template::Absent) && self.script_option("render").is_some();
        let is_inline = options.inline_template && !has_own_render;
        let has_render = is_inline && matches!(input.template, Template::Html { .. } | Template::Foreign);
        let needs_unref = css_vars.as_ref().is_some_and(|&(_, needs_unref)| needs_unref);
        self.helpers.extend(css_vars.is_some().then_some("useCssVars"));
        self.helpers.extend((needs_unref && !has_render).then_some("unref"));
        self.helpers.extend(is_ts.then_some("defineComponent"));

        let mut out = Output::new(input.source, input.source.len() + 1024, options.source_map);
        let has_default = self.write_module_level(&mut out);
        match options.default_as {
            Some(name) => out.push_all(["\nconst ", name, " = "]),
            None => out.push("\nexport default "),
        }
        let defined = code.bare(code.nth_argument(self.macros.options, 0)).get().map(|node| code.operand(node));
        let bases: Vec<&str> = has_default.then_some(DEFAULT_NAME).into_iter().chain(defined.as_deref()).collect();
        if is_ts {
            out.push("/*@__PURE__*/_defineComponent({");
            bases.iter().for_each(|base| out.push_all(["\n  ...", base, ","]));
        } else if bases.is_empty() {
            out.push("{");
        } else {
            out.push_all(["/*@__PURE__*/Object.assign(", &bases.join(", "), ", {"]);
        }
        let path = Path::new(input.filename.rsplit(['/', '\\']).next().unwrap_or_default());
        let has_name = self.script_option("name").is_some();
        if let Some(stem) =
            path.extension().and(path.file_stem()).filter(|_| !has_name && input.filename != "anonymous.vue")
        {
            out.push_all(["\n  __name: ", &quoted(&stem.to_string_lossy()), ","]);
        }
        if has_render && options.ssr {
            out.push("\n  __ssrInlineRender: true,");
        }
        for (name, value) in declarations {
            value.iter().for_each(|value| out.push_all(["\n  ", name, ": ", value, ","]));
        }

        self.write_signature(&mut out);
        css_vars.iter().for_each(|(call, _)| out.push_all([call, "\n"]));
        out.copy_edited(code.extent, std::mem::take(&mut self.edits));
        let mut render_at = None;
        if has_render {
            out.push("\n");
            out.push_from(0, "return (\n");
            render_at = Some(out.code.len());
            out.push(")");
        } else if is_inline {
            out.push("\nreturn () => {}");
        } else {
            self.write_returned(&mut out);
        }
        out.push(if is_ts || !bases.is_empty() { "\n}\n\n})" } else { "\n}\n\n}" });
        Ok(Script {
            mappings: out.mappings().map(|mappings| if has_render { mappings + ";" } else { mappings }),
            code: out.code,
            render_at,
            lacks_unref: needs_unref && has_render,
            dependencies: self.types.dependencies(),
            imports: self.imports.by_local.into_values().collect(),
            bindings: Some(self.bindings),
        })
    }

    /// An option in `export default {}` or `export default f({})` of the plain `<script>`.
    fn script_option(&self, name: &str) -> Option<NodeId> {
        let script = self.script?;
        let exported = script.declaration(default_export(script));
        let object =
            if script.kind(exported) == Kind::CallExpression { script.nth_argument(exported, 0) } else { exported };
        script.properties(object).iter().copied().find(|&option| script.key_of(option).as_deref() == Some(name))
    }

    /// Writes all that comes before the component, and tells whether that declares [`DEFAULT_NAME`].
    fn write_module_level(&self, out: &mut Output) -> bool {
        let code = self.code;
        let is_imported = |name: &str| self.imports.vue_name(&["_", name].concat()) == Some(name);
        let helpers = self.helpers.iter().filter(|name| !is_imported(name));
        let helpers: Vec<_> = helpers.map(|&name| [name, " as _", name].concat()).collect();
        if !helpers.is_empty() {
            let runtime = self.options.runtime_module_name.map_or("'vue'".into(), quoted);
            out.push_all(["import { ", &helpers.join(", "), " } from ", &runtime, "\n"]);
        }
        self.imports.write(code, out);
        let mut has_default = false;
        let mut write_script = |out: &mut Output, is_first| {
            if let Some(script) = self.script.filter(|script| (script.extent.start < code.extent.start) == is_first) {
                has_default = write_with_default_as(script, DEFAULT_NAME, DEFAULT_NAME, out);
                out.push("\n");
            }
        };
        write_script(out, false);
        for &statement in &self.hoisted {
            out.copy(code.in_file(code.span(statement)));
            out.push("\n");
        }
        write_script(out, true);
        has_default
    }

    fn write_signature(&self, out: &mut Output) {
        let (code, macros) = (self.code, &self.macros);
        let has_expose = macros.expose.is_some() || !self.options.inline_template;
        let context = match (has_expose, macros.is_emit_used) {
            (true, true) => ", { expose: __expose, emit: __emit }",
            (true, false) => ", { expose: __expose }",
            (false, true) => ", { emit: __emit }",
            (false, false) => "",
        };
        let is_async = if code.contains(code.root(), Features::AWAIT) { "async " } else { "" };
        let annotation = if code.type_parameters(macros.props).is_some() { ": any" } else { "" };
        out.push_all(["\n  ", is_async, "setup(__props", annotation, context, ") {\n"]);
        // What `setup()` returns is for the template alone.
        if has_expose && macros.expose.is_none() {
            out.push("  __expose();\n");
        }
        if self.helpers.contains(&"withAsyncContext") {
            let is_ts = code.dialect == Dialect::TypeScript;
            out.push(if is_ts { "let __temp: any, __restore: any;\n" } else { "let __temp, __restore;\n" });
        }
    }

    /// Returns the variables, for a template that is compiled apart.
    fn write_returned(&self, out: &mut Output) {
        let imports = &self.imports.by_local;
        let imported = imports.iter().filter(|(_, import)| !import.is_type && import.is_used_in_template);
        let names = self.outer.keys().chain(self.inner.keys()).chain(imported.map(|(name, _)| name));
        out.push("\nconst __returned__ = {");
        for (index, &name) in
            names.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().enumerate()
        {
            out.push(if index == 0 { " " } else { ", " });
            let import = imports.get(name).filter(|import| !import.is_type && import.is_used_in_template);
            let may_change = import.is_some_and(|import| import.source != "vue" && !import.source.ends_with(".vue"));
            if may_change {
                out.push_all(["get ", name, "() { return ", name, " }"]);
            } else if self.bindings.types.get(name) == Some(&BindingType::SetupLet) {
                let value = if name == "v" { "_v" } else { "v" };
                out.push_all([
                    "get ",
                    name,
                    "() { return ",
                    name,
                    " }, set ",
                    name,
                    "(",
                    value,
                    ") { ",
                    name,
                    " = ",
                    value,
                    " }",
                ]);
            } else {
                out.push(name);
            }
        }
        out.push(" }\nObject.defineProperty(__returned__, '__isScriptSetup', { enumerable: false, value: true })");
        out.push("\nreturn __returned__");
    }
}
