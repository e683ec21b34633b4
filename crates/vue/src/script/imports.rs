//! The imports of both scripts, which share one module in the output.

use compact_str::CompactString;
use shinar_ast::{Kind, NodeId, Op};

use super::Map;
use super::code::{Code, Result};
use super::macros::is_macro;
use crate::sfc::output::Output;
use crate::template::BindingType;

#[derive(Clone, Debug)]
pub struct Import {
    pub local: CompactString,
    /// A name, `default` or `*`.
    pub imported: CompactString,
    pub source: CompactString,
    pub is_type: bool,
    pub is_from_setup: bool,
    /// Whether `setup()` returns it. TypeScript may import a type as it would a value, so there the template must use it.
    pub is_used_in_template: bool,
}

impl Import {
    pub fn of(code: &Code, specifier: NodeId, is_from_setup: bool) -> Self {
        let declaration = code.parent(specifier);
        let imported = match code.kind(specifier) {
            Kind::ImportDefaultSpecifier => "default".into(),
            Kind::ImportNamespaceSpecifier => "*".into(),
            _ => code.spelling(code.imported(specifier)).unwrap_or_default(),
        };
        Self {
            local: code.name_text(code.local(specifier)).into(),
            imported,
            source: code.spelling(code.source(declaration)).unwrap_or_default(),
            is_type: code.op(declaration) == Op::Type || code.op(specifier) == Op::Type,
            is_from_setup,
            is_used_in_template: false,
        }
    }

    pub fn binding_type(&self) -> BindingType {
        let is_component = self.imported == "default" && self.source.ends_with(".vue");
        if self.imported == "*" || is_component || self.source == "vue" {
            BindingType::SetupConst
        } else {
            BindingType::SetupMaybeRef
        }
    }
}

#[derive(Default)]
pub struct Imports<'a> {
    pub by_local: Map<&'a str, Import>,
    /// The specifiers of `<script setup>` that import a macro, or what `<script>` imports too.
    dropped: Vec<NodeId>,
}

pub fn declarations(code: &Code) -> impl Iterator<Item = NodeId> {
    code.body_statements().iter().copied().filter(|&statement| code.kind(statement) == Kind::ImportDeclaration)
}

impl<'a> Imports<'a> {
    pub fn add(&mut self, code: &'a Code, is_setup: bool) -> Result<()> {
        for &specifier in declarations(code).flat_map(|declaration| code.specifiers(declaration)) {
            let (import, local) = (Import::of(code, specifier, is_setup), code.name_text(code.local(specifier)));
            let imports_macro = import.source == "vue" && is_macro(&import.imported);
            if is_setup && import.imported != local && (imports_macro || is_macro(local)) {
                return Err(
                    code.error(specifier, "A compiler macro cannot be renamed, nor its name given to an import.")
                );
            }
            match self.by_local.get(local) {
                Some(first) if (&first.source, &first.imported) != (&import.source, &import.imported) => {
                    return Err(code.error(specifier, format!("<script> imports something else as `{local}`.")));
                }
                None if !(is_setup && imports_macro) => drop(self.by_local.insert(local, import)),
                _ => self.dropped.extend(is_setup.then_some(specifier)),
            }
        }
        Ok(())
    }

    /// What Vue calls the function that was imported from it as `local`.
    pub fn vue_name(&self, local: &str) -> Option<&str> {
        self.by_local.get(local).filter(|import| import.source == "vue").map(|import| import.imported.as_str())
    }

    /// Writes the imports of `<script setup>`.
    pub fn write(&self, code: &Code, out: &mut Output) {
        for declaration in declarations(code) {
            let (specifiers, whole) = (code.specifiers(declaration), code.span(declaration));
            let is_dropped = |&index: &usize| self.dropped.contains(&specifiers[index]);
            let dropped: Vec<_> = (0..specifiers.len()).filter(is_dropped).collect();
            if dropped.len() == specifiers.len() && !dropped.is_empty() {
                continue;
            }
            let mut rest = whole;
            for mut gap in dropped.into_iter().map(|index| code.with_comma(specifiers, index)) {
                // Of `a, * as b`, the comma goes with either.
                if code.source_text()[gap.range()].starts_with('*') {
                    gap.start = code.span(specifiers[0]).end;
                }
                out.copy(code.in_file(shinar_ast::Span::new(rest.start, gap.start)));
                rest.start = gap.end;
            }
            out.copy(code.in_file(rest));
            out.push("\n");
        }
    }
}
