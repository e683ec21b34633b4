//! Comments that bundlers, minifiers and coverage tools read, and which node of the output gets each.
//!
//! A transform gives the position of a node to what it puts in that node's place, so several nodes may start where
//! a comment ends. In `exports.a = f()` both the assignment and the call do, and a bundler would find no call after
//! a `/*#__PURE__*/` that went to the first.

use std::collections::BTreeMap;

use shinar_ast::{Features, Flags, Kind, NodeId, Op, Span, Tree};

use crate::printer::Printer;

/// What a comment tells a tool about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// It is prose, or for a tool that is not known here.
    Unknown,
    /// `#__PURE__`, and Terser's `#__INLINE__` and `#__NOINLINE__`.
    Call,
    /// `#__NO_SIDE_EFFECTS__`
    Function,
    /// `webpackChunkName: "a"` or `@vite-ignore`, between the parentheses of `import()`, `require()` or `new URL()`.
    Argument,
    /// `istanbul ignore next`, which covers all the code that a node has become.
    Coverage,
}

impl Subject {
    /// `text` is a comment without its delimiters. A long one is documentation, which is not searched for annotations:
    /// it stays on its declaration as prose does.
    pub fn of(text: &str) -> Self {
        const LONG: usize = 64;
        let words = &text[text.bytes().take_while(|&byte| byte <= b' ' || byte == b'*' || byte == b'!').count()..];
        let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| words.strip_prefix(prefix));
        let is_option = |rest: &str| rest.starts_with(|next: char| next.is_ascii_uppercase());
        let is_for_node = |rest: &str| ["next", "if", "else"].iter().any(|word| rest.starts_with(word));
        match words.as_bytes() {
            [b'w', b'e', ..] | [b't', b'u', ..] if after(&["webpack", "turbopack"]).is_some_and(is_option) => {
                Self::Argument
            }
            [b'@', b'v', ..] if words.starts_with("@vite-ignore") => Self::Argument,
            [b'i', b's', ..] | [_, b'8', ..]
                if after(&["istanbul ignore ", "c8 ignore ", "v8 ignore "]).is_some_and(is_for_node) =>
            {
                Self::Coverage
            }
            _ if words.len() < LONG => Self::of_annotation_in(words),
            _ => Self::Unknown,
        }
    }

    /// Searches all of a comment, as bundlers do.
    pub fn of_annotation_in(text: &str) -> Self {
        let annotation = |at: usize| {
            let is_here = |word: &str| text[at..].starts_with(word);
            match () {
                () if is_here("__PURE__") || is_here("__INLINE__") || is_here("__NOINLINE__") => Some(Self::Call),
                () => is_here("__NO_SIDE_EFFECTS__").then_some(Self::Function),
            }
        };
        let starts = memchr::memchr_iter(b'_', text.as_bytes()).filter(|&at| text[..at].ends_with(['#', '@']));
        { starts }.find_map(annotation).unwrap_or(Self::Unknown)
    }

    /// Whether it lets a bundler delete code.
    pub fn is_annotation(self) -> bool {
        matches!(self, Self::Call | Self::Function)
    }
}

/// A call, or what may be compiled to one that does the same.
fn is_like_call(kind: Kind) -> bool {
    use Kind::*;
    kind.is_call() || matches!(kind, NewExpression | TaggedTemplateExpression | JSXElement | JSXFragment)
}

