//! Tokens, cut and labelled as Babel does.

use shinar_ast::literal::{parse_number, unescape};
use shinar_ast::{Op, Precedence, Span, decode_entities};
use shinar_parser::{Token, TokenKind as T};

use crate::writer::{Sink, Writer};

fn label(kind: T) -> &'static str {
    match kind {
        T::Identifier | T::Enum => "name",
        T::String | T::JsxString => "string",
        T::Number => "num",
        T::BigInt => "bigint",
        T::RegExp => "regexp",
        T::JsxName => "jsxName",
        T::JsxText => "jsxText",
        T::JsxTagStart => "jsxTagStart",
        T::JsxTagEnd => "jsxTagEnd",
        T::Hashbang => "#!...",
        T::End => "eof",
        T::PlusPlus | T::MinusMinus => "++/--",
        _ if kind.is_word() || kind == T::Assign => kind.text(),
        _ if kind.is_assignment() => "_=",
        _ => match kind.op().precedence() {
            Precedence::Equality => "==/!=/===/!==",
            Precedence::Relational => "</>/<=/>=",
            Precedence::Shift => "<</>>/>>>",
            Precedence::Additive => "+/-",
            _ => kind.text(),
        },
    }
}

impl<S: Sink> Writer<'_, S> {
    pub fn tokens(&mut self, tokens: &[Token]) {
        let mut comments = self.tree.comments.iter().enumerate().peekable();
        self.array(|this| {
            for &token in tokens {
                while let Some((index, _)) = comments.next_if(|(_, comment)| comment.span.start < token.start) {
                    this.comment(index);
                }
                this.token(token);
            }
        });
    }

    fn token(&mut self, token: Token) {
        let Token { kind, start, end, .. } = token;
        let (source, name) = (self.tree.source_text(), self.tree.names.text(token.name));
        let text = &source[token.span().range()];
        if kind == T::PrivateName {
            self.delimiter(Span::new(start, start + 1));
            return self.labelled("name", Span::new(start + 1, end), |this| this.key("value").string(name));
        }
        if kind.is_template() {
            let content = Span::new(start + 1, end - if kind == T::TemplateTail { 1 } else { 2 });
            self.delimiter(Span::new(start, content.start));
            self.labelled("template", content, |this| this.key("value").cooked(&source[content.range()]));
            return self.delimiter(Span::new(content.end, end));
        }
        self.labelled(label(kind), token.span(), |this| match kind {
            T::Identifier | T::JsxName => this.key("value").string(name),
            T::String => this.key("value").js_string(&unescape(&text[1..text.len() - 1], false).unwrap_or_default()),
            T::JsxString => this.key("value").js_string(&decode_entities(&text[1..text.len() - 1])),
            T::JsxText => this.key("value").js_string(&decode_entities(&text.replace("\r\n", "\n"))),
            T::Number => this.key("value").number(parse_number(text)),
            T::BigInt => this.key("value").string(&text.replace(['_', 'n'], "")),
            T::RegExp => this.key("value").object(|this| this.pattern_and_flags(text)),
            T::Hashbang => this.key("value").string(&text[2..]),
            T::At => this.key("value").string(text),
            _ if kind.is_word() || kind.op() != Op::None => this.key("value").string(text),
            _ => {}
        });
    }

    fn delimiter(&mut self, span: Span) {
        let text = &self.tree.source_text()[span.range()];
        self.labelled(text, span, |this| this.key("value").string(text));
    }

    fn labelled(&mut self, label: &str, span: Span, value: impl FnOnce(&mut Self)) {
        self.object(|this| {
            this.key("type").object(|this| this.key("label").string(label));
            value(this);
            this.position(span, None);
        });
    }
}
