//! The option `props`, from the argument or the type of `defineProps()`, with defaults.
//!
//! `defineProps<{ a?: string }>()` gives `{ a: { type: String, required: false } }`.

use std::fmt;

use compact_str::CompactString;
use shinar_ast::{Flags, Kind, NodeId, Op};
use smallvec::smallvec;

use super::bindings::is_literal;
use super::code::{Result, as_key};
use super::setup::Setup;
use super::types::{Constructors, Prop, UNKNOWN};
use crate::template::BindingType;

/// What Vue checks a prop against.
pub struct RuntimeType {
    constructors: Constructors,
    /// The list is incomplete, and is only there because `Boolean` and `Function` change how a prop is read.
    pub skips_check: bool,
}

impl RuntimeType {
    pub fn new(mut constructors: Constructors) -> Self {
        let is_partial = constructors.contains(&UNKNOWN);
        let skips_check = is_partial && constructors.iter().any(|&name| matches!(name, "Boolean" | "Function"));
        if skips_check {
            constructors.retain(|name| *name != UNKNOWN);
        } else if is_partial {
            constructors = smallvec!["null"];
        }
        Self { constructors, skips_check }
    }

    pub fn has(&self, constructor: &str) -> bool {
        self.constructors.contains(&constructor)
    }
}

impl fmt::Display for RuntimeType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.constructors[..] {
            [] => f.write_str("undefined"),
            [only] => f.write_str(only),
            _ => write!(f, "[{}]", self.constructors.join(", ")),
        }
    }
}

impl Setup<'_> {
    pub fn props_option(&mut self) -> Result<Option<String>> {
        let (code, call) = (self.code, self.macros.props);
        let own = match code.type_argument_list(call).first() {
            Some(&node) => self.typed_props(node)?,
            None => code.nth_argument(call, 0).get().map(|argument| self.listed_props(argument)),
        };
        Ok(self.merge_models(own, self.model_props()))
    }

    fn merge_defaults(&mut self, props: &str, defaults: &str) -> String {
        self.helper("mergeDefaults");
        format!("/*@__PURE__*/_mergeDefaults({props}, {defaults})")
    }

    fn listed_props(&mut self, argument: NodeId) -> String {
        let code = self.code;
        let mut defaults = Vec::new();
        for prop in self.macros.destructured.iter().filter(|prop| prop.default.is_some()) {
            let (key, kind) = (as_key(&prop.key), code.kind(code.bare(prop.default)));
            // With no type to go by, Vue has to be told that a function is the value, and not its factory.
            let may_be_function = kind.is_function() || kind == Kind::Identifier;
            defaults.push(format!("{key}: {}", self.default_value(prop.default, may_be_function)));
            defaults.extend(may_be_function.then(|| format!("{}: true", as_key(&format!("__skip_{}", prop.key)))));
        }
        let props = code.operand(argument);
        if defaults.is_empty() {
            props.into()
        } else {
            self.merge_defaults(&props, &format!("{{\n  {}\n}}", defaults.join(",\n  ")))
        }
    }

    /// The default of a destructured prop. Each instance gets an object of its own.
    fn default_value(&self, value: NodeId, may_be_function: bool) -> String {
        let text = self.code.operand(value);
        if may_be_function || is_literal(self.code.kind(self.code.bare(value))) {
            text.into()
        } else {
            format!("() => ({text})")
        }
    }

    fn typed_props(&mut self, node: NodeId) -> Result<Option<String>> {
        let (code, defaults) = (self.code, self.macros.defaults);
        let keyed = code.properties_if_any(defaults).iter().map(|&property| Some((code.key_of(property)?, property)));
        let known = keyed.collect::<Option<Vec<_>>>().filter(|_| code.kind(defaults) == Kind::ObjectExpression);
        let props = self.types.props(node)?;
        let mut out = String::with_capacity(48 * props.len());
        self.bindings.types.reserve(props.len());
        for Prop { name, is_optional, constructors } in props {
            let kind = RuntimeType::new(constructors);
            let default = self.default_field(&name, &kind, known.as_deref().unwrap_or_default())?;
            let type_field = || Some(format!("type: {kind}"));
            let fields = if !self.options.is_prod {
                let required = if is_optional { "required: false" } else { "required: true" };
                [type_field(), Some(required.into()), kind.skips_check.then(|| "skipCheck: true".into()), default]
            } else if kind.has("Boolean") || kind.has("Function") && (known.is_none() || default.is_some()) {
                [type_field(), default, None, None]
            } else {
                [default, self.options.custom_element.then(type_field).flatten(), None, None]
            };
            out.extend([if out.is_empty() { "{\n    " } else { ",\n    " }, &as_key(&name), ": {"]);
            for (index, field) in fields.iter().flatten().enumerate() {
                out.extend([if index == 0 { " " } else { ", " }, field]);
            }
            out.push_str(" }");
            self.bindings.types.entry(name).or_insert(BindingType::Props);
        }
        if out.is_empty() {
            return Ok(None);
        }
        out.push_str("\n  }");
        Ok(Some(if defaults.is_some() && known.is_none() {
            self.merge_defaults(&out, &code.operand(defaults))
        } else {
            out
        }))
    }

    fn default_field(
        &self,
        name: &str,
        kind: &RuntimeType,
        defaults: &[(CompactString, NodeId)],
    ) -> Result<Option<String>> {
        let code = self.code;
        if let Some(prop) = self.macros.destructured.iter().find(|prop| prop.key == name && prop.default.is_some()) {
            let found = match code.kind(code.bare(prop.default)) {
                Kind::StringLiteral => "String",
                Kind::NumericLiteral => "Number",
                Kind::BooleanLiteral => "Boolean",
                Kind::ObjectExpression => "Object",
                Kind::ArrayExpression => "Array",
                Kind::FunctionExpression | Kind::ArrowFunctionExpression => "Function",
                _ => UNKNOWN,
            };
            if found != UNKNOWN && !kind.constructors.is_empty() && !kind.has("null") && !kind.has(found) {
                return Err(
                    code.error(prop.default, format!("The default of the prop `{name}` is not of its type, {kind}."))
                );
            }
            return Ok(Some(format!("default: {}", self.default_value(prop.default, kind.has("Function")))));
        }
        Ok(defaults.iter().find(|(key, _)| key == name).map(|&(_, property)| {
            if code.kind(property) == Kind::ObjectProperty {
                return format!("default: {}", code.operand(code.value(property)));
            }
            let prefix = match code.op(property) {
                Op::Get => "get ",
                Op::Set => "set ",
                _ if code.has(property, Flags::ASYNC) => "async ",
                _ => "",
            };
            let star = if code.has(property, Flags::GENERATOR) { "*" } else { "" };
            let params: Vec<_> = code.params(property).iter().map(|&param| code.text(param)).collect();
            format!("{prefix}{star}default({}) {}", params.join(", "), code.text(code.body(property)))
        }))
    }
}