impl Printer<'_> {
    pub fn subject_of(&self, comment: usize) -> Subject {
        // A plugin has put such a comment on its very node.
        if self.tree.is_added(self.tree.comments[comment]) {
            return Subject::Unknown;
        }
        Subject::of(self.tree.comments[comment].value(self.source))
    }

    /// Whether a comment that touches `node` goes with it, and not with another node at the same position.
    pub fn belongs_to(&self, comment: usize, subject: Subject, node: NodeId) -> bool {
        let tree = self.tree;
        let is_changed = |node| tree.contains(node, Features::CHANGED);
        match subject {
            _ if tree.is_added(tree.comments[comment]) => !tree.are_comments_further_in(node),
            Subject::Coverage => match tree.kind(node) {
                Kind::BlockStatement => !self.is_wrapper(node),
                // What a method has become. Istanbul reads no hint on these, and does read one on the function.
                Kind::ObjectExpression | Kind::ObjectProperty => !holds(tree, node, tree.span(node), Kind::is_function),
                _ => tree.key_if_any(tree.parent(node)) != node || tree.has(tree.parent(node), Flags::COMPUTED),
            },
            Subject::Unknown | Subject::Function => !is_changed(node) || !self.is_wrapper(node),
            Subject::Argument => self.is_in_its_list(comment, node),
            Subject::Call if is_changed(node) && !is_like_call(tree.kind(node)) => false,
            Subject::Call if self.is_whole_call_after(comment, node) => true,
            Subject::Call => match self.annotated_call(comment) {
                call if !is_changed(node) => call.is_none_or(|call| tree.span(node).contains(call)),
                Some(call) => tree.span(node) == call && !holds(tree, node, call, is_like_call),
                None => false,
            },
        }
    }

    /// Whether a transform has made `node` around the one whose position it has.
    pub fn is_wrapper(&self, node: NodeId) -> bool {
        use Kind::*;
        let (kind, span) = (self.tree.kind(node), self.tree.span(node));
        // The props of JSX have the position of their element.
        matches!(kind, AssignmentExpression | CallExpression | MemberExpression | SequenceExpression | BlockStatement)
            && self.source.as_bytes()[span.start as usize] != b'<'
            && holds(self.tree, node, span, |_| true)
    }

    /// False for an operand that has been lifted out of the arguments in which the comment stood, as `await a` is.
    fn is_in_its_list(&self, comment: usize, node: NodeId) -> bool {
        let (tree, call) = (self.tree, self.tree.parent(node));
        let span = tree.comments[comment].span;
        let was_in_list = self.source[..span.start as usize].trim_ascii_end().ends_with(['(', ',', '/'])
            || self.source[span.end as usize..].trim_ascii_start().starts_with([')', ',']);
        let is_call = is_like_call(tree.kind(call)) || tree.kind(call) == Kind::ImportExpression;
        !was_in_list
            || is_call && tree.span(call).contains(span)
            || tree.name_text_if_any(tree.callee_if_any(call)) == "require"
    }

    /// The usual case, which needs no search: a call of the source is right after the comment, and no chain goes on.
    fn is_whole_call_after(&self, comment: usize, node: NodeId) -> bool {
        let (tree, span) = (self.tree, self.tree.span(node));
        let gap = self.source.get(tree.comments[comment].span.end as usize..span.start as usize);
        tree.is_parsed(node)
            && is_like_call(tree.kind(node))
            && gap.is_some_and(|gap| gap.trim_ascii().is_empty())
            && self.source[span.end as usize..].trim_ascii_start().starts_with([';', ',', ')', ']', '}'])
    }

    /// Where the source has the call that a comment annotates: the longest one that starts after it.
    fn annotated_call(&self, comment: usize) -> Option<Span> {
        let tree = self.tree;
        let ends = self.comments.call_ends.get_or_init(|| {
            let mut ends = BTreeMap::new();
            for span in tree.parsed_nodes().filter(|&node| is_like_call(tree.kind(node))).map(|node| tree.span(node)) {
                if self.comments.is_anchored(span.start) {
                    ends.entry(span.start).and_modify(|end| *end = span.end.max(*end)).or_insert(span.end);
                }
            }
            ends
        });
        let (&start, &end) = ends.range(self.comments.gap_after(tree, comment)).next()?;
        Some(Span::new(start, end))
    }

    /// Whether a statement has come to declare a function with `var`. Bundlers only read the annotation of a `const`.
    pub fn is_lowered_constant(&self, statement: NodeId) -> bool {
        let tree = self.tree;
        let declaration = tree.declaration_if_any(statement).get().unwrap_or(statement);
        tree.op(declaration) == Op::Var
            && tree.contains(declaration, Features::CHANGED)
            && tree.declarations(declaration).first().is_some_and(|&first| tree.kind(tree.init(first)).is_function())
    }
}

/// Whether a node below `outer`, of a kind that passes `test`, is at `span`. Only code that was made is searched.
fn holds(tree: &Tree, outer: NodeId, span: Span, test: fn(Kind) -> bool) -> bool {
    let mut is_found = false;
    tree.for_each_child(outer, |child| {
        let is_at_span = tree.span(child) == span;
        is_found = is_found
            || is_at_span && test(tree.kind(child))
            || (is_at_span || tree.span(child).is_none()) && holds(tree, child, span, test);
    });
    is_found
}
