//! When an expression needs parentheses. The place that it is printed in decides, not the place that it came from.

use shinar_ast::{Features, Flags, Kind, NodeId, Op, Precedence, names};

use crate::printer::Printer;

bitflags::bitflags! {
    /// What the surroundings forbid, besides a precedence that is too low.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Forbid: u8 {
        /// In the head of a `for`.
        const IN = 1;
        /// In what `new` constructs.
        const CALL = 1 << 1;
        /// Before a link that is not part of the chain, as in `(a?.b).c`.
        const OPTIONAL_CHAIN = 1 << 2;
    }
}

impl Printer<'_> {
    #[inline]
    fn precedence(&self, node: NodeId) -> Precedence {
        use Kind::*;
        match self.tree.kind(node) {
            SequenceExpression => Precedence::Sequence,
            AssignmentExpression | ArrowFunctionExpression | YieldExpression => Precedence::Assignment,
            ConditionalExpression => Precedence::Conditional,
            BinaryExpression | LogicalExpression => self.tree.op(node).precedence(),
            TSAsExpression | TSSatisfiesExpression => Precedence::Relational,
            UnaryExpression | AwaitExpression | TSTypeAssertion => Precedence::Unary,
            UpdateExpression => Precedence::Postfix,
            TSInstantiationExpression => Precedence::New,
            NewExpression if self.can_copy(node) && self.lacks_argument_list(node) => Precedence::New,
            _ => Precedence::Primary,
        }
    }

    /// `new A`, or anything that ends like it.
    fn lacks_argument_list(&self, new: NodeId) -> bool {
        self.tree.arguments(new).is_empty()
            && !self.source[self.tree.span(self.tree.callee(new)).end as usize..self.tree.span(new).end as usize]
                .ends_with("()")
    }

    #[inline]
    pub fn needs_parentheses(&self, node: NodeId, floor: Precedence, forbid: Forbid) -> bool {
        use Kind::*;
        let tree = self.tree;
        if self.precedence(node) < floor {
            return true;
        }
        let at = self.out.len();
        let is_first = at == self.statement_start || at == self.export_default_start;
        match tree.kind(node) {
            // Parentheses tell an engine that a function is about to be called.
            FunctionExpression => is_first || floor >= Precedence::Call && tree.has(node, Flags::PARENTHESIZED),
            ClassExpression => is_first || floor >= Precedence::New && !tree.decorators(node).is_empty(),
            ObjectExpression => at == self.statement_start || at == self.arrow_body_start,
            // V8 refuses some lists of arguments in which an assignment to a pattern has no parentheses.
            AssignmentExpression if tree.kind(tree.left(node)) == ObjectPattern => {
                at == self.statement_start || at == self.arrow_body_start || tree.has(node, Flags::PARENTHESIZED)
            }
            AssignmentExpression if tree.kind(tree.left(node)) == ArrayPattern => tree.has(node, Flags::PARENTHESIZED),
            TypeCastExpression => true,
            BinaryExpression => forbid.contains(Forbid::IN) && tree.op(node) == Op::In,
            CallExpression | ImportExpression => forbid.contains(Forbid::CALL),
            OptionalMemberExpression | OptionalCallExpression => {
                forbid.intersects(Forbid::CALL | Forbid::OPTIONAL_CHAIN)
            }
            Identifier => match tree.name(node) {
                names::LET => at == self.for_head_start || at == self.statement_start && floor > Precedence::Lowest,
                names::FROM => at == self.export_default_start,
                names::ASYNC => at == self.for_head_start && tree.kind(tree.parent(node)) == ForOfStatement,
                _ => false,
            },
            _ => false,
        }
    }

    /// Whether an untouched expression holds something that needs parentheses here, and so cannot just be copied.
    #[inline]
    pub fn is_unfit_to_copy(&self, node: NodeId, forbid: Forbid) -> bool {
        let at = self.out.len();
        let is_first = at == self.statement_start
            || at == self.arrow_body_start
            || at == self.export_default_start
            || at == self.for_head_start;
        let starts_with_hazard = || {
            let text = &self.source[self.tree.span(node).range()];
            ["{", "@", "function", "class", "async", "let"].iter().any(|word| text.starts_with(word))
        };
        is_first && starts_with_hazard()
            || forbid.contains(Forbid::CALL)
            || forbid.contains(Forbid::IN) && self.tree.contains(node, Features::IN_OPERATOR | Features::ARROW)
    }

    /// The lowest precedence that each operand of a binary operator may have.
    pub fn operand_floors(&self, node: NodeId) -> (Precedence, Precedence) {
        use Precedence::*;
        let op = self.tree.op(node);
        let tighter = match op.precedence() {
            // `??` does not mix with `&&` and `||`.
            Nullish | LogicalAnd => BitwiseOr,
            LogicalOr => LogicalAnd,
            BitwiseOr => BitwiseXor,
            BitwiseXor => BitwiseAnd,
            BitwiseAnd => Equality,
            Equality => Relational,
            Relational => Shift,
            Shift => Additive,
            Additive => Multiplicative,
            Multiplicative => Exponent,
            _ => return (Postfix, Exponent),
        };
        let left = self.tree.left(node);
        match self.tree.kind(left) {
            // A type would take in the `<`, `&` or `|` after it.
            Kind::TSAsExpression | Kind::TSSatisfiesExpression | Kind::TSInstantiationExpression => (Call, tighter),
            _ if op == Op::Nullish && self.tree.op(left) != op => (tighter, tighter),
            _ => (op.precedence(), tighter),
        }
    }
}
