//! Finds the calls of `defineProps()` and the other macros, and leaves in their place what they return.
//!
//! `const emit = defineEmits(["a"])` becomes `const emit = __emit`.

use shinar_ast::{Kind, NodeId, Span};

use super::code::{Result, string_array};
use super::destructure::Destructured;
use super::model::Model;
use super::setup::Setup;
use super::{Map, PropsDestructure};
use crate::template::BindingType;

pub fn is_macro(name: &str) -> bool {
    matches!(
        name,
        "defineProps"
            | "withDefaults"
            | "defineEmits"
            | "defineExpose"
            | "defineOptions"
            | "defineSlots"
            | "defineModel"
    )
}

/// The call of each macro, where there is one.
#[derive(Default)]
pub struct Macros<'a> {
    pub props: NodeId,
    /// The second argument of `withDefaults()`.
    pub defaults: NodeId,
    pub destructured: Vec<Destructured<'a>>,
    pub emits: NodeId,
    pub is_emit_used: bool,
    pub expose: NodeId,
    pub options: NodeId,
    pub slots: NodeId,
    pub models: Map<String, Model>,
    /// The code that moves into the component's options, and the macro that it was given to.
    pub hoisted_arguments: Vec<(NodeId, &'a str)>,
}

impl Setup<'_> {
    pub fn macro_statement(&mut self, statement: NodeId) -> Result<()> {
        let call = self.code.bare(self.code.expression(statement));
        match self.code.called(call) {
            "defineProps" | "withDefaults" => self.define_props(call)?,
            "defineEmits" => self.macros.emits = self.declaring_call(call, self.macros.emits)?,
            "defineOptions" => self.define_options(call)?,
            "defineSlots" => self.define_slots(call)?,
            "defineModel" => return self.define_model(call),
            "defineExpose" => {
                self.macros.expose = self.only_call(call, self.macros.expose)?;
                self.edits.replace(self.code.span(self.code.callee(call)), "__expose");
                return Ok(());
            }
            _ => return Ok(()),
        }
        self.remove(statement);
        Ok(())
    }

    pub fn macro_declaration(&mut self, statement: NodeId) -> Result<()> {
        let code = self.code;
        for &declarator in code.declarations(statement) {
            let (id, call) = (code.id(declarator), code.bare(code.init(declarator)));
            let value = match code.called(call) {
                name @ ("defineProps" | "withDefaults") => {
                    self.define_props(call)?;
                    let is_pattern = name == "defineProps" && code.kind(id) == Kind::ObjectPattern;
                    match self.options.props_destructure {
                        PropsDestructure::Refused if is_pattern => {
                            return Err(code.error(id, "The option propsDestructure forbids destructuring props."));
                        }
                        PropsDestructure::Reactive if is_pattern => {
                            self.destructure_props(statement, declarator)?;
                            continue;
                        }
                        _ => "__props",
                    }
                }
                "defineEmits" => {
                    self.macros.emits = self.declaring_call(call, self.macros.emits)?;
                    self.macros.is_emit_used = true;
                    "__emit"
                }
                "defineSlots" => {
                    self.define_slots(call)?;
                    self.helper("useSlots");
                    "_useSlots()"
                }
                "defineModel" => {
                    self.define_model(call)?;
                    continue;
                }
                "defineOptions" => return Err(code.error(call, "defineOptions() returns nothing to assign.")),
                _ => continue,
            };
            self.edits.replace(code.span(call), value);
        }
        Ok(())
    }

    fn only_call(&self, call: NodeId, earlier: NodeId) -> Result<NodeId> {
        let name = self.code.called(call);
        if earlier.is_some() {
            Err(self.code.error(call, format!("{name}() can be called only once.")))
        } else {
            Ok(call)
        }
    }

    /// A call that declares things by an argument or by a type.
    fn declaring_call(&mut self, call: NodeId, earlier: NodeId) -> Result<NodeId> {
        let (code, name) = (self.code, self.code.called(call));
        if let Some(argument) = code.nth_argument(call, 0).get() {
            if code.type_parameters(call).is_some() {
                return Err(code.error(call, format!("{name}() takes a type or an argument, not both.")));
            }
            self.macros.hoisted_arguments.push((argument, name));
        }
        self.only_call(call, earlier)
    }

    fn define_props(&mut self, mut call: NodeId) -> Result<()> {
        let code = self.code;
        if code.called(call) == "withDefaults" {
            let (inner, defaults) = (code.nth_argument(call, 0), code.nth_argument(call, 1));
            if code.called(inner) != "defineProps" || code.nth_argument(inner, 0).is_some() || defaults.is_none() {
                return Err(
                    code.error(call, "withDefaults() takes a call of defineProps<Type>(), and then the defaults.")
                );
            }
            self.macros.hoisted_arguments.push((defaults, "withDefaults"));
            (self.macros.defaults, call) = (defaults, inner);
        }
        self.macros.props = self.declaring_call(call, self.macros.props)?;
        for name in code.listed_names(code.nth_argument(call, 0)) {
            self.bindings.types.entry(name).or_insert(BindingType::Props);
        }
        Ok(())
    }

    fn define_slots(&mut self, call: NodeId) -> Result<()> {
        if !self.code.arguments(call).is_empty() {
            return Err(self.code.error(call, "defineSlots() takes a type, and no argument."));
        }
        self.macros.slots = self.only_call(call, self.macros.slots)?;
        Ok(())
    }

    fn define_options(&mut self, call: NodeId) -> Result<()> {
        let code = self.code;
        if code.type_parameters(call).is_some() {
            return Err(code.error(call, "defineOptions() takes no type."));
        }
        for &option in code.properties(code.bare(code.nth_argument(call, 0))) {
            if let Some(key @ ("props" | "emits" | "expose" | "slots")) = code.key_of(option).as_deref() {
                let other = crate::template::text::capitalize(key);
                return Err(code.error(option, format!("defineOptions() cannot declare {key}. Use define{other}().")));
            }
        }
        if !code.arguments(call).is_empty() {
            self.macros.options = self.declaring_call(call, self.macros.options)?;
        }
        Ok(())
    }

    /// The value of the option `emits`.
    pub fn emits_option(&mut self) -> Result<Option<String>> {
        let (code, call) = (self.code, self.macros.emits);
        let own = match code.type_argument_list(call).first() {
            Some(&node) => Some(self.types.events(node)?).filter(|names| !names.is_empty()).map(string_array),
            None => code.nth_argument(call, 0).get().map(|argument| code.operand(argument).into()),
        };
        let updates = string_array(self.macros.models.keys().map(|name| format!("update:{name}")));
        Ok(self.merge_models(own, updates))
    }

    /// Takes one declarator out of its statement.
    pub fn remove_declarator(&mut self, statement: NodeId, declarator: NodeId) {
        let (code, all) = (self.code, self.code.declarations(statement));
        match all.iter().position(|&other| other == declarator) {
            _ if all.len() == 1 => self.remove(statement),
            Some(index @ 1..) => self.edits.remove(Span::new(code.span(all[index - 1]).end, code.span(declarator).end)),
            _ => self.edits.remove(code.with_comma(all, 0)),
        }
    }
}
