//! Flow's `match`, for [`crate::Options::flow_values`]. It becomes plain JavaScript, as in Flow's own parser.
//!
//! ```js
//! const a = match (b) { 1 | 2 => c, D.E if (f) => g, _ => h };
//! // becomes
//! const a = b === 1 || b === 2 ? c : b === D.E && f ? g : h;
//! ```
//!
//! It knows the patterns that compare a value. Those that declare a variable or take an object apart are errors here.

use shinar_ast::node::*;
use shinar_ast::{Features, Flags, Name, NodeId, Op, Shape, Span, Tree};

use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

struct Case {
    /// It is absent if the case fits every value.
    test: NodeId,
    body: NodeId,
}

impl Parser<'_> {
    /// Whether a statement starts with `match (`, and so is a match or starts with a call.
    pub(crate) fn at_match_or_call(&mut self) -> bool {
        self.options.flow_values && self.at_newer_word(&["match"], |next| next == T::OpenParen)
    }

    pub(crate) fn parse_match_or_call_statement(&mut self) -> Parsed {
        let start = self.token.start;
        let outer = self.match_statement_start.replace(start);
        let expression = self.parse_expression()?;
        self.match_statement_start = outer;
        if !self.is_head_of_match(expression) {
            self.semicolon()?;
            return Ok(self.finish(start, ExpressionStatement { expression }));
        }
        let (name, value) = self.subject_of(expression)?;
        let cases = self.parse_match_cases(name, false, Self::parse_block)?;
        let span = Span::new(start, self.previous_end);
        let id = self.variable_for(name, value);
        Ok(self.tree.synthesize(|tree| {
            let declaration = id.map(|id| tree.variable(Op::Const, id, value));
            let choice = choose(
                tree,
                &cases,
                |tree| throw(tree, name),
                |tree, test, consequent, alternate| tree.add(IfStatement { test, consequent, alternate }),
            );
            let block = tree.block(&Vec::from_iter(declaration.into_iter().chain([choice])));
            tree.set_span(block, span);
            block
        }))
    }

    /// Whether `node` is the `match (a)` of a match that is an expression. Its `{` is the current token.
    pub(crate) fn is_head_of_match_expression(&self, node: NodeId) -> bool {
        self.is_head_of_match(node) && self.match_statement_start != Some(self.start_of(node))
    }

    /// From the `{` after `head`.
    pub(crate) fn finish_match_expression(&mut self, head: NodeId) -> Parsed {
        let (name, value) = self.subject_of(head)?;
        let cases = self.parse_match_cases(name, true, Self::parse_assignment)?;
        let span = Span::new(self.start_of(head), self.previous_end);
        let pauses = |node| self.tree.contains(node, Features::AWAIT | Features::YIELD);
        if cases.iter().any(|case| pauses(case.test) || pauses(case.body)) {
            return self.fail(span, "A match that is an expression cannot use `await` or `yield`.");
        }
        let parameter = self.variable_for(name, value);
        Ok(self.tree.synthesize(|tree| {
            let failure = |tree: &mut Tree| {
                let statement = throw(tree, name);
                let body = tree.block(&[statement]);
                call_arrow(tree, span, None, body)
            };
            let choice = choose(tree, &cases, failure, |tree, test, consequent, alternate| {
                tree.add(ConditionalExpression { test, consequent, alternate })
            });
            // The body of a lone `_` cannot stand by itself, as `a.b` would then be called as a method.
            if parameter.is_some() || cases[0].test.is_none() {
                return call_arrow(tree, span, parameter.zip(value.get()), choice);
            }
            tree.set_span(choice, span);
            choice
        }))
    }

    /// The identifier that declares `name`, unless there is no `value` to declare it with.
    fn variable_for(&mut self, name: Name, value: NodeId) -> Option<NodeId> {
        let id = value.get().map(|_| self.tree.synthesize(|tree| tree.identifier(name)))?;
        self.note_binding(id);
        Some(id)
    }

    /// JavaScript reads `match (a)` as a call, which `{` cannot follow on the same line.
    fn is_head_of_match(&self, node: NodeId) -> bool {
        self.options.flow_values
            && self.at(T::OpenBrace)
            && !self.token.is_after_newline()
            && self.is_bare(node, Kind::CallExpression)
            && self.is_bare(self.tree.callee(node), Kind::Identifier)
            && self.tree.name_text(self.tree.callee(node)) == "match"
    }

    /// The variable that the cases compare, and the value that it has to be declared with, if any.
    fn subject_of(&mut self, head: NodeId) -> Parsed<(Name, NodeId)> {
        match *self.tree.arguments(head) {
            // A cast counts even if it has been dropped, as the tree must have the same form with and without its types.
            [only] if self.tree.kind(only) == Kind::Identifier && !self.tree.has(only, Flags::CAST) => {
                Ok((self.tree.name(only), NodeId::NONE))
            }
            [only] if self.tree.kind(only) != Kind::SpreadElement => {
                Ok((self.tree.names.intern(&format!("$$match{}", self.start_of(head))), only))
            }
            _ => self.fail_at(head, "A match needs exactly one value."),
        }
    }

    /// From `{`. There is at least one case, as `class A extends match(b) {}` is no match.
    fn parse_match_cases(
        &mut self,
        subject: Name,
        needs_commas: bool,
        body: fn(&mut Self) -> Parsed,
    ) -> Parsed<Vec<Case>> {
        self.bump();
        self.bracketed(|this| {
            let mut cases = Vec::new();
            while cases.is_empty() || !this.eat(T::CloseBrace) {
                let test = this.parse_case_test(subject)?;
                this.expect(T::Arrow)?;
                cases.push(Case { test, body: body(this)? });
                this.add_link()?;
                if !this.eat(T::Comma) && needs_commas && !this.at(T::CloseBrace) {
                    return this.expected_comma_or(T::CloseBrace);
                }
            }
            Ok(cases)
        })
    }

    /// A pattern with its guard.
    fn parse_case_test(&mut self, subject: Name) -> Parsed {
        let test = self.parse_alternatives(subject)?;
        if !self.eat(T::If) {
            return Ok(test);
        }
        self.expect(T::OpenParen)?;
        let guard = self.parse_expression()?;
        self.expect(T::CloseParen)?;
        Ok(test.get().map_or(guard, |test| self.tree.synthesize(|tree| tree.binary(test, Op::And, guard))))
    }

    /// Gives the test for `a | b`, which is absent if one of them is `_`.
    fn parse_alternatives(&mut self, subject: Name) -> Parsed {
        self.eat(T::Pipe);
        let mut test = self.parse_alternative(subject)?;
        while self.eat(T::Pipe) {
            let either = test.get().zip(self.parse_alternative(subject)?.get());
            let join = |(one, other)| self.tree.synthesize(|tree| tree.binary(one, Op::Or, other));
            test = either.map(join).unwrap_or_default();
            self.add_link()?;
        }
        Ok(test)
    }

    fn parse_alternative(&mut self, subject: Name) -> Parsed {
        if self.eat(T::OpenParen) {
            let test = self.nested(|this| this.parse_alternatives(subject))?;
            return self.expect(T::CloseParen).map(|()| test);
        }
        let value = self.parse_compared_value()?;
        Ok(self.tree.synthesize(|tree| match (tree.identifier(subject), tree.name_text_if_any(value)) {
            (_, "_") => NodeId::NONE,
            (subject, "NaN") => {
                let number = tree.names.intern("Number");
                let number = tree.identifier(number);
                let is_nan = tree.member(number, "isNaN");
                tree.call(is_nan, &[subject])
            }
            (subject, _) => tree.binary(subject, Op::StrictEqual, value),
        }))
    }

    /// A literal, a variable, or a member of one.
    fn parse_compared_value(&mut self) -> Parsed {
        let first = self.token;
        match first.kind {
            T::String | T::Number | T::BigInt | T::Null | T::True | T::False => return self.parse_primary(),
            T::Minus | T::Plus if self.peek().kind == T::Number => {
                self.bump();
                let argument = self.parse_literal()?;
                return Ok(self.finish(first.start, UnaryExpression { argument }.op(first.kind.op())));
            }
            _ => {}
        }
        let mut object = self.parse_identifier()?;
        while matches!(self.token.kind, T::Dot | T::OpenBracket) {
            let (property, flags) = if self.eat(T::Dot) {
                (self.parse_identifier_name()?, Flags::empty())
            } else {
                self.bump();
                if !matches!(self.token.kind, T::String | T::Number) {
                    return self.expected("a string or a number");
                }
                let key = self.parse_literal()?;
                self.expect(T::CloseBracket)?;
                (key, Flags::COMPUTED)
            };
            object = self.finish(first.start, MemberExpression { object, property }.flags(flags));
            self.add_link()?;
        }
        Ok(object)
    }
}

