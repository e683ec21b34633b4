//! Points the variables of an expression at where they live: `a + b` -> `_ctx.a + $setup.b`, or `a.value + _unref(b)`.

use bumpalo::collections::String as ArenaString;
use shinar_ast::Span;

use super::ast::Expression;
use super::compiler::Compiler;
use super::js::{Code, Constancy, Helper, Js, call, join};
use super::script::{self, Access, Goal, Role, Script, Shape, Word};
use super::{BindingType, Error, ErrorCode, Mapping, html, text};

impl<'a> Compiler<'a> {
    pub fn expression(&mut self, expression: &Expression<'a>) -> Js<'a> {
        if expression.is_static {
            Js::Str(expression.content)
        } else {
            Js::Code(self.code(expression, Goal::Expression))
        }
    }

    /// What the parser found in the expression, or else what reading it now finds.
    pub fn script(&mut self, expression: &Expression<'a>, goal: Goal) -> Script<'a> {
        if expression.content.trim_start().is_empty() {
            return Script::INVALID;
        }
        expression.script.unwrap_or_else(|| {
            script::read(self.arena, expression.content, goal).unwrap_or_else(|reason| {
                if self.prefixes {
                    self.errors.push(Error::invalid_expression(&reason, expression.span));
                }
                Script::INVALID
            })
        })
    }

    pub fn code(&mut self, expression: &Expression<'a>, goal: Goal) -> &'a Code<'a> {
        let script = if self.prefixes { self.script(expression, goal) } else { Script::INVALID };
        let content = expression.content;
        let mut mappings = self.list();
        if self.options.source_map && !expression.span.is_none() {
            mappings.push(Mapping { generated: 0, original: expression.span.start });
        }
        let mut constancy = if script.shape == Shape::Invalid { Constancy::Dynamic } else { Constancy::Stringify };
        let mut text = ArenaString::new_in(self.arena);
        let mut copied = 0;
        for word in script.words {
            let place = self.scope.iter().position(|&name| name == word.name);
            self.outermost_mention = self.outermost_mention.min(place.unwrap_or(usize::MAX));
            let (is_free, limit) = self.classify(word, script.shape, place.is_some());
            constancy = constancy.min(limit);
            if is_free {
                if copied == 0 {
                    text.reserve(content.len() + 16);
                }
                let replaced = self.replaced_span(word);
                text.push_str(&content[copied..replaced.start as usize]);
                if self.options.source_map && replaced.start > 0 && !expression.span.is_none() {
                    mappings.push(Mapping {
                        generated: text.len() as u32,
                        original: expression.span.start + replaced.start,
                    });
                }
                self.write_variable(&mut text, word, content, script.words);
                copied = replaced.end as usize;
            } else if word.span.range().len() > word.name.len() {
                // Vue drops the type of a variable, so `(a: T) => a` is plain JavaScript.
                text.extend([&content[copied..word.span.start as usize], word.name]);
                copied = word.span.end as usize;
            }
        }
        let text = if copied == 0 {
            content
        } else {
            text.push_str(&content[copied..]);
            text.into_bump_str()
        };
        let is_simple = script.shape == Shape::Word || script.words.is_empty();
        self.arena.alloc(Code { text, constancy, is_simple, mappings: mappings.into_bump_slice() })
    }

    /// Says whether the word is a variable of the component, and how constant it lets the expression be.
    fn classify(&self, word: &Word, shape: Shape, is_in_scope: bool) -> (bool, Constancy) {
        let is_variable = matches!(word.role, Role::Free | Role::Local);
        if is_variable && (is_in_scope || word.role == Role::Local) {
            return (false, Constancy::Dynamic);
        }
        if is_variable && shape == Shape::Word {
            return match self.binding(word.name) {
                _ if matches!(word.name, "true" | "false" | "null" | "this") => (false, Constancy::Stringify),
                Some(BindingType::SetupConst | BindingType::LiteralConst) => (true, Constancy::SkipPatch),
                None if html::is_allowed_global(word.name) => (false, Constancy::Cache),
                _ => (true, Constancy::Dynamic),
            };
        }
        let is_free = is_variable && !html::is_allowed_global(word.name) && word.name != "require";
        (is_free, if is_free || word.is_operand { Constancy::Dynamic } else { Constancy::Stringify })
    }

    fn replaced_span(&self, word: &Word) -> Span {
        match word.access {
            Access::Update(whole) if self.options.inline && self.binding(word.name) == Some(BindingType::SetupLet) => {
                whole
            }
            _ => word.span,
        }
    }

    fn write_variable(&mut self, out: &mut ArenaString, word: &Word, content: &str, words: &[Word]) {
        use BindingType::*;
        let name = word.name;
        if word.is_shorthand {
            out.extend([name, ": "]);
        }
        match (self.binding(name), self.options.inline) {
            (Some(PropsAliased), is_inline) => {
                let alias = self.options.bindings.and_then(|bindings| bindings.props_aliases.get(name));
                let alias = alias.map_or(name, String::as_str);
                if is_inline && text::is_simple_identifier(alias) {
                    out.extend(["__props.", alias]);
                } else {
                    out.extend([if is_inline { "__props[" } else { "$props[" }, &text::quoted(alias), "]"]);
                }
            }
            (None, _) | (Some(Data | Options), true) => out.extend(["_ctx.", name]),
            (Some(Data), false) => out.extend(["$data.", name]),
            (Some(Options), false) => out.extend(["$options.", name]),
            (Some(Props), false) => out.extend(["$props.", name]),
            (Some(_), false) => out.extend(["$setup.", name]),
            (Some(Props), true) => out.extend(["__props.", name]),
            (Some(SetupConst | SetupReactiveConst | LiteralConst), true) => out.push_str(name),
            (Some(SetupRef), true) => out.extend([name, ".value"]),
            (Some(_), true) if matches!(word.access, Access::Read | Access::Construct) => {
                self.helpers.insert(Helper::Unref);
                let (open, close) = if word.access == Access::Construct { ("(", "))") } else { ("", ")") };
                out.extend([open, "_unref(", name, close]);
            }
            (Some(SetupMaybeRef), true) => out.extend([name, ".value"]),
            (Some(SetupLet), true) => self.write_change_of_let(out, word, content, words),
        }
    }

    /// A `let` may hold a ref: `a = 1` -> `_isRef(a) ? a.value = 1 : a = 1`.
    fn write_change_of_let(&mut self, out: &mut ArenaString, word: &Word, content: &str, words: &[Word]) {
        let name = word.name;
        if word.access == Access::Destructure {
            return out.push_str(name);
        }
        self.helpers.insert(Helper::IsRef);
        out.extend(["_isRef(", name, if self.options.is_ts { ") //@ts-ignore\n ? " } else { ") ? " }]);
        match word.access {
            Access::Update(whole) => {
                let before = &content[whole.start as usize..word.span.end as usize];
                out.extend([before, ".value", &content[word.span.end as usize..whole.end as usize]]);
                out.extend([" : ", &content[whole.range()]]);
            }
            Access::Assign(operator, value) => {
                let outer = self.scope.len();
                // The value is read again on its own, and has to see the variables that are declared around it.
                let inside = || words.iter().filter(|word| value.range().contains(&(word.span.start as usize)));
                let is_ever_free = |name| inside().any(|word| word.role == Role::Free && word.name == name);
                let locals = inside().filter(|word| word.role == Role::Local && !is_ever_free(word.name));
                self.scope.extend(locals.map(|word| &*self.arena.alloc_str(word.name)));
                let value = Expression::code(self.arena.alloc_str(&content[value.range()]), Span::NONE);
                let value = self.code(&value, Goal::Expression).text;
                self.scope.truncate(outer);
                out.extend([name, ".value ", operator.as_str(), " (", value, ") : ", name]);
            }
            _ => {}
        }
    }

    /// Brings the variables of a parameter list into scope.
    pub fn declare(&mut self, parameters: &Expression<'a>) {
        if self.prefixes {
            let script =
                parameters.script.or_else(|| script::read(self.arena, parameters.content, Goal::Parameters).ok());
            let words = script.iter().flat_map(|script| script.words);
            self.scope.extend(words.filter(|word| word.role == Role::Parameter).map(|word| word.name));
        }
    }

    /// The variable of `<script setup>` that a tag or a directive means.
    pub fn setup_variable(&mut self, name: &str) -> Option<Js<'a>> {
        use BindingType::*;
        let bindings = self.options.bindings.filter(|bindings| !bindings.is_plain_script)?;
        let camel = text::camelize(name);
        let candidates = [name, &camel, &text::capitalize(&camel)].map(|name| bindings.types.get_key_value(name));
        let (name, kind) = [SetupConst, SetupReactiveConst, LiteralConst, SetupLet, SetupRef, SetupMaybeRef, Props]
            .iter()
            .find_map(|kind| candidates.into_iter().flatten().find(|candidate| candidate.1 == kind))?;
        let is_inline = self.options.inline;
        Some(match kind {
            Props => {
                call!(self; Unref(join!(self; if is_inline { "__props[" } else { "$props[" }, Js::Str(name), "]")))
            }
            _ if !is_inline => join!(self; "$setup[", Js::Str(name), "]"),
            SetupLet | SetupRef | SetupMaybeRef => call!(self; Unref(name.as_str())),
            _ => Js::Raw(name),
        })
    }

    /// The value of a directive that has to have one.
    pub fn required(&mut self, value: Option<&Expression<'a>>, missing: ErrorCode, span: Span) -> Option<Js<'a>> {
        if value.is_none() {
            self.error(missing, span);
        }
        value.map(|value| self.expression(value))
    }
}
