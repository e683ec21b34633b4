//! The parser's state, and the means that every rule of the grammar uses: tokens, lists, errors, limits, speculation.

use std::borrow::Cow;
use std::cell::Cell;

use rustc_hash::FxHashSet;
use shinar_ast::{Error, List, MAX_HEIGHT, MAX_NESTING, Mark, Name, NodeId, Shape, Span, Tree};

use crate::declarations::Declarations;
use crate::js::{ClassScope, Label};
use crate::lexer::{Text, Token, TokenKind as T, Traits};
use crate::{Options, SourceType};

/// A rule has failed, and left the reason in [`Parser::error`].
pub(crate) struct Failed;
pub(crate) type Parsed<Value = NodeId> = Result<Value, Failed>;

bitflags::bitflags! {
    /// What the code around the current token allows.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Context: u16 {
        const STRICT = 1;
        const AWAIT = 1 << 1;
        const YIELD = 1 << 2;
        const RETURN = 1 << 3;
        const NEW_TARGET = 1 << 4;
        const SUPER_PROPERTY = 1 << 5;
        const SUPER_CALL = 1 << 6;
        /// Where `await` is neither an operator nor a name.
        const STATIC_BLOCK = 1 << 7;
        const BREAK = 1 << 8;
        const CONTINUE = 1 << 9;
        /// The head of a `for`, where `in` is not an operator.
        const NO_IN = 1 << 10;
        /// Between `?` and `:`, where `(a) : b => c` may not be an arrow with a return type.
        const CONSEQUENT = 1 << 11;
        /// After `declare`.
        const AMBIENT = 1 << 12;
        /// After the `extends` of a conditional type.
        const NO_CONDITIONAL_TYPE = 1 << 13;
        /// In the return type of a Flow arrow, where `A => B` is no function type.
        const NO_BARE_FUNCTION_TYPE = Self::NO_CONDITIONAL_TYPE.bits();


        /// What any bracket puts an end to.
        const UNBRACKETED = Self::NO_IN.bits() | Self::CONSEQUENT.bits() | Self::NO_CONDITIONAL_TYPE.bits() ;
    }
}

pub(crate) struct Parser<'a> {
    pub text: Text<'a>,
    pub token: Token,
    pub previous_end: u32,
    pub context: Context,
    pub options: Options,
    pub tree: &'a mut Tree,
    /// The items of the lists that are open, innermost last.
    pub scratch: Vec<NodeId>,
    pub tokens: Vec<Token>,
    nesting: u32,
    /// The height of the tallest subtree that the innermost nested rule has made.
    height: u32,

    /// Where an assignment expression last began: the only place where an arrow can.
    pub arrow_start: u32,
    /// Where `await` was last used as a name, which the parameters of an async arrow must not do.
    pub last_await_name: Option<u32>,
    /// Object and array literals, by their start, that are errors unless they turn out to be patterns.
    pub pattern_only: Vec<(u32, Error)>,
    /// In Flow, where the arrows open whose return type may instead be the `:` of a conditional that is still open.
    pub doubtful_arrows: Vec<u32>,
    /// In Flow, where the innermost statement starts that may be a `match`.
    pub match_statement_start: Option<u32>,
    pub declarations: Declarations,
    pub labels: Vec<Label>,
    /// The first of `labels` that the current function can see.
    pub first_label: usize,
    pub classes: Vec<ClassScope>,

    /// Where a speculation has failed, so that it is not tried again.
    pub dead_ends: FxHashSet<u32>,
    pub invalid_token: (Span, &'static str),
    error: Error,
    /// The error is a limit, which no other reading of the text may get around.
    is_past_limit: bool,
}

/// Everything that speculation may change.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub token: Token,
    previous_end: u32,
    context: Context,
    nesting: u32,
    arrow_start: u32,
    nodes: Mark,
    comments: usize,
    erased: usize,
    scratch: usize,
    tokens: usize,
    pattern_only: usize,
    doubtful_arrows: usize,
    scopes: usize,
    labels: (usize, usize),
    classes: usize,
}

thread_local! {
    /// The memory that the last parser has left for the next.
    static SPARE: Cell<(Vec<NodeId>, Declarations)> = Cell::default();
}

impl<'a> Parser<'a> {
    pub fn new(text: Text<'a>, options: Options, tree: &'a mut Tree) -> Self {
        let is_module = options.source_type == SourceType::Module;
        let is_function = options.source_type == SourceType::CommonJs;
        let mut context = Context::empty();
        context.set(Context::STRICT, options.strict_mode.unwrap_or(is_module));
        context.set(Context::AWAIT, is_module || options.allow_await_outside_function);
        context.set(Context::YIELD, options.allow_yield_outside_function);
        context.set(Context::RETURN, is_function || options.allow_return_outside_function);
        context.set(Context::NEW_TARGET, is_function || options.allow_new_target_outside_function);
        context.set(Context::AMBIENT, options.dts);
        let (scratch, declarations) = SPARE.take();
        Self {
            text,
            token: Token { kind: T::End, traits: Traits::empty(), name: Name::NONE, start: 0, end: 0 },
            previous_end: 0,
            context,
            options,
            tree,
            scratch,
            tokens: Vec::new(),
            nesting: 0,
            height: 0,
            arrow_start: 0,
            last_await_name: None,
            pattern_only: Vec::new(),
            doubtful_arrows: Vec::new(),
            match_statement_start: None,
            declarations,
            labels: Vec::new(),
            first_label: 0,
            classes: Vec::new(),
            dead_ends: FxHashSet::default(),
            invalid_token: (Span::NONE, ""),
            error: Error::new(Span::NONE, ""),
            is_past_limit: false,
        }
    }

