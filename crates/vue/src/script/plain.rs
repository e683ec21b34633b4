//! A `<script>` without `setup`. It is left as it is, unless the component needs a name to be added to.
//!
//! `export default {}` becomes `const __default__ = {}`.

use shinar_ast::{Kind, NodeId, Span};

use super::code::{Code, Result, Syntax};
use super::{Block, Input, Options, Script, use_css_vars};
use crate::sfc::output::{Edits, Output};
use crate::template::{BindingType, Bindings};

pub const DEFAULT_NAME: &str = "__default__";

pub fn compile(code: &Code, input: &Input, options: &Options) -> Result<Script> {
    let mut bindings = option_bindings(code);
    bindings.is_plain_script = code.kind(code.declaration(default_export(code))) == Kind::ObjectExpression;
    let mut out = Output::new(input.source, code.source_text().len() + 64, options.source_map);
    if input.css_vars.is_empty() && options.default_as.is_none() {
        out.copy(code.extent);
    } else {
        let name = options.default_as.unwrap_or(DEFAULT_NAME);
        write_named(code, name, &mut out);
        if let Some((call, _)) = use_css_vars(input, options, &bindings)? {
            let runtime = options.runtime_module_name.map_or("'vue'".into(), super::code::quoted);
            out.push(&format!(
                "\nimport {{ useCssVars as _useCssVars }} from {runtime}\n\
                 const __injectCSSVars__ = () => {{\n{call}\n}}\n\
                 const __setup__ = {name}.setup\n\
                 {name}.setup = __setup__\n  \
                 ? (props, ctx) => {{ __injectCSSVars__(); return __setup__(props, ctx) }}\n  \
                 : __injectCSSVars__\n"
            ));
        }
        if options.default_as.is_none() {
            out.push_all(["\nexport default ", name]);
        }
    }
    Ok(Script { mappings: out.mappings(), code: out.code, bindings: Some(bindings), ..Script::default() })
}

/// Makes the default export of a module a constant called `name`.
pub fn rewrite_default(source: &str, name: &str, syntax: Syntax) -> Result<String> {
    let code = Code::parse(source, Block { span: Span::new(0, source.len() as u32), lang: None }, syntax, None)?;
    let mut out = Output::new(source, source.len() + 64, false);
    write_named(&code, name, &mut out);
    Ok(out.code)
}

fn write_named(code: &Code, name: &str, out: &mut Output) {
    if !write_with_default_as(code, name, "__VUE_DEFAULT__", out) {
        out.push_all(["\nconst ", name, " = {}"]);
    }
}

pub fn default_export(code: &Code) -> NodeId {
    let is_default = |&statement: &NodeId| code.kind(statement) == Kind::ExportDefaultDeclaration;
    code.body_statements().iter().copied().find(is_default).unwrap_or_default()
}

/// Copies the script with its default export, if it has one, declared as `name`. A re-export is imported as `alias`.
pub fn write_with_default_as(code: &Code, name: &str, alias: &str, out: &mut Output) -> bool {
    let (mut edits, statement) = (Edits::default(), default_export(code));
    let mut value = None;
    if statement.is_some() {
        let (whole, declaration) = (code.span(statement), code.declaration(statement));
        // Decorators may stand before `export`.
        let before =
            code.decorators_if_any(declaration).iter().map(|&decorator| code.next_token(code.span(decorator).end));
        let mut starts = std::iter::once(whole.start).chain(before);
        let export = starts.find(|&at| code.source_text()[at as usize..].starts_with("export")).unwrap_or(whole.start);
        let keywords = Span::new(export, code.next_token(export + "export".len() as u32) + "default".len() as u32);
        // The rest of the script may use a class or function by its name.
        if matches!(code.kind(declaration), Kind::ClassDeclaration | Kind::FunctionDeclaration)
            && code.id(declaration).is_some()
        {
            edits.remove(keywords);
            value = Some(code.name_text(code.id(declaration)));
        } else {
            edits.insert(whole.start, format!("const {name} ="));
            edits.remove(keywords);
            if !code.text(statement).ends_with(';') {
                edits.insert(whole.end, ";");
            }
        }
    }
    let mut has_default = statement.is_some();
    for &statement in code.body_statements().iter().filter(|&&node| code.kind(node) == Kind::ExportNamedDeclaration) {
        let specifiers = code.specifiers(statement);
        let is_default = |&specifier: &NodeId| code.spelling(code.exported(specifier)).as_deref() == Some("default");
        let Some(index) = specifiers.iter().position(is_default) else { continue };
        let (local, source) = (code.local(specifiers[index]), code.source(statement));
        let is_whole = specifiers.len() == 1 && (name == alias || local.is_none());
        edits.remove(if is_whole { code.span(statement) } else { code.with_comma(specifiers, index) });
        has_default = true;
        if source.is_some() {
            let clause = if local.is_some() {
                format!("{{ {} as {alias} }}", code.text(local))
            } else {
                format!("* as {alias}")
            };
            out.push_all(["import ", &clause, " from ", code.text(source), ";\n"]);
        }
        value = Some(if source.is_some() { alias } else { code.text(local) }).filter(|&value| value != name);
    }
    out.copy_edited(code.extent, edits);
    if let Some(value) = value {
        out.push_all(["\nconst ", name, " = ", value]);
    }
    has_default
}

/// The names that the options of an exported object literal give to the template.
pub fn option_bindings(code: &Code) -> Bindings {
    let mut bindings = Bindings::default();
    for &option in code.properties_if_any(code.declaration(default_export(code))) {
        let mut declare = |object, kind| bindings.types.extend(code.listed_names(object).map(|name| (name, kind)));
        match (code.key_of(option).as_deref(), code.kind(option)) {
            (Some("props"), Kind::ObjectProperty) => declare(code.value(option), BindingType::Props),
            (Some("inject" | "computed" | "methods"), Kind::ObjectProperty) => {
                declare(code.value(option), BindingType::Options)
            }
            (Some(name @ ("setup" | "data")), Kind::ObjectMethod) => {
                for &statement in code.statements(code.body(option)) {
                    let value = code.argument_if_any(statement);
                    if code.kind(statement) == Kind::ReturnStatement && code.kind(value) == Kind::ObjectExpression {
                        declare(value, if name == "data" { BindingType::Data } else { BindingType::SetupMaybeRef });
                    }
                }
            }
            _ => {}
        }
    }
    bindings
}
