//! Goes through the statements of `<script setup>`, and decides what becomes of each.

use std::rc::Rc;

use shinar_ast::{Flags, Kind, NodeId, Op, Span};

use super::bindings::{Classifier, Declared};
use super::code::{Code, Result};
use super::imports::Imports;
use super::macros::Macros;
use super::types::Types;
use super::{Input, Options, PropsDestructure, Script, Template, plain};
use crate::sfc::output::Edits;
use crate::template::{BindingType, Bindings};

pub struct Setup<'a> {
    pub code: &'a Code,
    pub script: Option<&'a Code>,
    pub input: &'a Input<'a>,
    pub options: &'a Options<'a>,
    pub types: Types<'a>,
    pub imports: Imports<'a>,
    pub macros: Macros<'a>,
    /// The variables of `<script>`, and those of `<script setup>`.
    pub outer: Declared<'a>,
    pub inner: Declared<'a>,
    pub bindings: Bindings,
    /// What turns the block into the body of `setup()`.
    pub edits: Edits,
    /// The statements that move out of `setup()`, other than imports.
    pub hoisted: Vec<NodeId>,
    /// What the output imports from Vue.
    pub helpers: Vec<&'static str>,
}

pub fn compile<'a>(
    code: &'a Rc<Code>,
    script: Option<&'a Rc<Code>>,
    input: &'a Input,
    options: &'a Options,
) -> Result<Script> {
    let mut setup = Setup {
        code,
        script: script.map(|script| &**script),
        input,
        options,
        types: Types::new(code, script, input.filename, options),
        imports: Imports::default(),
        macros: Macros::default(),
        outer: Declared::default(),
        inner: Declared::default(),
        bindings: script.map(|script| plain::option_bindings(script)).unwrap_or_default(),
        edits: Edits::default(),
        hoisted: Vec::new(),
        helpers: Vec::new(),
    };
    setup.read()?;
    setup.write()
}

impl<'a> Setup<'a> {
    pub fn helper(&mut self, name: &'static str) {
        if !self.helpers.contains(&name) {
            self.helpers.push(name);
        }
    }

    fn read(&mut self) -> Result<()> {
        let code = self.code;
        if let Some(script) = self.script {
            self.imports.add(script, false)?;
            let classifier =
                Classifier { code: script, imports: &self.imports, has_literals: true, destructures_props: false };
            for &statement in script.body_statements() {
                let is_export = script.kind(statement) == Kind::ExportNamedDeclaration;
                classifier.declare(if is_export { script.declaration(statement) } else { statement }, &mut self.outer);
            }
        }
        self.imports.add(code, true)?;
        for &statement in code.body_statements() {
            self.statement(statement)?;
        }
        self.rewrite_awaits();
        self.rewrite_destructured_props()?;
        self.check_hoisted_arguments()?;
        self.settle_bindings();
        Ok(())
    }

    fn statement(&mut self, statement: NodeId) -> Result<()> {
        let code = self.code;
        let is_type = match code.kind(statement) {
            Kind::ImportDeclaration => {
                self.remove(statement);
                return Ok(());
            }
            Kind::ExpressionStatement => return self.macro_statement(statement),
            Kind::VariableDeclaration if code.has(statement, Flags::DECLARE) => true,
            Kind::VariableDeclaration => self.macro_declaration(statement).map(|()| false)?,
            Kind::ExportNamedDeclaration if code.op(statement) == Op::Type => true,
            kind if kind.is_export() => {
                return Err(
                    code.error(statement, "<script setup> can export only types. Put this in a plain <script>.")
                );
            }
            kind => kind.is_type_syntax() && kind != Kind::TSEnumDeclaration,
        };
        let has_literals = !self.options.no_hoisting && self.script.is_none();
        let destructures_props = self.options.props_destructure == PropsDestructure::Reactive;
        let classifier = Classifier { code, imports: &self.imports, has_literals, destructures_props };
        if classifier.declare(statement, &mut self.inner) && has_literals || is_type {
            self.hoisted.push(statement);
            self.remove(statement);
        }
        Ok(())
    }

    /// Takes a statement out of `setup()`, with its line if it has that to itself.
    pub fn remove(&mut self, statement: NodeId) {
        let (span, text) = (self.code.span(statement), self.code.source_text());
        let is_own_line = text[..span.start as usize].ends_with('\n') && text[span.end as usize..].starts_with('\n');
        // Its semicolon may be all that keeps its neighbours apart.
        let joins = text[self.code.next_token(span.end) as usize..].starts_with(['(', '[', '`', '+', '-', '/', '<']);
        self.edits.replace(Span::new(span.start, span.end + u32::from(is_own_line)), if joins { ";" } else { "" });
    }

    /// The arguments of macros become options of the component, where the variables of `setup()` do not exist.
    fn check_hoisted_arguments(&self) -> Result<()> {
        let code = self.code;
        let is_inner = |node, name| {
            let (symbol, kind) = (code.symbol_if_any(node), self.inner.get(code.name_text_if_any(node)));
            let is_use =
                symbol.is_local() && !code.has(node, Flags::BINDING) && code.binding(symbol).scope == code.root();
            let is_prop = || self.macros.destructured.iter().any(|prop| prop.local == code.name_text(node));
            is_use && kind.map_or_else(|| name == "defineModel" && is_prop(), |&kind| kind != BindingType::LiteralConst)
        };
        for &(argument, name) in &self.macros.hoisted_arguments {
            if let Some(node) = code.find_first(argument, shinar_ast::Features::ANY, |node| is_inner(node, name)) {
                let variable = code.name_text(node);
                let advice = "Import it, or declare it in a plain <script>.";
                return Err(
                    code.error(node, format!("{name}() moves out of setup(), so it cannot use `{variable}`. {advice}"))
                );
            }
        }
        Ok(())
    }

    fn settle_bindings(&mut self) {
        let code = self.code;
        if let Template::Html { is_model, .. } = self.input.template {
            // `v-model` assigns to its variable.
            for &statement in code.body_statements().iter().filter(|&&node| code.op(node) == Op::Const) {
                for id in code.declarations(statement).iter().map(|&declarator| code.id(declarator)) {
                    let name = code.name_text_if_any(id);
                    if let Some(kind @ BindingType::SetupReactiveConst) = self.inner.get_mut(name)
                        && is_model(name)
                    {
                        *kind = BindingType::SetupLet;
                        let start = code.span(statement).start;
                        self.edits.replace(Span::new(start, start + "const".len() as u32), "let");
                    }
                }
            }
        }
        for import in self.imports.by_local.values_mut() {
            import.is_used_in_template = match self.input.template {
                _ if self.options.inline_template => false,
                Template::Html { uses, .. } if code.dialect == shinar_ast::Dialect::TypeScript => uses(&import.local),
                _ => true,
            };
        }
        let imported = self.imports.by_local.iter().filter(|(_, import)| !import.is_type);
        let imported = imported.map(|(&name, import)| (name, import.binding_type()));
        let declared = self.outer.iter().chain(&self.inner).map(|(&name, &kind)| (name, kind));
        self.bindings.types.extend(imported.chain(declared).map(|(name, kind)| (name.into(), kind)));
    }
}
