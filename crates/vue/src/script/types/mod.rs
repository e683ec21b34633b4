//! What the types given to macros say about props and events. They are read by their syntax alone, with no checker.
//!
//! Where Vue gives up on a type, so does this. To know more would change programs: Vue casts a prop that it knows to be
//! `Boolean`, and leaves any other as it is.

mod files;
mod members;
mod runtime;
mod scope;
mod strings;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use compact_str::CompactString;
pub use files::{forget_all_files, forget_file, forget_paths};
pub use runtime::{Constructors, UNKNOWN};
use scope::{File, Scope, Type};
use shinar_ast::{Error, Kind, NodeId};

use super::Options;
use super::code::{Code, Result};

/// How many names one question may look up. Types can be circular.
const MAX_LOOKUPS: u32 = 5_000;

pub struct Prop {
    pub name: CompactString,
    pub is_optional: bool,
    pub constructors: Constructors,
}

/// The types that one component can see.
pub struct Types<'a> {
    setup: &'a Rc<Code>,
    script: Option<&'a Rc<Code>>,
    filename: &'a str,
    options: &'a Options<'a>,
    scope: OnceCell<Rc<Scope>>,
    dependencies: RefCell<Vec<Rc<str>>>,
    lookups: Cell<u32>,
    /// A base that cannot be resolved is an error among the props, but not in the type of one prop.
    skips_unknown_bases: Cell<bool>,
}

impl<'a> Types<'a> {
    pub fn new(setup: &'a Rc<Code>, script: Option<&'a Rc<Code>>, filename: &'a str, options: &'a Options) -> Self {
        Self {
            setup,
            script,
            filename,
            options,
            scope: OnceCell::new(),
            dependencies: RefCell::default(),
            lookups: Cell::new(0),
            skips_unknown_bases: Cell::new(false),
        }
    }

    pub fn dependencies(self) -> Vec<Rc<str>> {
        self.dependencies.take()
    }

    /// Starts a question about a type in `<script setup>`.
    fn ask(&self, node: NodeId) -> Type {
        self.lookups.set(0);
        let codes = || self.script.into_iter().chain([self.setup]).cloned();
        let scope = self.scope.get_or_init(|| Scope::of_file(Rc::new(File::new(self.filename.into(), codes()))));
        self.skips_unknown_bases.set(false);
        Type { code: self.setup.clone(), node, scope: scope.clone() }
    }

    /// A fault in another file is shown at the type that led there.
    fn placed(&self, node: NodeId) -> impl Fn(Error) -> Error {
        move |error| if error.span.is_none() { self.setup.error(node, error.message) } else { error }
    }

    pub fn props(&self, node: NodeId) -> Result<Vec<Prop>> {
        let members = self.members(&self.ask(node)).map_err(self.placed(node))?;
        self.skips_unknown_bases.set(true);
        let props = members.into_ordered().map(|(name, member)| {
            self.lookups.set(0);
            Prop { name, is_optional: member.is_optional, constructors: self.constructors_of(&member.value, false) }
        });
        Ok(props.collect())
    }

    pub fn runtime_type(&self, node: NodeId) -> Constructors {
        let of = self.ask(node);
        self.skips_unknown_bases.set(true);
        self.constructors(&of, false)
    }

    /// The keys of `{ a: [] }`, or the first parameters of `{ (event: "a"): void }`.
    pub fn events(&self, node: NodeId) -> Result<Vec<CompactString>> {
        let mut members = self.members(&self.ask(node)).map_err(self.placed(node))?;
        if !members.calls.is_empty() && !members.named.is_empty() {
            return Err(self
                .setup
                .error(node, "The type of defineEmits() has either call signatures or properties, not both."));
        }
        let calls = std::mem::take(&mut members.calls);
        let mut names: Vec<_> = members.into_ordered().map(|(name, _)| name).collect();
        for call in calls {
            self.lookups.set(0);
            let first = call.code.params(call.node).first().copied().unwrap_or_default();
            if call.code.kind(first) == Kind::Identifier {
                self.add_literals(&call.at(first).annotation(), &mut names).map_err(self.placed(node))?;
            }
        }
        Ok(names)
    }

    fn add_literals(&self, union: &Type, names: &mut Vec<CompactString>) -> Result<()> {
        let code = &union.code;
        match union.kind() {
            Kind::TSUnionType => {
                return union.each(code.types(union.node)).try_for_each(|part| self.add_literals(&part, names));
            }
            Kind::TSTypeReference => {
                return self.resolve(union)?.iter().try_for_each(|found| self.add_literals(found, names));
            }
            Kind::TSLiteralType => {
                names.extend(code.spelling(code.literal(union.node)).filter(|name| !names.contains(name)))
            }
            _ => {}
        }
        Ok(())
    }
}
