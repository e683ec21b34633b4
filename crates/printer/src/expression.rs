//! Expressions and patterns.

use shinar_ast::node::{MemberExpression, ObjectProperty};
use shinar_ast::{Features, Flags, Kind, NodeId, Op, Precedence, Span, names};

use crate::parentheses::Forbid;
use crate::printer::Printer;

const FREE: Forbid = Forbid::empty();

impl Printer<'_> {
    /// Any expression, as between brackets.
    #[inline]
    pub fn expression(&mut self, node: NodeId) {
        self.operand(node, Precedence::Lowest, FREE);
    }

    /// An expression or pattern that a comma may follow.
    #[inline]
    pub fn item(&mut self, node: NodeId) {
        self.operand(node, Precedence::Assignment, FREE);
    }

    /// An expression that is put in parentheses if it binds more loosely than `floor`, or has what `forbid` names.
    #[inline]
    pub fn operand(&mut self, node: NodeId, floor: Precedence, forbid: Forbid) {
        if self.is_plain_token(node) { self.plain_token(node) } else { self.any_operand(node, floor, forbid) }
    }

    /// Half of all nodes are a name or a string that needs no parentheses anywhere, and has no type or comment.
    #[inline(always)]
    fn is_plain_token(&self, node: NodeId) -> bool {
        let (tree, span) = (self.tree, self.tree.span(node));
        let is_token = match tree.kind(node) {
            Kind::Identifier => !matches!(tree.name(node), names::LET | names::FROM | names::ASYNC),
            kind => matches!(kind, Kind::IdentifierName | Kind::StringLiteral),
        };
        is_token
            && !tree.contains(node, Features::TYPES | Features::DECORATOR | Features::MODERN_SPELLING)
            && !self.may_have_comments(span)
    }

    fn plain_token(&mut self, node: NodeId) {
        let (tree, kind, span) = (self.tree, self.tree.kind(node), self.tree.span(node));
        if kind != Kind::StringLiteral {
            self.separate(b'a');
        }
        match &mut self.mapper {
            Some(mapper) if kind == Kind::Identifier && tree.contains(node, Features::CHANGED) => {
                mapper.expect(&self.out, span)
            }
            Some(mapper) => mapper.map_token(&self.out, span),
            None => {}
        }
        let text =
            if kind == Kind::StringLiteral { tree.raw_excerpt(node) } else { tree.names.excerpt(tree.name(node)) };
        text.push_to(&mut self.out);
    }

    fn any_operand(&mut self, node: NodeId, floor: Precedence, mut forbid: Forbid) {
        if node.is_none() {
            return;
        }
        self.tree.look_ahead(node);
        let span = self.tree.span(node);
        let is_open = self.comments_before_operand(node, floor >= Precedence::Call);
        let is_wrapped = is_open || self.needs_parentheses(node, floor, forbid);
        if is_wrapped {
            self.push(if is_open { "" } else { "(" });
            forbid = FREE;
        }
        self.pure_annotation(node);
        if self.can_copy(node) && !self.is_unfit_to_copy(node, forbid) {
            self.copy(span);
        } else {
            self.map(span);
            self.expression_fields(node, forbid);
        }
        if is_wrapped {
            self.push(")");
        }
        self.trailing_comments(node);
    }

    fn expression_fields(&mut self, node: NodeId, forbid: Forbid) {
        use Kind::*;
        let tree = self.tree;
        let no_in = forbid & Forbid::IN;
        match tree.kind(node) {
            Identifier => {
                self.name(node);
                self.pattern_type(node);
            }
            IdentifierName => self.name(node),
            PrivateName => {
                self.push("#");
                self.map(tree.span(tree.id(node)));
                self.push(tree.name_text(tree.id(node)));
            }
            StringLiteral | DirectiveLiteral | NumericLiteral | BigIntLiteral => self.token(tree.raw(node)),
            RegExpLiteral => {
                self.token(tree.raw(node));
                self.regexp_end = self.out.len();
            }
            NullLiteral => self.token("null"),
            BooleanLiteral => self.token(tree.op(node).as_str()),
            ThisExpression => self.token("this"),
            Super => self.token("super"),
            TemplateLiteral => self.template(node, Self::expression),
            ArrayExpression | ArrayPattern => {
                self.push("[");
                self.comma_list(tree.span(node), tree.elements(node), "", Self::item);
                self.push("]");
                self.pattern_type(node);
            }
            ObjectExpression | ObjectPattern => {
                self.push("{");
                self.comma_list(tree.span(node), tree.properties(node), " ", Self::object_member);
                self.push("}");
                self.pattern_type(node);
            }
            SpreadElement | RestElement => {
                self.push("...");
                self.item(tree.argument(node));
                self.pattern_type(node);
            }
            FunctionExpression => self.function(node),
            ClassExpression => self.class(node, true),
            ArrowFunctionExpression => self.arrow(node, no_in),
            UnaryExpression | AwaitExpression => {
                let word = if tree.kind(node) == AwaitExpression { "await" } else { tree.op(node).as_str() };
                if word.len() > 1 {
                    self.keyword(word)
                } else {
                    self.token(word)
                }
                self.operand(tree.argument(node), Precedence::Unary, no_in);
            }
            UpdateExpression if tree.has(node, Flags::PREFIX) => {
                self.token(tree.op(node).as_str());
                self.operand(tree.argument(node), Precedence::New, FREE);
            }
            UpdateExpression => {
                self.operand(tree.argument(node), Precedence::New, FREE);
                self.push(tree.op(node).as_str());
            }
            BinaryExpression | LogicalExpression => {
                let (left, right) = self.operand_floors(node);
                self.operand(tree.left(node), left, no_in);
                self.space();
                self.token(tree.op(node).as_str());
                self.continue_at(node, tree.right(node));
                self.operand(tree.right(node), right, no_in);
            }
            AssignmentExpression | AssignmentPattern => {
                self.operand(tree.left(node), Precedence::New, FREE);
                self.infix(if tree.kind(node) == AssignmentPattern { "=" } else { tree.op(node).as_str() });
                self.operand(tree.right(node), Precedence::Assignment, no_in);
            }
            ConditionalExpression => {
                self.operand(tree.test(node), Precedence::Nullish, no_in);
                self.spaced(" ? ");
                self.item(tree.consequent(node));
                self.spaced(" : ");
                self.operand(tree.alternate(node), Precedence::Assignment, no_in);
            }
            SequenceExpression => {
                self.joined(tree.expressions(node), ", ", |this, item| this.operand(item, Precedence::Sequence, no_in))
            }
            MemberExpression | OptionalMemberExpression => self.member(node, forbid),
            CallExpression | OptionalCallExpression => {
                self.chain_base(node, tree.callee(node), FREE);
                if tree.has(node, Flags::OPTIONAL) {
                    self.push("?.");
                }
                self.arguments(node);
            }
            NewExpression => {
                self.keyword("new");
                self.operand(tree.callee(node), Precedence::Call, Forbid::CALL);
                self.arguments(node);
            }
            TaggedTemplateExpression => {
                self.chain_base(node, tree.tag(node), forbid & Forbid::CALL);
                self.type_arguments_of(node);
                self.expression(tree.quasi(node));
            }
            YieldExpression => {
                self.token(if tree.has(node, Flags::DELEGATE) { "yield*" } else { "yield" });
                self.same_line_operand(tree.argument(node), Precedence::Assignment, no_in);
            }
            MetaProperty => {
                self.name(tree.meta(node));
                self.push(".");
                self.expression(tree.property(node));
            }
            ImportExpression => {
                self.token("import");
                if tree.op(node) != Op::None {
                    self.push(".");
                    self.push(tree.op(node).as_str());
                }
                let arguments = [tree.source(node), tree.options(node)];
                self.push("(");
                self.joined(&arguments[..1 + usize::from(arguments[1].is_some())], ", ", Self::item);
                self.push(")");
            }
            ParenthesizedExpression => {
                self.push("(");
                self.expression(tree.expression(node));
                self.push(")");
            }
            JSXElement | JSXFragment => self.jsx_fields(node),
            _ => self.typed_expression(node, forbid),
        }
    }

    #[inline]
    pub fn name(&mut self, node: NodeId) {
        self.token(self.tree.name_text(node));
    }

    /// A space, or a line break if `part` starts a line in the source of `whole`.
    #[inline]
    fn continue_at(&mut self, whole: NodeId, part: NodeId) {
        let (whole, part) = (self.tree.span(whole), self.tree.span(part));
        if whole.start < part.start && whole.end >= part.end {
            self.follow_line_break(part.start, " ")
        } else {
            self.space()
        }
    }

    /// What follows `return`, `throw` or `yield`, if anything does.
    pub fn same_line_operand(&mut self, node: NodeId, floor: Precedence, forbid: Forbid) {
        if node.is_some() {
            self.space();
            self.no_line_break = self.out.len();
            self.operand(node, floor, forbid);
        }
    }

    #[inline]
    fn chain_base(&mut self, link: NodeId, base: NodeId, mut forbid: Forbid) {
        forbid.set(Forbid::OPTIONAL_CHAIN, !self.tree.kind(link).is_optional_chain());
        self.operand(base, Precedence::Call, forbid);
    }

    fn member(&mut self, node: NodeId, forbid: Forbid) {
        let tree = self.tree;
        let MemberExpression { object, property } = tree.fields(node);
        self.chain_base(node, object, forbid & Forbid::CALL);
        let is_optional = tree.has(node, Flags::OPTIONAL);
        if tree.has(node, Flags::COMPUTED) {
            self.push(if is_optional { "?.[" } else { "[" });
            self.expression(property);
            return self.push("]");
        }
        if tree.kind(object) == Kind::NumericLiteral
            && tree.raw(object).bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
        {
            self.push(" ");
        }
        if let Some(dot) =
            tree.span(property).start.checked_sub(1).filter(|&dot| self.source.as_bytes()[dot as usize] == b'.')
        {
            self.leading_dot(dot);
        }
        self.push(if is_optional { "?." } else { "." });
        self.expression(property);
    }

    /// Keeps a chain of methods on the lines that it had.
    #[inline]
    fn leading_dot(&mut self, dot: u32) {
        if self.source.as_bytes()[dot as usize - 1].is_ascii_whitespace() {
            self.follow_line_break(dot, "");
        }
    }

    fn arguments(&mut self, call: NodeId) {
        self.type_arguments_of(call);
        self.push("(");
        self.comma_list(self.tree.span(call), self.tree.arguments(call), "", Self::item);
        self.push(")");
    }

    pub fn template(&mut self, node: NodeId, substitution: fn(&mut Self, NodeId)) {
        let tree = self.tree;
        self.push("`");
        for (index, &quasi) in tree.quasis(node).iter().enumerate() {
            self.push(tree.raw(quasi));
            if let Some(&expression) = tree.expressions(node).get(index) {
                self.push("${");
                substitution(self, expression);
                self.push("}");
            }
        }
        self.push("`");
    }

    fn object_member(&mut self, node: NodeId) {
        let tree = self.tree;
        match tree.kind(node) {
            Kind::ObjectProperty => self.node(node, |this| this.property(node)),
            Kind::ObjectMethod => self.node(node, |this| this.method(node)),
            _ => self.item(node),
        }
    }

    fn property(&mut self, node: NodeId) {
        let tree = self.tree;
        let ObjectProperty { key, value } = tree.fields(node);
        self.decorators(node);
        let is_shorthand = tree.has(node, Flags::SHORTHAND);
        let variable = || if tree.kind(value) == Kind::AssignmentPattern { tree.left(value) } else { value };
        if is_shorthand && tree.kind(variable()) == Kind::Identifier && tree.name(variable()) == tree.name(key) {
            return self.item(value);
        }
        if is_shorthand && tree.name(key) == names::PROTO && tree.kind(tree.parent(node)) == Kind::ObjectExpression {
            // In longhand, this key would set the prototype.
            self.push("[\"__proto__\"]");
        } else {
            self.key(node);
        }
        self.spaced(": ");
        self.item(value);
    }

    #[inline]
    pub fn key(&mut self, member: NodeId) {
        let key = self.tree.key(member);
        if !self.tree.has(member, Flags::COMPUTED) {
            return self.item(key);
        }
        self.push("[");
        self.item(key);
        self.push("]");
    }

    fn arrow(&mut self, node: NodeId, no_in: Forbid) {
        let body = self.tree.body(node);
        self.keyword_if(self.tree.has(node, Flags::ASYNC), "async");
        self.signature(node);
        self.spaced(" => ");
        if self.tree.kind(body) == Kind::BlockStatement {
            return self.block(body);
        }
        self.arrow_body_start = self.out.len();
        self.operand(body, Precedence::Assignment, no_in);
    }

    /// A function declaration or expression, up to its body if it has one.
    pub fn function(&mut self, node: NodeId) {
        let tree = self.tree;
        self.keyword_if(tree.has(node, Flags::ASYNC), "async");
        self.keyword(if tree.has(node, Flags::GENERATOR) { "function*" } else { "function" });
        self.expression(tree.id(node));
        self.signature_and_body(node);
    }

    pub fn signature_and_body(&mut self, node: NodeId) {
        self.signature(node);
        match self.tree.body_if_any(node).get() {
            Some(body) => {
                self.space();
                self.block(body);
            }
            None => self.push(";"),
        }
    }

    pub fn signature(&mut self, node: NodeId) {
        self.parameters(node);
        let (return_type, predicate) = (self.tree.return_type(node), self.tree.predicate_if_any(node));
        self.annotation(return_type);
        if predicate.is_some() {
            self.spaced(if return_type.is_some() { " " } else { ": " });
            self.type_node(predicate);
        }
    }

    /// Type parameters and parameters.
    pub fn parameters(&mut self, node: NodeId) {
        let params = self.tree.params(node);
        self.type_node(self.tree.type_parameters(node));
        self.push("(");
        // The list has no span of its own, and the function's does not end with it.
        let span = self.tree.span(node);
        let list = params.last().map_or(Span::NONE, |_| Span::new(span.start, span.end.min(span.start + 1)));
        self.comma_list(list, params, "", Self::parameter);
        self.push(")");
    }

    fn parameter(&mut self, node: NodeId) {
        if !self.can_copy(node) {
            self.decorators(node);
        }
        self.item(node);
    }
}
