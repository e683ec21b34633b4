//! The strings that a type of keys stands for: `"a" | `b${"1" | "2"}`` is `a`, `b1` and `b2`.

use compact_str::CompactString;
use shinar_ast::Kind;

use super::Types;
use super::scope::Type;
use crate::script::code::Result;

/// TypeScript's own limit on a union.
const MAX_STRINGS: usize = 100_000;

impl Types<'_> {
    pub(super) fn strings(&self, of: &Type) -> Result<Vec<CompactString>> {
        let (code, node) = (&of.code, of.node);
        let unknown = || of.error("Cannot tell which keys this type stands for");
        match of.kind() {
            Kind::TSUnionType => {
                Ok(of.each(code.types(node)).map(|part| self.strings(&part)).collect::<Result<Vec<_>>>()?.concat())
            }
            Kind::TSLiteralType if code.kind(code.literal(node)) == Kind::TemplateLiteral => {
                self.combinations(&of.at(code.literal(node)))
            }
            Kind::TSLiteralType if code.kind(code.literal(node)) == Kind::StringLiteral => {
                Ok(Vec::from_iter(code.spelling(code.literal(node))))
            }
            Kind::TSTypeReference if let Some(key) = of.scope.key(of.name()) => Ok(vec![key.into()]),
            Kind::TSTypeReference => {
                if let Some(found) = self.resolve_plain(of)? {
                    return self.strings(&found);
                }
                let change: fn(&str) -> CompactString = match of.name() {
                    "Extract" => return self.strings(&of.argument(1)),
                    "Exclude" => {
                        let (mut all, excluded) = (self.strings(&of.argument(0))?, self.strings(&of.argument(1))?);
                        all.retain(|string| !excluded.contains(string));
                        return Ok(all);
                    }
                    "Uppercase" => CompactString::from_str_to_uppercase,
                    "Lowercase" => CompactString::from_str_to_lowercase,
                    "Capitalize" => {
                        |text| text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
                    }
                    "Uncapitalize" => {
                        |text| text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect()
                    }
                    _ => return Err(unknown()),
                };
                Ok(self.strings(&of.argument(0))?.iter().map(|text| change(text)).collect())
            }
            _ => Err(unknown()),
        }
    }

    fn combinations(&self, template: &Type) -> Result<Vec<CompactString>> {
        let code = &template.code;
        let quasis = code.quasis(template.node);
        let mut all = vec![CompactString::from(code.raw(quasis[0]))];
        for (part, &quasi) in template.each(code.expressions(template.node)).zip(&quasis[1..]) {
            let choices = self.strings(&part)?;
            if all.len() * choices.len() > MAX_STRINGS {
                return Err(template.error("This type stands for too many keys"));
            }
            let extend = |start: &CompactString| {
                choices.iter().map(|choice| [start, choice, code.raw(quasi)].concat().into()).collect::<Vec<_>>()
            };
            all = all.iter().flat_map(extend).collect();
        }
        Ok(all)
    }
}
