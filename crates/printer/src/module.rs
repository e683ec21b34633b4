//! Import and export declarations.

use shinar_ast::{Flags, Kind, NodeId, Op};

use crate::printer::Printer;

impl Printer<'_> {
    pub fn import(&mut self, node: NodeId) {
        self.keyword("import");
        self.kind_of_import(node);
        if !self.tree.specifiers(node).is_empty() || !matches!(self.tree.op(node), Op::None | Op::Value) {
            self.specifiers(node);
            self.infix("from");
        }
        self.module_source(node);
    }

    pub fn export(&mut self, node: NodeId) {
        let tree = self.tree;
        let declaration = tree.declaration_if_any(node);
        let first_decorator = tree.decorators_if_any(declaration).first().map(|&first| tree.span(first).start);
        let is_first = |start| self.options.decorators_before_export.unwrap_or(start == tree.span(node).start);
        let has_decorators_first =
            tree.kind(declaration) == Kind::ClassDeclaration && first_decorator.is_some_and(is_first);
        if has_decorators_first {
            self.decorators(declaration);
        }
        self.keyword("export");
        self.keyword_if(tree.kind(node) == Kind::ExportDefaultDeclaration, "default");
        match tree.kind(declaration) {
            // The span of this class takes in the `export`.
            _ if has_decorators_first => self.class(declaration, false),
            Kind::Missing => self.export_list(node),
            Kind::FunctionDeclaration
            | Kind::ClassDeclaration
            | Kind::TSDeclareFunction
            | Kind::TSInterfaceDeclaration
            | Kind::EnumDeclaration => self.statement(declaration),
            _ if tree.kind(node) == Kind::ExportNamedDeclaration => self.statement(declaration),
            _ => {
                self.export_default_start = self.out.len();
                self.item(declaration);
            }
        }
    }

    pub fn export_list(&mut self, node: NodeId) {
        self.kind_of_import(node);
        if matches!(self.tree.kind(node), Kind::ExportAllDeclaration | Kind::DeclareExportAllDeclaration) {
            self.push("*")
        } else {
            self.specifiers(node)
        }
        if self.tree.source(node).is_some() {
            self.infix("from");
            self.module_source(node);
        }
    }

    /// `type`, `typeof`, `source` or `defer`.
    pub fn kind_of_import(&mut self, node: NodeId) {
        let op = self.tree.op(node);
        self.keyword_if(!matches!(op, Op::None | Op::Value), op.as_str());
    }

    fn specifiers(&mut self, declaration: NodeId) {
        let tree = self.tree;
        let all = tree.specifiers(declaration);
        let is_named = |&node: &NodeId| matches!(tree.kind(node), Kind::ImportSpecifier | Kind::ExportSpecifier);
        let (unnamed, named) = all.split_at(all.iter().position(is_named).unwrap_or(all.len()));
        self.joined(unnamed, ", ", Self::specifier);
        if unnamed.is_empty() || !named.is_empty() {
            self.spaced(if unnamed.is_empty() { "{" } else { ", {" });
            self.comma_list(tree.span(declaration), named, " ", Self::specifier);
            self.push("}");
        }
    }

    fn specifier(&mut self, node: NodeId) {
        let tree = self.tree;
        self.node(node, |this| {
            this.kind_of_import(node);
            let (first, second) = match tree.kind(node) {
                Kind::ImportSpecifier => (tree.imported(node), tree.local(node)),
                Kind::ImportNamespaceSpecifier | Kind::ExportNamespaceSpecifier => {
                    this.push("*");
                    (NodeId::NONE, tree.local_if_any(node).get().unwrap_or(tree.exported_if_any(node)))
                }
                Kind::ExportDefaultSpecifier => (tree.exported(node), NodeId::NONE),
                _ => (tree.local(node), tree.exported_if_any(node)),
            };
            this.expression(first);
            let is_repeated =
                tree.name_if_any(first) == tree.name_if_any(second) && tree.kind(second) != Kind::StringLiteral;
            if second.is_some() && !is_repeated {
                this.infix("as");
                this.expression(second);
            }
        });
    }

    fn module_source(&mut self, node: NodeId) {
        let tree = self.tree;
        self.expression(tree.source(node));
        if tree.attributes(node).is_empty() {
            return;
        }
        let asserts = self.options.asserts_attributes.unwrap_or(tree.has(node, Flags::ASSERT_KEYWORD));
        self.infix(if asserts { "assert" } else { "with" });
        self.spaced("{ ");
        self.joined(tree.attributes(node), ", ", |this, attribute| {
            this.key(attribute);
            this.spaced(": ");
            this.expression(tree.value(attribute));
        });
        self.spaced(" }");
    }
}
