//! The scopes that declare something, with each variable and the places where it is used.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use shinar::ast::{BindingKind, Kind, LineIndex, NodeId, Span, Symbol, Tree};
use shinar::vue::sfc::Descriptor;
use shinar::vue::template::variables;

use super::mentions;

/// A start and an end, in UTF-16 units.
type Range = [u32; 2];

#[derive(Serialize)]
struct Scope {
    title: String,
    /// The globals have none.
    range: Option<Range>,
    depth: usize,
    bindings: Vec<Binding>,
}

#[derive(Default, Serialize)]
struct Binding {
    name: String,
    kind: &'static str,
    notes: Vec<&'static str>,
    declaration: Option<Range>,
    references: Vec<Range>,
}

/// By where they start, an outer one before the first in it, and then by their titles.
type Scopes = BTreeMap<(u32, Reverse<u32>, String), Vec<Binding>>;

/// `text` is what the page has. For a component, `tree` has only its scripts.
pub fn describe(tree: &mut Tree, text: &str, component: Option<&Descriptor>, props: &[String]) -> String {
    let identifiers = tree.link_and_list(|_, _| true);
    let (tree, lines) = (&*tree, LineIndex::new(tree.source_text()));
    // The span of an identifier takes in its type.
    let range_of = |identifier| {
        let [start, end] = range(&lines, tree.span(identifier));
        [start, end.min(start + tree.name_text(identifier).encode_utf16().count() as u32)]
    };
    let (mut references, mut free) = (vec![Vec::new(); tree.symbol_count()], Vec::new());
    let nodes = mentions::all_nodes(tree);
    let enums: Vec<_> = nodes.iter().copied().filter(|&node| tree.kind(node) == Kind::TSEnumDeclaration).collect();
    let mut of_members = HashMap::<_, Vec<_>>::new();
    for identifier in identifiers {
        if let Some(member) = enums.first().and_then(|_| mentions::member_meant(tree, identifier)) {
            of_members
                .entry(range_of(member))
                .or_default()
                .extend((member != identifier).then(|| range_of(identifier)));
            continue;
        }
        match tree.symbol(identifier) {
            symbol if !symbol.is_local() => free.push((tree.name_text(identifier).to_owned(), range_of(identifier))),
            symbol if tree.binding(symbol).declaration == identifier => {}
            symbol => references[symbol.index()].push(range_of(identifier)),
        }
    }
    let mut by_name = HashMap::<_, Vec<_>>::new();
    tree.symbols()
        .for_each(|symbol| by_name.entry(tree.names.text(tree.binding(symbol).name)).or_default().push(symbol));
    let named = |name: &str| by_name.get(name).into_iter().flatten().copied();
    for name in nodes.iter().filter_map(|&node| mentions::name_in_type(tree, node)) {
        // Only `typeof` can mean a plain variable.
        let is_query = tree.source_text()[..tree.span(name).start as usize].trim_end().ends_with("typeof");
        let is_type = |kind| matches!(kind, BindingKind::Class | BindingKind::Import | BindingKind::Namespace);
        let namesakes: Vec<_> =
            named(tree.name_text(name)).filter(|&it| is_query || is_type(tree.binding(it).kind)).collect();
        if let Some(symbol) = mentions::symbol_in_sight(tree, name, &namesakes) {
            references[symbol.index()].push(range_of(name));
        }
    }

    let (mut scopes, whole) = (Scopes::new(), [0, text.encode_utf16().count() as u32]);
    for declaration in enums {
        let [start, end] = range(&lines, tree.span(declaration));
        for name in mentions::member_names(tree, declaration) {
            scopes.entry((start, Reverse(end), title(tree, declaration))).or_default().push(Binding {
                name: tree.name_text(name).into(),
                kind: "member",
                declaration: Some(range_of(name)),
                references: of_members.remove(&range_of(name)).unwrap_or_default(),
                notes: Vec::new(),
            });
        }
    }
    let mut of_props = BTreeMap::<_, Vec<_>>::new();
    for (name, place, is_optional) in component.map(|it| add_component(&mut scopes, text, it)).unwrap_or_default() {
        match named(&name).find(|&symbol| tree.binding(symbol).scope == tree.root()) {
            Some(symbol) => references[symbol.index()].push(place),
            None if is_optional => {}
            None if props.contains(&name) => of_props.entry(name).or_default().push(place),
            None => free.push((name, place)),
        }
    }
    for (name, references) in of_props {
        let prop = Binding { name, kind: "prop", references, ..Binding::default() };
        scopes.entry((0, Reverse(whole[1]), String::new())).or_default().push(prop);
    }
    for places in &mut references {
        places.sort_unstable();
        places.dedup();
    }
    for symbol in tree.symbols().filter(|&symbol| tree.binding(symbol).declaration.is_some()) {
        let (node, declaration) = (scope_node(tree, symbol), tree.binding(symbol).declaration);
        let [start, end] = if node == tree.root() { whole } else { range(&lines, tree.span(node)) };
        let references = std::mem::take(&mut references[symbol.index()]);
        let binding = Binding { declaration: Some(range_of(declaration)), references, ..binding_of(tree, symbol) };
        // No title sorts the program before a function that is all of it.
        scopes.entry((start, Reverse(end), title(tree, node))).or_default().push(binding);
    }
    serde_json::to_string(&nest(scopes, free)).expect("it has only lists and strings")
}