/// Chains the cases with `branch`, up to the first that fits every value. Without one, the chain ends in `failure`.
fn choose(
    tree: &mut Tree,
    cases: &[Case],
    failure: impl FnOnce(&mut Tree) -> NodeId,
    branch: impl Fn(&mut Tree, NodeId, NodeId, NodeId) -> NodeId,
) -> NodeId {
    let count = cases.iter().take_while(|case| case.test.is_some()).count();
    let last = cases.get(count).map_or_else(|| failure(tree), |case| case.body);
    cases[..count].iter().rfold(last, |rest, case| branch(tree, case.test, case.body, rest))
}

fn throw(tree: &mut Tree, subject: Name) -> NodeId {
    let (text, value) = (tree.string("No case of this match fits the value: "), tree.identifier(subject));
    let (message, error) = (tree.binary(text, Op::Plus, value), tree.names.intern("Error"));
    let error = tree.identifier(error);
    let argument = tree.call(error, &[message]);
    tree.add(ThrowStatement { argument })
}

/// `((parameter) => body)(argument)`
fn call_arrow(tree: &mut Tree, span: Span, passed: Option<(NodeId, NodeId)>, body: NodeId) -> NodeId {
    let (parameter, argument) = passed.unzip();
    let (params, arguments) = (tree.list(parameter.as_slice()), tree.list(argument.as_slice()));
    let callee = tree.add_at(span, ArrowFunctionExpression { params, body });
    tree.add_at(span, CallExpression { callee, arguments })
}
