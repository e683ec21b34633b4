//! `defineModel()`: a prop, an event, and a ref that joins them.
//!
//! `defineModel("a", { default: 1, set })` becomes `_useModel(__props, "a", { set })` and the prop `a: { default: 1 }`.

use shinar_ast::{Flags, Kind, NodeId, Span};

use super::code::{Result, quoted};
use super::props::RuntimeType;
use super::setup::Setup;
use crate::template::BindingType;

pub struct Model {
    call: NodeId,
    /// The options of the prop, as code.
    options: Option<String>,
}

impl Setup<'_> {
    pub fn define_model(&mut self, call: NodeId) -> Result<()> {
        let code = self.code;
        let first = code.bare(code.nth_argument(call, 0));
        let given = matches!(code.kind(first), Kind::StringLiteral | Kind::TemplateLiteral)
            .then(|| code.spelling(first))
            .flatten();
        let index = usize::from(given.is_some());
        let argument = code.nth_argument(call, index);
        let object = if given.is_some() { argument } else { first };
        let name = String::from(given.as_deref().unwrap_or("modelValue"));
        if self.macros.models.contains_key(&name) {
            return Err(code.error(call, format!("There is a model called {} already.", quoted(&name))));
        }

        let mut options = object.get().map(|object| code.operand(object).into_owned());
        let mut keeps_argument = argument.is_some();
        let properties = code.properties_if_any(object);
        let is_plain =
            |&property: &NodeId| code.kind(property) != Kind::SpreadElement && !code.has(property, Flags::COMPUTED);
        if code.kind(object) == Kind::ObjectExpression && properties.iter().all(is_plain) {
            let mut for_prop = Vec::new();
            for (index, &property) in properties.iter().enumerate() {
                if !matches!(code.key_of(property).as_deref(), Some("get" | "set")) {
                    for_prop.push(code.text(property));
                    self.macros.hoisted_arguments.push((property, "defineModel"));
                    self.edits.remove(code.with_comma(properties, index));
                }
            }
            keeps_argument = for_prop.len() < properties.len();
            options = Some(format!("{{ {} }}", for_prop.join(", ")));
        }

        let head = code.type_parameters(call).get().unwrap_or(code.callee(call));
        let inside = code.next_token(code.span(head).end) + 1;
        let leading = if index == 1 { String::new() } else { quoted(&name) + if keeps_argument { ", " } else { "" } };
        self.helper("useModel");
        self.edits.replace(code.span(code.callee(call)), "_useModel");
        self.edits.insert(inside, format!("__props, {leading}"));
        if argument.is_some() && !keeps_argument {
            let start = if index == 1 { code.with_comma(code.arguments(call), 0).end - 1 } else { inside };
            self.edits.remove(Span::new(start, code.span(call).end - 1));
        }
        self.bindings.types.insert(name.as_str().into(), BindingType::Props);
        self.macros.models.insert(name, Model { call, options });
        Ok(())
    }

    /// The props that the models declare, as an object.
    pub fn model_props(&self) -> String {
        let mut out = String::from("{");
        for (name, Model { call, options }) in &self.macros.models {
            let node = self.code.type_argument_list(*call).first();
            let checks = node.map(|&node| RuntimeType::new(self.types.runtime_type(node))).and_then(|kind| {
                if !self.options.is_prod {
                    return Some(format!("type: {kind}{}", if kind.skips_check { ", skipCheck: true" } else { "" }));
                }
                let matters =
                    self.options.custom_element || kind.has("Boolean") || options.is_some() && kind.has("Function");
                matters.then(|| format!("type: {kind}"))
            });
            let prop = match (checks, options) {
                (Some(checks), Some(options)) => format!("{{ {checks}, ...{options} }}"),
                (Some(checks), None) => format!("{{ {checks} }}"),
                (None, options) => options.clone().unwrap_or_else(|| "{}".into()),
            };
            let modifiers = format!("{}Modifiers", if name == "modelValue" { "model" } else { name });
            out += &format!("\n    {}: {prop},\n    {}: {{}},", quoted(name), quoted(&modifiers));
        }
        out + "\n  }"
    }

    /// Joins what `defineProps()` or `defineEmits()` declares with what the models do.
    pub fn merge_models(&mut self, own: Option<String>, of_models: String) -> Option<String> {
        if self.macros.models.is_empty() {
            return own;
        }
        let Some(own) = own else { return Some(of_models) };
        self.helper("mergeModels");
        Some(format!("/*@__PURE__*/_mergeModels({own}, {of_models})"))
    }
}