fn range(lines: &LineIndex, span: Span) -> Range {
    [span.start, span.end].map(|offset| lines.utf16_offset(offset))
}

/// Gives the uses that are left for the scripts, and whether each counts only if they declare the name.
fn add_component(scopes: &mut Scopes, text: &str, component: &Descriptor) -> Vec<(String, Range, bool)> {
    let (lines, variables) = (LineIndex::new(text), variables(component.template_nodes()));
    for variable in variables.declared {
        let [start, end] = range(&lines, variable.element.span);
        scopes.entry((start, Reverse(end), format!("<{}>", variable.element.tag))).or_default().push(Binding {
            name: variable.name.into(),
            kind: if variable.directive.name == "for" { "v-for" } else { "v-slot" },
            declaration: Some(range(&lines, variable.span)),
            references: variable.references.iter().map(|&span| range(&lines, span)).collect(),
            notes: Vec::new(),
        });
    }
    let in_styles = component.styles.iter().flat_map(|style| mentions::in_style(text, style));
    let certain = variables.free.into_iter().chain(in_styles).map(|(name, span)| (name, range(&lines, span), false));
    certain.chain(variables.optional.into_iter().map(|(name, span)| (name, range(&lines, span), true))).collect()
}

/// To a reader, the parameters and the body of a function are one scope.
fn scope_node(tree: &Tree, symbol: Symbol) -> NodeId {
    let scope = tree.binding(symbol).scope;
    let is_body = tree.kind(scope) == Kind::BlockStatement && tree.kind(tree.parent(scope)).is_function();
    if is_body { tree.parent(scope) } else { scope }
}

fn title(tree: &Tree, node: NodeId) -> String {
    let word = match tree.kind(node) {
        Kind::Program => return String::new(),
        Kind::ArrowFunctionExpression => "Arrow function",
        kind if kind.is_method() => "Method",
        kind if kind.is_function() => "Function",
        kind if kind.is_class() => "Class",
        Kind::ForStatement | Kind::ForInStatement | Kind::ForOfStatement => "Loop",
        Kind::CatchClause => "Catch clause",
        Kind::SwitchStatement => "Switch",
        Kind::TSEnumDeclaration => "Enum",
        Kind::TSModuleBlock => "Namespace",
        _ => "Block",
    };
    let variable = Some(tree.parent(node)).filter(|&parent| tree.kind(parent) == Kind::VariableDeclarator);
    let names =
        [tree.id_if_any(node), tree.key_if_any(node)].into_iter().chain(variable.map(|variable| tree.id(variable)));
    let name = { names }.find(|&name| matches!(tree.kind(name), Kind::Identifier | Kind::IdentifierName));
    name.map_or(word.into(), |name| format!("{word} {}", tree.name_text(name)))
}

fn binding_of(tree: &Tree, symbol: Symbol) -> Binding {
    let binding = tree.binding(symbol);
    let kind = match binding.kind {
        BindingKind::Var | BindingKind::Generated => "var",
        BindingKind::Let => "let",
        BindingKind::Const => "const",
        BindingKind::Class => "class",
        BindingKind::Function => "function",
        BindingKind::OwnName => "own name",
        BindingKind::Parameter | BindingKind::CatchParameter => "parameter",
        BindingKind::Import => "import",
        BindingKind::Namespace if tree.kind(tree.parent(binding.declaration)) == Kind::TSEnumDeclaration => "enum",
        BindingKind::Namespace => "namespace",
    };
    let notes = [(binding.is_reassigned, "reassigned"), (binding.is_captured, "captured")];
    let notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
    Binding { name: tree.names.text(binding.name).into(), kind, notes, ..Binding::default() }
}

/// Puts the scopes in the order of the source, each with its depth, and then the names that none declares.
fn nest(scopes: Scopes, free: Vec<(String, Range)>) -> Vec<Scope> {
    let (mut list, mut open_ends) = (Vec::new(), Vec::new());
    for ((start, Reverse(end), title), mut bindings) in scopes {
        while open_ends.pop_if(|open| *open <= start).is_some() {}
        bindings.sort_by_key(|binding| (binding.declaration.is_none(), binding.declaration));
        let title = if title.is_empty() { "Top level".into() } else { title };
        list.push(Scope { title, range: Some([start, end]), depth: open_ends.len(), bindings });
        open_ends.push(end);
    }
    let mut globals = BTreeMap::<_, Vec<_>>::new();
    free.into_iter().for_each(|(name, place)| globals.entry(name).or_default().push(place));
    if !globals.is_empty() {
        let global = |(name, references)| Binding { name, kind: "global", references, ..Binding::default() };
        let bindings = globals.into_iter().map(global).collect();
        list.push(Scope { title: "Not declared here".into(), range: None, depth: 0, bindings });
    }
    list
}
