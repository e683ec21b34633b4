//! What goes around the body: imports, hoisted values, and the function itself.

use std::fmt::Write;

use super::compiler::Compiler;
use super::js::{Helper, Helpers, Js, join};
use super::print::Printer;
use super::{Compiled, text};

/// `_component_my_button`
pub fn asset_variable(kind: &str, name: &str) -> String {
    let mut variable = String::with_capacity(kind.len() + name.len() + 2);
    variable.extend(["_", kind, "_"]);
    for unit in name.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'-') => variable.push('_'),
            Ok(byte) if text::is_word(byte) => variable.push(byte.into()),
            _ => _ = write!(variable, "{unit}"),
        }
    }
    variable
}

/// Writes `import { a as _a } from source`, or `const { a: _a } = source`.
fn write_helpers(out: &mut String, names: impl Iterator<Item = &'static str>, is_import: bool, source: &str) {
    let [open, rename, close] =
        if is_import { ["import { ", " as _", " } from "] } else { ["const { ", ": _", " } = "] };
    let start = out.len();
    for name in names {
        out.extend([if out.len() == start { open } else { ", " }, name, rename, name]);
    }
    if out.len() > start {
        out.extend([close, source, "\n"]);
    }
}

impl<'a> Compiler<'a> {
    /// `body` is the root vnode, or on the server a block.
    pub fn into_program(mut self, body: Js<'a>, size_hint: usize) -> Compiled {
        let options = self.options;
        if let Some(linked) = options.linked {
            self.components.retain(|name| !linked.components.iter().any(|it| it == name));
            self.directives.retain(|name| !linked.directives.iter().any(|it| it == name));
        }
        let mappings = options.source_map.then(Vec::new);
        let out = String::with_capacity(size_hint.min(1 << 16) * 2);
        let mut printer = Printer { out, helpers: self.helpers, mappings, depth: 0, is_ssr: options.ssr };
        for (&value, number) in self.hoists.iter().zip(1..) {
            printer.print(join!(self; "const _hoisted_", Js::Number(number), " = ", value, "\n"));
        }
        printer.push("\n");
        let hoists_end = printer.out.len();
        self.print_signature(&mut printer);
        let helpers_at = self.print_body(&mut printer, body);

        let Printer { out, helpers, mappings, .. } = printer;
        let mut code = self.imports(helpers, out.len());
        let mut preamble = String::new();
        let mut mappings = mappings.unwrap_or_default();
        let mut copied = 0;
        if options.inline {
            code.push_str(&out[..hoists_end]);
            preamble = std::mem::take(&mut code);
            copied = hoists_end;
            mappings.retain(|mapping| mapping.generated as usize >= hoists_end);
        }
        let head_length = code.len();
        code.push_str(&out[copied..helpers_at]);
        if !self.prefixes {
            write_helpers(&mut code, helpers.names(false), false, "_Vue");
        }
        let tail_start = code.len();
        code.push_str(&out[helpers_at..]);
        for mapping in &mut mappings {
            let at = mapping.generated as usize;
            mapping.generated =
                if at < helpers_at { head_length + at - copied } else { tail_start + at - helpers_at } as u32;
        }
        let list = |names: &[&str]| names.iter().filter(|_| options.lists_assets).map(|&name| name.into()).collect();
        let (components, directives) = (list(&self.components), list(&self.directives));
        let (errors, warnings, helpers) = (self.errors, self.warnings, helpers.names(false).collect());
        Compiled { code, preamble, errors, warnings, components, directives, helpers, mappings }
    }

    fn imports(&self, helpers: Helpers, room: usize) -> String {
        let options = self.options;
        let mut out = String::with_capacity(room + 512);
        let server = text::quoted(options.ssr_runtime_module_name.unwrap_or("vue/server-renderer"));
        let runtime = text::quoted(options.runtime_module_name.unwrap_or("vue"));
        if options.module {
            write_helpers(&mut out, helpers.names(false), true, &runtime);
            write_helpers(&mut out, helpers.names(true), true, &server);
            for (index, path) in self.imports.iter().enumerate() {
                _ = writeln!(out, "import _imports_{index} from {}", text::quoted(path));
            }
            for (clause, path) in options.linked.iter().flat_map(|linked| &linked.imports) {
                _ = writeln!(out, "import {clause} from {}", text::quoted(path));
            }
        } else if self.prefixes {
            let global =
                if options.ssr { &format!("require({runtime})") } else { options.runtime_global_name.unwrap_or("Vue") };
            write_helpers(&mut out, helpers.names(false), false, global);
            write_helpers(&mut out, helpers.names(true), false, &format!("require({server})"));
        } else if helpers.names(false).next().is_some() {
            out.extend(["const _Vue = ", options.runtime_global_name.unwrap_or("Vue"), "\n"]);
            if !self.hoists.is_empty() {
                write_helpers(&mut out, helpers.creators().names(false), false, "_Vue");
            }
        }
        out
    }

    fn print_signature(&self, printer: &mut Printer) {
        let options = self.options;
        if !options.inline {
            printer.push(if options.module { "export function " } else { "return function " });
            printer.push(if options.ssr { "ssrRender" } else { "render" });
        }
        let own: &[_] = if options.ssr { &["_push", "_parent", "_attrs"] } else { &["_cache"] };
        let scopes: &[_] = if options.bindings.is_some() && !options.inline {
            &["$props", "$setup", "$data", "$options"]
        } else {
            &[]
        };
        let annotation = if options.is_ts { ": any" } else { "" };
        printer.out.extend(["(_ctx", annotation]);
        printer.out.extend(own.iter().chain(scopes).flat_map(|name| [", ", name, annotation]));
        printer.push(if options.inline { ") => {" } else { ") {" });
    }

    /// Gives the place where a function that uses `with` takes its helpers.
    fn print_body(&self, printer: &mut Printer, body: Js<'a>) -> usize {
        printer.depth = 1;
        if !self.prefixes {
            printer.push("\n  with (_ctx) {\n    ");
            printer.depth = 2;
        }
        let helpers_at = printer.out.len();
        let own_name = self.own_name();
        for (kind, helper, names) in [
            ("component", Helper::ResolveComponent, &self.components),
            ("directive", Helper::ResolveDirective, &self.directives),
        ] {
            for name in names {
                let is_self =
                    kind == "component" && own_name.as_deref() == Some(&*text::capitalize(&text::camelize(name)));
                printer.newline();
                printer.out.extend(["const ", &asset_variable(kind, name), " = "]);
                printer.print(Js::Call(helper, &[Js::Str(name), Js::Raw("true")][..1 + usize::from(is_self)]));
                printer.push(if self.options.is_ts { "!" } else { "" });
            }
        }
        for index in 0..self.temporaries {
            printer
                .print(Js::Joined(&[Js::Raw(if index == 0 { "\n  let _temp" } else { ", _temp" }), Js::Number(index)]));
        }
        let statements = if let Js::Block(statements) = body { statements } else { &[join!(self; "return ", body)] };
        for &statement in statements {
            printer.newline();
            printer.print(statement);
        }
        printer.push(if self.prefixes { "\n}" } else { "\n  }\n}" });
        helpers_at
    }

    /// The name by which the component of this file can refer to itself.
    fn own_name(&self) -> Option<String> {
        let path = self.options.filename.split('?').next().filter(|_| !self.components.is_empty())?;
        let (stem, _) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
        Some(text::capitalize(&text::camelize(stem)).into_owned())
    }
}
