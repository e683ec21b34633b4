//! What each top-level variable may hold, which decides how the template reads it.

use shinar_ast::{Flags, Kind, NodeId, Op};

use super::Map;
use super::code::Code;
use super::imports::Imports;
use crate::template::BindingType::{self, *};

pub type Declared<'a> = Map<&'a str, BindingType>;

pub struct Classifier<'a, 'b> {
    pub code: &'a Code,
    pub imports: &'b Imports<'a>,
    /// Whether a constant can live outside `setup()`.
    pub has_literals: bool,
    /// Whether the names in `const { a } = defineProps()` are props, and no variables.
    pub destructures_props: bool,
}

impl<'a> Classifier<'a, '_> {
    /// Records what a statement declares, and tells whether that is nothing but constants.
    pub fn declare(&self, statement: NodeId, declared: &mut Declared<'a>) -> bool {
        let code = self.code;
        match code.kind(statement) {
            _ if code.has(statement, Flags::DECLARE) => false,
            Kind::VariableDeclaration => {
                let (is_const, declarators) = (code.op(statement) == Op::Const, code.declarations(statement));
                declarators.iter().for_each(|&declarator| self.variable(declarator, is_const, declared));
                let is_literal =
                    |&node: &NodeId| code.kind(code.id(node)) == Kind::Identifier && is_static(code, code.init(node));
                is_const && declarators.iter().all(is_literal)
            }
            Kind::TSEnumDeclaration => {
                let mut values = code.members(statement).iter().filter_map(|&member| code.init(member).get());
                let is_literal = values.all(|value| is_static(code, value));
                declared.insert(code.name_text(code.id(statement)), if is_literal { LiteralConst } else { SetupConst });
                is_literal
            }
            Kind::FunctionDeclaration | Kind::ClassDeclaration => {
                declared.insert(code.name_text(code.id(statement)), SetupConst);
                false
            }
            _ => false,
        }
    }

    fn variable(&self, declarator: NodeId, is_const: bool, declared: &mut Declared<'a>) {
        let code = self.code;
        let (id, init) = (code.id(declarator), code.bare(code.init(declarator)));
        let called = code.called(init);
        let is_macro = matches!(called, "defineProps" | "defineEmits" | "withDefaults" | "defineSlots");
        if code.kind(id) != Kind::Identifier {
            if called != "defineProps" || !self.destructures_props {
                code.for_each_bound_identifier(id, &mut |name| {
                    let is_plain = is_macro || code.kind(code.parent(name)) == Kind::RestElement;
                    let kind = if is_plain { SetupConst } else { SetupMaybeRef };
                    declared.insert(code.name_text(name), if is_const { kind } else { SetupLet });
                });
            }
            return;
        }
        let kind = match self.imports.vue_name(called) {
            _ if !is_const => SetupLet,
            _ if self.has_literals && is_static(code, init) => LiteralConst,
            _ if called == "defineProps" => SetupReactiveConst,
            _ if called == "defineModel" => SetupRef,
            Some("reactive") => SetupReactiveConst,
            Some("ref" | "computed" | "shallowRef" | "customRef" | "toRef" | "useTemplateRef") => SetupRef,
            _ if is_macro || self.is_never_ref(init) => SetupConst,
            _ => SetupMaybeRef,
        };
        declared.insert(code.name_text(id), kind);
    }

    fn is_never_ref(&self, node: NodeId) -> bool {
        use Kind::*;
        match self.code.kind(node) {
            UnaryExpression | BinaryExpression | UpdateExpression | TaggedTemplateExpression => true,
            ArrayExpression | ObjectExpression | FunctionExpression | ArrowFunctionExpression | ClassExpression => true,
            SequenceExpression => self.code.expressions(node).last().is_some_and(|&last| self.is_never_ref(last)),
            CallExpression => self.imports.vue_name(self.code.called(node)) == Some("reactive"),
            kind => is_literal(kind),
        }
    }
}

pub fn is_literal(kind: Kind) -> bool {
    kind.is_primitive() || matches!(kind, Kind::TemplateLiteral | Kind::RegExpLiteral)
}

/// Whether an expression is made of primitives alone.
fn is_static(code: &Code, node: NodeId) -> bool {
    use Kind::*;
    let node = code.bare(node);
    let operands: &[NodeId] = match code.kind(node) {
        UnaryExpression => &[code.argument(node)],
        BinaryExpression | LogicalExpression => &[code.left(node), code.right(node)],
        ConditionalExpression => &[code.test(node), code.consequent(node), code.alternate(node)],
        SequenceExpression | TemplateLiteral => code.expressions(node),
        kind => return kind.is_primitive(),
    };
    operands.iter().all(|&operand| is_static(code, operand))
}
