//! The functions that JSX becomes calls of, and where they come from.

use std::borrow::Cow;

use shinar_ast::{Error, Name, Span};

use super::Pragmas;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Export {
    Fragment,
    Jsx,
    /// For an element whose children are a fixed list.
    Jsxs,
    JsxDev,
    CreateElement,
}

impl Export {
    fn name(self) -> &'static str {
        match self {
            Self::Fragment => "Fragment",
            Self::Jsx => "jsx",
            Self::Jsxs => "jsxs",
            Self::JsxDev => "jsxDEV",
            Self::CreateElement => "createElement",
        }
    }
}

pub(super) struct Runtime {
    origin: Origin,
    pub is_development: bool,
    /// Whether the calls are known to have no effects.
    pub is_pure: bool,
}

enum Origin {
    /// Dotted names that are in scope.
    Classic {
        element: Vec<Name>,
        fragment: Vec<Name>,
    },
    Automatic {
        package: Cow<'static, str>,
        imported: Vec<(Export, Symbol)>,
    },
}

impl Runtime {
    /// From the options, and the comments of the file.
    pub fn new(cx: &mut Context) -> Result<Self, Error> {
        let (options, pragmas) = (&cx.options.jsx, Pragmas::of(cx));
        let fail = |message: &'static str| Err(Error::new(Span::NONE, message));
        let element = pragmas.element.or(options.pragma.as_deref()).map(str::to_owned);
        let fragment = pragmas.fragment.or(options.pragma_frag.as_deref()).map(str::to_owned);
        let package = pragmas.import_source.or(options.import_source.as_deref());
        let is_automatic = match pragmas.runtime {
            None => options.automatic,
            Some("automatic") => true,
            Some("classic") => false,
            Some(_) => return fail("`@jsxRuntime` must be `automatic` or `classic`."),
        };
        let (origin, is_react) = if is_automatic {
            if element.is_some() || fragment.is_some() {
                return fail(
                    "The automatic JSX runtime has no use for `pragma` or `pragmaFrag`. Add `/** @jsxRuntime classic */`, or remove them.",
                );
            }
            (
                Origin::Automatic {
                    package: package.map_or("react".into(), |name| name.to_owned().into()),
                    imported: Vec::new(),
                },
                package.is_none_or(|name| name == "react"),
            )
        } else {
            if package.is_some() {
                return fail(
                    "The classic JSX runtime has no use for `importSource`. Set `runtime` to `automatic`, or remove it.",
                );
            }
            let mut path = |text: &str| text.split('.').map(|part| cx.names.intern(part)).collect();
            let (element, fragment) =
                (element.as_deref().unwrap_or("React.createElement"), fragment.as_deref().unwrap_or("React.Fragment"));
            (Origin::Classic { element: path(element), fragment: path(fragment) }, element == "React.createElement")
        };
        Ok(Self {
            origin,
            is_development: cx.is_enabled(Transform::ReactJsxDevelopment),
            is_pure: options.pure.unwrap_or(is_react),
        })
    }

    pub fn is_automatic(&self) -> bool {
        matches!(self.origin, Origin::Automatic { .. })
    }

    pub fn reference(&mut self, cx: &mut Context, export: Export) -> NodeId {
        match &mut self.origin {
            Origin::Classic { element, fragment } => {
                let path = if export == Export::Fragment { fragment } else { element };
                let first = if path[0] == names::THIS { cx.this() } else { cx.identifier(path[0]) };
                path[1..].iter().fold(first, |object, &name| {
                    let property = cx.add(IdentifierName { name });
                    cx.add(MemberExpression { object, property })
                })
            }
            Origin::Automatic { package, .. } if cx.op(cx.root()) == Op::Script => {
                let source = module_of(export, package, self.is_development);
                let module = cx.import_function(&source, &source);
                expr!(cx, "$module.$name", module, name = cx.identifier_name(export.name()))
            }
            Origin::Automatic { imported, .. } => {
                let symbol =
                    imported.iter().find(|(known, _)| *known == export).map(|&(_, symbol)| symbol).unwrap_or_else(
                        || {
                            let symbol = cx.fresh_symbol(export.name());
                            imported.push((export, symbol));
                            symbol
                        },
                    );
                cx.reference(symbol)
            }
        }
    }

    /// Imports what has been used. That comes after the file's own imports, which may be polyfills that React needs.
    pub fn add_imports(self, cx: &mut Context) {
        let Origin::Automatic { package, imported } = self.origin else { return };
        let mut declarations = Vec::new();
        for is_from_package in [false, true] {
            let group = imported.iter().filter(|(export, _)| (*export == Export::CreateElement) == is_from_package);
            let Some(&(first, _)) = group.clone().next() else { continue };
            let specifier = |&(export, symbol): &(Export, Symbol)| {
                let (imported, local) = (cx.identifier_name(export.name()), cx.reference(symbol));
                cx.add(ImportSpecifier { imported, local })
            };
            let specifiers: Vec<_> = group.map(specifier).collect();
            let (specifiers, source) =
                (cx.list(&specifiers), cx.string(&module_of(first, &package, self.is_development)));
            declarations.push(cx.add(ImportDeclaration { specifiers, source, attributes: List::EMPTY }));
        }
        let root = cx.root();
        match cx.statements(root).iter().rfind(|&&statement| cx.kind(statement) == Kind::ImportDeclaration) {
            Some(&last) => cx.insert_after(last, &declarations),
            None => cx.prepend(root, &declarations),
        }
    }
}

fn module_of(export: Export, package: &str, is_development: bool) -> String {
    match export {
        Export::CreateElement => package.into(),
        _ => [package, if is_development { "/jsx-dev-runtime" } else { "/jsx-runtime" }].concat(),
    }
}