    /// Gives the tokens that have been recorded, once the whole file is read.
    pub fn into_tokens(mut self) -> Vec<Token> {
        self.tokens.extend(self.options.tokens.then_some(self.token));
        self.scratch.clear();
        self.declarations.clear();
        SPARE.set((self.scratch, self.declarations));
        self.tokens
    }

    // Tokens.

    #[inline(always)]
    pub fn kind(&self) -> T {
        self.token.kind
    }

    #[inline(always)]
    pub fn at(&self, kind: T) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub fn at_word(&self, word: Name) -> bool {
        self.token.is_word(word)
    }

    #[inline(always)]
    pub fn eat(&mut self, kind: T) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: Name) -> bool {
        let found = self.at_word(word);
        if found {
            self.bump();
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, kind: T) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { self.expected_token(kind) }
    }

    pub fn expect_word(&mut self, word: Name) -> Parsed<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected(&format!("`{}`", self.tree.names.text(word))) }
    }

    /// Whether a semicolon may be left out here.
    #[inline(always)]
    pub fn can_end_statement(&self) -> bool {
        self.token.is_after_newline() || matches!(self.token.kind, T::CloseBrace | T::End)
    }

    #[inline(always)]
    pub fn semicolon(&mut self) -> Parsed<()> {
        let is_ended = self.eat(T::Semicolon) || self.can_end_statement() && !self.may_newer_flow_go_on();
        if is_ended { Ok(()) } else { self.expected_token(T::Semicolon) }
    }

    /// The token after the current one.
    pub fn peek(&mut self) -> Token {
        self.look_ahead(|this| {
            this.bump();
            this.token
        })
    }

    /// Runs `look`, which may only move through tokens, and comes back.
    #[inline]
    pub fn look_ahead<Value>(&mut self, look: impl FnOnce(&mut Self) -> Value) -> Value {
        let (token, previous_end, comments, tokens) =
            (self.token, self.previous_end, self.tree.comments.len(), self.tokens.len());
        let value = look(self);
        (self.token, self.previous_end) = (token, previous_end);
        self.tree.comments.truncate(comments);
        self.tokens.truncate(tokens);
        value
    }

    // Nodes.

    /// Adds a node that reaches from `start` through the last token.
    #[inline(always)]
    pub fn finish(&mut self, start: u32, shape: impl Shape) -> NodeId {
        self.tree.add_at(Span::new(start, self.previous_end), shape)
    }

    /// Adds a node for the current token, and consumes it.
    #[inline(always)]
    pub fn leaf(&mut self, shape: impl Shape) -> NodeId {
        let node = self.tree.add_at(self.token.span(), shape);
        self.bump();
        node
    }

    /// Extends a node through the last token.
    pub fn extend(&mut self, node: NodeId) {
        self.tree.set_span(node, Span::new(self.start_of(node), self.previous_end));
    }

    pub fn move_start(&mut self, node: NodeId, start: u32) {
        self.tree.set_span(node, Span::new(start, self.tree.span(node).end));
    }

    #[inline]
    pub fn start_of(&self, node: NodeId) -> u32 {
        self.tree.span(node).start
    }

    /// Stores the items that were pushed on `scratch` since it had `len`.
    #[inline(always)]
    pub fn take_list(&mut self, len: usize) -> List {
        let list = self.tree.list(&self.scratch[len..]);
        self.scratch.truncate(len);
        list
    }

    /// Items with commas between them, through `close`. Also tells whether a comma follows the last.
    #[inline(always)]
    pub fn comma_list(&mut self, close: T, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed<(List, bool)> {
        let outer = self.context;
        self.context -= Context::UNBRACKETED;
        let len = self.scratch.len();
        let mut ends_in_comma = false;
        while !self.at(close) {
            let node = item(self)?;
            self.scratch.push(node);
            ends_in_comma = self.eat(T::Comma);
            if !ends_in_comma {
                break;
            }
        }
        self.context = outer;
        if !self.eat(close) {
            return self.expected_comma_or(close);
        }
        Ok((self.take_list(len), ends_in_comma))
    }

    // Context and limits.

    #[inline(always)]
    pub fn is(&self, context: Context) -> bool {
        self.context.intersects(context)
    }

    #[inline(always)]
    pub fn in_context<Value>(
        &mut self,
        context: Context,
        rule: impl FnOnce(&mut Self) -> Parsed<Value>,
    ) -> Parsed<Value> {
        let outer = std::mem::replace(&mut self.context, context);
        let value = rule(self)?;
        self.context = outer;
        Ok(value)
    }

    /// Runs a rule for what stands between brackets.
    #[inline(always)]
    pub fn bracketed<Value>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<Value>) -> Parsed<Value> {
        self.in_context(self.context - Context::UNBRACKETED, rule)
    }

    /// Runs a rule that may recur. Every cycle of the grammar passes through here.
    #[inline(always)]
    pub fn nested(&mut self, rule: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return self.past_limit("nested", MAX_NESTING);
        }
        let siblings = std::mem::take(&mut self.height);
        let node = rule(self)?;
        self.height = siblings.max(self.height + 1);
        self.nesting -= 1;
        Ok(node)
    }

    /// Counts a link of a chain, which makes the tree taller although the parser only loops.
    #[inline(always)]
    pub fn add_link(&mut self) -> Parsed<()> {
        self.height += 1;
        if self.height > MAX_HEIGHT { self.past_limit("chained", MAX_HEIGHT) } else { Ok(()) }
    }

    // Speculation.

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            token: self.token,
            previous_end: self.previous_end,
            context: self.context,
            nesting: self.nesting,
            arrow_start: self.arrow_start,
            nodes: self.tree.mark(),
            comments: self.tree.comments.len(),
            erased: self.tree.erased.len(),
            scratch: self.scratch.len(),
            tokens: self.tokens.len(),
            pattern_only: self.pattern_only.len(),
            doubtful_arrows: self.doubtful_arrows.len(),
            scopes: self.declarations.depth(),
            labels: (self.labels.len(), self.first_label),
            classes: self.classes.len(),
        }
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.token = checkpoint.token;
        self.previous_end = checkpoint.previous_end;
        self.context = checkpoint.context;
        self.nesting = checkpoint.nesting;
        self.arrow_start = checkpoint.arrow_start;
        self.tree.rewind(checkpoint.nodes);
        self.tree.comments.truncate(checkpoint.comments);
        self.tree.erased.truncate(checkpoint.erased);
        self.scratch.truncate(checkpoint.scratch);
        self.tokens.truncate(checkpoint.tokens);
        self.pattern_only.truncate(checkpoint.pattern_only);
        self.doubtful_arrows.truncate(checkpoint.doubtful_arrows);
        self.declarations.abandon_scopes(checkpoint.scopes);
        self.labels.truncate(checkpoint.labels.0);
        self.first_label = checkpoint.labels.1;
        self.classes.truncate(checkpoint.classes);
    }

    /// Tries a rule, and if it fails, goes back as if it had never run.
    pub fn attempt<Value>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<Value>) -> Parsed<Option<Value>> {
        let (checkpoint, height) = (self.checkpoint(), self.height);
        match rule(self) {
            Ok(value) => Ok(Some(value)),
            Err(failed) if self.is_past_limit => Err(failed),
            Err(Failed) => {
                self.restore(&checkpoint);
                self.height = height;
                Ok(None)
            }
        }
    }

    // Errors.

    #[cold]
    pub fn fail<Value>(&mut self, span: Span, message: impl Into<Cow<'static, str>>) -> Parsed<Value> {
        self.error = Error::new(span, message);
        Err(Failed)
    }

    /// Fails at the current token.
    #[cold]
    pub fn fail_here<Value>(&mut self, message: impl Into<Cow<'static, str>>) -> Parsed<Value> {
        self.fail(self.token.span(), message)
    }

    #[cold]
    pub fn fail_at<Value>(&mut self, node: NodeId, message: impl Into<Cow<'static, str>>) -> Parsed<Value> {
        self.fail(self.tree.span(node), message)
    }

    /// Fails because the current token is not what `description` says.
    #[cold]
    pub fn expected<Value>(&mut self, description: &str) -> Parsed<Value> {
        let found = match self.kind() {
            T::Invalid => return self.fail(self.invalid_token.0, self.invalid_token.1),
            T::Identifier | T::JsxName => format!("`{}`", self.tree.names.text(self.token.name)),
            kind if kind.text().contains(' ') || kind == T::JsxText => kind.text().to_owned(),
            kind => format!("`{}`", kind.text()),
        };
        self.fail_here(format!("Expected {description}, but found {found}."))
    }

    #[cold]
    pub fn expected_token<Value>(&mut self, kind: T) -> Parsed<Value> {
        self.expected(&format!("`{}`", kind.text()))
    }

    #[cold]
    pub fn expected_comma_or<Value>(&mut self, close: T) -> Parsed<Value> {
        self.expected(&format!("`,` or `{}`", close.text()))
    }

    /// Fails because of syntax that a preset or plugin has to switch on.
    #[cold]
    pub fn not_enabled<Value>(&mut self, syntax: &str, package: &str) -> Parsed<Value> {
        self.fail_here(format!("{syntax} is not enabled for this file. Add {package} to the config."))
    }

    #[cold]
    fn past_limit<Value>(&mut self, how: &str, limit: u32) -> Parsed<Value> {
        self.is_past_limit = true;
        self.fail_here(format!("The code is {how} more deeply than the limit of {limit} levels."))
    }

    pub fn into_error(self) -> Error {
        self.error
    }
}
