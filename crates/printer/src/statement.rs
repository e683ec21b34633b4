//! The program, and statements.

use shinar_ast::{Flags, Kind, NodeId, Op, Precedence, Span, names};

use crate::parentheses::Forbid;
use crate::printer::Printer;

impl Printer<'_> {
    pub fn program(&mut self) {
        let (tree, root) = (self.tree, self.tree.root());
        if self.can_copy(root) {
            let start = self.source.len() - self.source.trim_start_matches('\u{FEFF}').len();
            return self.copy(Span::new(start as u32, tree.original_text().len() as u32));
        }
        let interpreter = tree.interpreter(root);
        if interpreter.is_some() {
            self.push(tree.raw(interpreter));
            self.push("\n");
        }
        let (statements, source_len) = (tree.statements(root), tree.original_text().len());
        // The program has comments of its own only if a plugin has given it some.
        let stand_in = Some(tree.comment_span(tree.span(root))).filter(|span| span.end as usize > source_len);
        self.leading_comments(stand_in.map_or(NodeId::NONE, |_| root));
        self.header_comments(tree.span(interpreter).end, |start| {
            statements.iter().any(|&node| tree.span(node).start == start && tree.kind(node) != Kind::ImportDeclaration)
        });
        self.lines(tree.directives(root), statements, Self::top_statement);
        self.comment_lines_before(source_len as u32);
        self.closing_comments(stand_in.unwrap_or_default());
        self.remaining_legal_comments();
    }

    fn top_statement(&mut self, node: NodeId) {
        let (marks, is_added) = (self.marks, self.tree.span(node).is_none());
        marks.before.iter().filter(|_| is_added).for_each(|text| self.block_comment(text));
        self.statement(node);
        marks.after.iter().filter(|_| is_added).for_each(|text| self.block_comment(text));
    }

    /// `{`, one item to a line, `}`.
    pub fn braced(&mut self, container: NodeId, directives: &[NodeId], items: &[NodeId], item: fn(&mut Self, NodeId)) {
        let mut span = self.tree.span(container);
        // The block that `() => f(/* a */)` gets ends where the call does, and the call prints that comment.
        if self.comments.is_anchored(span.end.wrapping_sub(1)) && self.is_wrapper(container) {
            span = Span::NONE;
        }
        self.push("{");
        match directives
            .iter()
            .chain(items)
            .find(|&&node| !self.tree.span(node).is_none())
            .or(items.first())
            .or(directives.first())
        {
            Some(&first) => self.lines_inside(span, first, |this| this.lines(directives, items, item)),
            None => self.empty_inside(span),
        }
        self.push("}");
    }

    fn lines(&mut self, directives: &[NodeId], items: &[NodeId], item: fn(&mut Self, NodeId)) {
        let tree = self.tree;
        for &directive in directives {
            self.new_line();
            self.node(directive, |this| this.expression(tree.value(directive)));
            self.terminate();
        }
        for (index, &node) in items.iter().enumerate() {
            self.start_item_line(node, index == 0 && directives.is_empty());
            self.keep_line(node);
            if index == 0
                && tree.kind(tree.expression_if_any(node)) == Kind::StringLiteral
                && tree.kind(node) == Kind::ExpressionStatement
            {
                // It would pass for a directive.
                self.leading_comments(node);
                self.push("(");
                self.expression(tree.expression(node));
                self.push(");");
            } else {
                item(self, node);
            }
        }
    }

    #[inline]
    pub fn block(&mut self, node: NodeId) {
        self.node(node, |this| {
            this.braced(node, this.tree.directives_if_any(node), this.tree.statements(node), Self::statement)
        });
    }

    /// Adds a semicolon, unless the copied text had one.
    #[inline]
    pub fn terminate(&mut self) {
        if self.last_byte() != b';' {
            self.push(";");
        }
    }

    pub fn statement(&mut self, node: NodeId) {
        self.keep_line(node);
        self.node(node, |this| this.statement_fields(node));
        if self.last_byte() != b';' && self.ends_with_semicolon(node) {
            self.push(";");
        }
    }

    fn ends_with_semicolon(&self, mut node: NodeId) -> bool {
        use Kind::*;
        let tree = self.tree;
        loop {
            node =
                match tree.kind(node) {
                    IfStatement => tree.alternate(node).get().unwrap_or(tree.consequent(node)),
                    WhileStatement | ForStatement | ForInStatement | ForOfStatement | WithStatement
                    | LabeledStatement => tree.body(node),
                    ExportNamedDeclaration | ExportDefaultDeclaration => tree.declaration(node),
                    BlockStatement | FunctionDeclaration | ClassDeclaration | SwitchStatement | TryStatement
                    | Verbatim => return false,
                    TSInterfaceDeclaration | TSEnumDeclaration => return false,
                    InterfaceDeclaration | DeclareInterface | DeclareClass | DeclareModule | EnumDeclaration
                    | DeclareEnum => return false,
                    DeclareExportDeclaration => tree.declaration(node),
                    TSModuleDeclaration => return tree.body(node).is_none(),
                    _ => return true,
                };
        }
    }

    fn statement_fields(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        match tree.kind(node) {
            ExpressionStatement => {
                self.statement_start = self.out.len();
                self.expression(tree.expression(node));
            }
            BlockStatement => self.braced(node, tree.directives(node), tree.statements(node), Self::statement),
            EmptyStatement => self.push(";"),
            DebuggerStatement => self.token("debugger"),
            Verbatim => self.token(tree.raw(node)),
            VariableDeclaration => self.variables(node, Forbid::empty()),
            FunctionDeclaration | TSDeclareFunction => {
                self.modifiers(node);
                self.function(node);
            }
            ClassDeclaration => self.class(node, true),
            ReturnStatement => self.jump("return", tree.argument(node)),
            ThrowStatement => self.jump("throw", tree.argument(node)),
            BreakStatement => self.jump("break", tree.label(node)),
            ContinueStatement => self.jump("continue", tree.label(node)),
            LabeledStatement => {
                self.expression(tree.label(node));
                self.push(":");
                self.body(tree.body(node));
            }
            IfStatement => self.if_statement(node),
            SwitchStatement => {
                self.head("switch", tree.discriminant(node));
                self.space();
                self.braced(node, &[], tree.cases(node), Self::case);
            }
            TryStatement => self.try_statement(node),
            WhileStatement | WithStatement => {
                let is_while = tree.kind(node) == WhileStatement;
                self.head(
                    if is_while { "while" } else { "with" },
                    if is_while { tree.test(node) } else { tree.object(node) },
                );
                self.body(tree.body(node));
            }
            DoWhileStatement => {
                self.token("do");
                self.body(tree.body(node));
                self.space();
                self.head("while", tree.test(node));
            }
            ForStatement | ForInStatement | ForOfStatement => self.for_statement(node),
            ImportDeclaration => self.import(node),
            ExportNamedDeclaration | ExportDefaultDeclaration | ExportAllDeclaration => self.export(node),
            _ => self.type_declaration(node),
        }
    }

    fn jump(&mut self, keyword: &str, operand: NodeId) {
        self.token(keyword);
        self.same_line_operand(operand, Precedence::Lowest, Forbid::empty());
    }

    /// `keyword (expression)`
    fn head(&mut self, keyword: &str, expression: NodeId) {
        self.keyword(keyword);
        self.push("(");
        self.expression(expression);
        self.push(")");
    }

    fn body(&mut self, node: NodeId) {
        if self.tree.kind(node) != Kind::EmptyStatement {
            self.space();
        }
        self.statement(node);
    }

    fn if_statement(&mut self, node: NodeId) {
        let (consequent, alternate) = (self.tree.consequent(node), self.tree.alternate(node));
        self.head("if", self.tree.test(node));
        if alternate.is_none() {
            return self.body(consequent);
        }
        if self.would_take_else(consequent) {
            self.space();
            self.braced(NodeId::NONE, &[], &[consequent], Self::statement);
        } else {
            self.body(consequent);
        }
        if self.last_byte() == b'}' {
            self.space()
        } else {
            self.new_line()
        }
        self.token("else");
        self.body(alternate);
    }

    /// Whether a statement ends in an `if` that has no `else`.
    fn would_take_else(&self, mut node: NodeId) -> bool {
        loop {
            node = match self.tree.kind(node) {
                Kind::IfStatement if self.tree.alternate(node).is_none() => return true,
                Kind::IfStatement => self.tree.alternate(node),
                Kind::DoWhileStatement => return false,
                kind if kind.is_loop() || matches!(kind, Kind::WithStatement | Kind::LabeledStatement) => {
                    self.tree.body(node)
                }
                _ => return false,
            };
        }
    }

    fn case(&mut self, node: NodeId) {
        let tree = self.tree;
        // Never copied whole: its last statement may need a semicolon.
        self.leading_comments(node);
        self.map(tree.span(node));
        if tree.test(node).is_some() {
            self.keyword("case");
            self.expression(tree.test(node));
        } else {
            self.token("default");
        }
        self.push(":");
        match *tree.statements(node) {
            [block] if tree.kind(block) == Kind::BlockStatement => self.body(block),
            ref statements => self.indented(|this| this.lines(&[], statements, Self::statement)),
        }
    }

    fn try_statement(&mut self, node: NodeId) {
        let tree = self.tree;
        self.keyword("try");
        self.block(tree.body(node));
        if let Some(handler) = tree.handler(node).get() {
            self.space();
            self.node(handler, |this| {
                match tree.param(handler).get() {
                    Some(param) => this.head("catch", param),
                    None => this.token("catch"),
                }
                this.space();
                this.block(tree.body(handler));
            });
        }
        if tree.finalizer(node).is_some() {
            self.infix("finally");
            self.block(tree.finalizer(node));
        }
    }

    fn for_statement(&mut self, node: NodeId) {
        let tree = self.tree;
        self.keyword("for");
        self.keyword_if(tree.has(node, Flags::AWAIT), "await");
        self.push("(");
        let is_counting = tree.kind(node) == Kind::ForStatement;
        let first = if is_counting { tree.init(node) } else { tree.left(node) };
        if tree.kind(first) == Kind::VariableDeclaration {
            // Never copied whole: it may have been a statement, with a semicolon and a free use of `in`.
            self.leading_comments(first);
            self.map(tree.span(first));
            self.variables(first, Forbid::IN);
        } else {
            self.for_head_start = self.out.len();
            self.operand(first, if is_counting { Precedence::Lowest } else { Precedence::New }, Forbid::IN);
        }
        if is_counting {
            for part in [tree.test(node), tree.update(node)] {
                self.spaced(if part.is_some() { "; " } else { ";" });
                self.expression(part);
            }
        } else {
            self.infix(if tree.kind(node) == Kind::ForInStatement { "in" } else { "of" });
            self.item(tree.right(node));
        }
        self.push(")");
        self.body(tree.body(node));
    }

    fn variables(&mut self, node: NodeId, forbid: Forbid) {
        let tree = self.tree;
        self.modifiers(node);
        self.keyword(tree.op(node).as_str());
        self.no_line_break = self.out.len();
        for (index, &declarator) in tree.declarations(node).iter().enumerate() {
            if index > 0 {
                self.push(",");
                self.follow_line_break(tree.span(declarator).start, " ");
            }
            let (id, init) = (tree.id(declarator), tree.init(declarator));
            if self.can_copy(declarator) && forbid.is_empty() && self.comments.for_initializer.is_none() {
                self.node(declarator, |_| {});
                continue;
            }
            if tree.has(declarator, Flags::DEFINITE) {
                self.map(tree.span(id));
                self.name(id);
                self.push("!");
                self.annotation(tree.type_annotation(id));
            } else if tree.op(node) == Op::Using && tree.name(id) == names::OF && init.is_none() {
                // `for (using of` would make `using` the variable.
                self.map(tree.span(id));
                self.token("\\u006ff");
            } else {
                self.expression(id);
            }
            self.initializer(init, forbid);
        }
    }

    #[inline]
    pub fn initializer(&mut self, value: NodeId, forbid: Forbid) {
        if value.is_some() {
            self.spaced(" = ");
            if let Some(index) = self.comments.for_initializer.take() {
                self.block_comment(self.tree.comments[index].value(self.source));
            }
            self.operand(value, Precedence::Assignment, forbid);
        }
    }
}
