//! Props that stay reactive although they are destructured.
//!
//! `const { a = 1 } = defineProps(["a"]); log(a)` becomes `log(__props.a)`, and `1` the default of the prop.

use compact_str::CompactString;
use shinar_ast::{Flags, Kind, NodeId, Symbol};

use super::code::{Result, as_key, string_array};
use super::setup::Setup;
use crate::template::BindingType;

pub struct Destructured<'a> {
    pub key: CompactString,
    pub local: &'a str,
    symbol: Symbol,
    pub default: NodeId,
}

impl Setup<'_> {
    pub fn destructure_props(&mut self, statement: NodeId, declarator: NodeId) -> Result<()> {
        let code = self.code;
        let pattern = code.id(declarator);
        self.macros.hoisted_arguments.push((pattern, "defineProps"));
        for &property in code.properties(pattern) {
            if code.kind(property) == Kind::RestElement {
                let rest = code.name_text(code.argument(property));
                let keys = string_array(self.macros.destructured.iter().map(|prop| &prop.key));
                self.inner.insert(rest, BindingType::SetupReactiveConst);
                self.helper("createPropsRestProxy");
                self.edits.replace(code.span(pattern), rest.to_owned());
                let call = code.bare(code.init(declarator));
                self.edits.replace(code.span(call), format!("_createPropsRestProxy(__props, {keys})"));
                return Ok(());
            }
            let key = code
                .key_of(property)
                .ok_or_else(|| code.error(property, "The key of a destructured prop cannot be computed."))?;
            let value = code.value(property);
            let (id, default) = (code.left_if_any(value).get().unwrap_or(value), code.right_if_any(value));
            if code.kind(id) != Kind::Identifier {
                return Err(code.error(id, "A destructured prop cannot be destructured further."));
            }
            let local = code.name_text(id);
            if local != key {
                self.bindings.types.insert(local.into(), BindingType::PropsAliased);
                self.bindings.props_aliases.insert(local.into(), key.to_string());
            }
            self.macros.destructured.push(Destructured { key, local, symbol: code.symbol(id), default });
        }
        self.remove_declarator(statement, declarator);
        Ok(())
    }

    pub fn rewrite_destructured_props(&mut self) -> Result<()> {
        let code = self.code;
        if self.macros.destructured.is_empty() {
            return Ok(());
        }
        for node in
            code.all_nodes().filter(|&node| code.symbol_if_any(node).is_local() && !code.has(node, Flags::BINDING))
        {
            let Some(prop) = self.macros.destructured.iter().find(|prop| prop.symbol == code.symbol(node)) else {
                continue;
            };
            let (local, parent) = (prop.local, code.parent(node));
            if code.is_assignment_target(node) {
                return Err(code.error(node, format!("`{local}` is a prop, so it cannot be assigned to.")));
            }
            let called = code.called(parent);
            if code.nth_argument(parent, 0) == node
                && matches!(self.imports.vue_name(called).unwrap_or(called), "watch" | "toRef")
            {
                return Err(
                    code.error(node, format!("{called}() would get the value of a prop. Pass `() => {local}`."))
                );
            }
            let key = as_key(&prop.key);
            let access = if key == prop.key { format!("__props.{key}") } else { format!("__props[{key}]") };
            let text = if code.has(parent, Flags::SHORTHAND) { format!("{local}: {access}") } else { access };
            self.edits.replace(code.span(node), text);
        }
        Ok(())
    }
}
