//! Tokens, one at a time, as the parser asks for them.
//!
//! The lexer knows no grammar. Where the same text can be two tokens (`/`, `}`, `>`, anything in JSX) it gives the
//! commoner one, and the parser has it read again.

mod literal;
mod text;
mod token;
mod trivia;
mod word;

use shinar_ast::{Name, Span};
pub(crate) use text::Text;
pub(crate) use token::Traits;
pub use token::{Token, TokenKind};

use self::TokenKind as T;
use crate::parser::Parser;

/// By byte: the token that it starts, and the [`SORTS`] of the next byte that would make it part of another.
static STARTED_BY: [(T, u8); 256] = {
    let mut table = [(T::Invalid, ANY_BYTE); 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => (T::Identifier, 0),
            b'(' => (T::OpenParen, 0),
            b')' => (T::CloseParen, 0),
            b'[' => (T::OpenBracket, 0),
            b']' => (T::CloseBracket, 0),
            b'{' => (T::OpenBrace, 0),
            b'}' => (T::CloseBrace, 0),
            b';' => (T::Semicolon, 0),
            b',' => (T::Comma, 0),
            b':' => (T::Colon, 0),
            b'~' => (T::Tilde, 0),
            b'@' => (T::At, 0),
            // Alone, because it may close type arguments or a tag. See `extend_greater`.
            b'>' => (T::Greater, 0),
            b'.' => (T::Dot, DOT_OR_DIGIT),
            b'=' => (T::Assign, OPERATOR_PART | GREATER),
            b'<' => (T::Less, OPERATOR_PART),
            b'!' => (T::Bang, OPERATOR_PART),
            b'?' => (T::Question, OPERATOR_PART | DOT_OR_DIGIT),
            b'/' => (T::Slash, OPERATOR_PART | SLASH_OR_STAR),
            _ => (T::Invalid, ANY_BYTE),
        };
        byte += 1;
    }
    table
};

const ANY_BYTE: u8 = 1;
const DOT_OR_DIGIT: u8 = 1 << 1;
/// `=`, `<`, `!` or `?`.
const OPERATOR_PART: u8 = 1 << 2;
const GREATER: u8 = 1 << 3;
const SLASH_OR_STAR: u8 = 1 << 4;

/// By byte: which of the sorts above it is.
static SORTS: [u8; 256] = {
    let mut table = [ANY_BYTE; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] |= match byte {
            b'.' | b'0'..=b'9' => DOT_OR_DIGIT,
            b'=' | b'<' | b'!' | b'?' => OPERATOR_PART,
            b'>' => GREATER,
            b'/' | b'*' => SLASH_OR_STAR,
            _ => 0,
        };
        byte += 1;
    }
    table
};

impl Parser<'_> {
    /// Consumes the current token.
    ///
    /// This and the functions that it ends in call nothing that returns, so they have no registers to save.
    #[inline(never)]
    pub(crate) fn bump(&mut self) {
        if self.options.tokens {
            return self.record_and_bump();
        }
        self.previous_end = self.token.end;
        let (at, bytes) = (self.token.end as usize, self.text.ahead(self.token.end));
        let window = |skipped: usize| bytes[skipped..].first_chunk().expect("they reach that far");
        match bytes[0] {
            b'\n' => {
                let skipped = trivia::line_break_len(bytes);
                self.read_token(at + skipped, window(skipped), Traits::AFTER_NEWLINE)
            }
            // A branch, and not a sum, lets the processor start on the token before it has seen this byte.
            b' ' => self.read_token(at + 1, window(1), Traits::empty()),
            _ => self.read_token(at, window(0), Traits::empty()),
        }
    }

    #[cold]
    fn record_and_bump(&mut self) {
        let at = self.leave_token();
        self.read_after_trivia(at, Traits::empty());
    }

    /// `window` has the bytes from `at` on.
    #[inline(always)]
    fn read_token(&mut self, at: usize, window: &[u8; text::LANES], traits: Traits) {
        let [byte, next] = [window[0], window[1]].map(usize::from);
        match STARTED_BY[byte] {
            (T::Identifier, _) => self.read_word(at, window, traits),
            (kind, longer) if longer & SORTS[next] == 0 => self.set_token(kind, at, at + 1, traits),
            _ => self.read_other(at, traits),
        }
    }

    /// Reads a token that the tables do not tell, or finds that more white space or a comment comes first.
    #[inline(never)]
    fn read_other(&mut self, at: usize, traits: Traits) {
        let [byte, second, third, _] = self.text.bytes(at);
        // The operator as it is, doubled, and either of those before `=`.
        let operator = |plain, assign, doubled, doubled_assign| match (second, third) {
            (_, b'=') if second == byte && doubled_assign != T::Invalid => (doubled_assign, 3),
            _ if second == byte && doubled != T::Invalid => (doubled, 2),
            (b'=', _) => (assign, 2),
            _ => (plain, 1),
        };
        let (kind, len) = match byte {
            b'\n' | b'\r' | b' ' | b'\t' | 0x0B | 0x0C => return self.read_after_trivia(at, traits),
            b'/' if second == b'/' || second == b'*' => return self.read_after_trivia(at, traits),
            b'<' if second == b'!' => return self.read_html_comment_or(T::Less, at, traits),
            b'-' if second == b'-' && third == b'>' => return self.read_html_comment_or(T::MinusMinus, at, traits),
            b'"' | b'\'' => return self.read_string(at, traits),
            b'`' => return self.read_template(at, traits),
            b'0'..=b'9' => return self.read_number(at, traits),
            b'.' if second.is_ascii_digit() => return self.read_number(at, traits),
            b'.' if second == b'.' && third == b'.' => (T::Ellipsis, 3),
            b'.' => (T::Dot, 1),
            b'=' => match (second, third) {
                (b'>', _) => (T::Arrow, 2),
                (b'=', b'=') => (T::StrictEqual, 3),
                (b'=', _) => (T::EqualEqual, 2),
                _ => (T::Assign, 1),
            },
            b'!' => match (second, third) {
                (b'=', b'=') => (T::StrictNotEqual, 3),
                (b'=', _) => (T::NotEqual, 2),
                _ => (T::Bang, 1),
            },
            b'?' => match (second, third) {
                (b'?', b'=') => (T::NullishAssign, 3),
                (b'?', _) => (T::Nullish, 2),
                (b'.', _) if !third.is_ascii_digit() => (T::QuestionDot, 2),
                _ => (T::Question, 1),
            },
            b'<' => operator(T::Less, T::LessEqual, T::ShiftLeft, T::ShiftLeftAssign),
            b'|' => operator(T::Pipe, T::BitOrAssign, T::PipePipe, T::OrAssign),
            b'&' => operator(T::Amp, T::BitAndAssign, T::AmpAmp, T::AndAssign),
            b'*' => operator(T::Star, T::TimesAssign, T::StarStar, T::PowerAssign),
            b'+' => operator(T::Plus, T::PlusAssign, T::PlusPlus, T::Invalid),
            b'-' => operator(T::Minus, T::MinusAssign, T::MinusMinus, T::Invalid),
            b'/' => operator(T::Slash, T::DivideAssign, T::Invalid, T::Invalid),
            b'%' => operator(T::Percent, T::RemainderAssign, T::Invalid, T::Invalid),
            b'^' => operator(T::Caret, T::BitXorAssign, T::Invalid, T::Invalid),
            b'#' => return self.read_hash(at, traits),
            0 if at == self.text.len() => (T::End, 0),
            _ => return self.read_non_ascii(at, traits),
        };
        self.set_token(kind, at, at + len, traits);
    }

    /// Notes that the current token is consumed, and gives its end.
    #[inline(always)]
    pub(crate) fn leave_token(&mut self) -> usize {
        if self.options.tokens {
            self.record_token();
        }
        self.previous_end = self.token.end;
        self.token.end as usize
    }

    #[cold]
    fn record_token(&mut self) {
        if self.token.end > 0 {
            self.tokens.push(self.token);
        }
    }

    #[inline(always)]
    pub(crate) fn set_token(&mut self, kind: T, start: usize, end: usize, traits: Traits) {
        self.token = Token { kind, traits, name: Name::NONE, start: start as u32, end: end as u32 };
    }

    /// Makes a token that no rule accepts, so that the parser reports `reason` if it really wants a token here.
    #[cold]
    pub(crate) fn set_invalid(&mut self, at: usize, reason: &'static str) {
        self.invalid_token = (Span::new(at as u32, at as u32 + 1), reason);
        self.set_token(T::Invalid, at, at, Traits::empty());
    }

    /// Makes the current `>` the longest operator that starts with it.
    #[inline]
    pub(crate) fn extend_greater(&mut self) {
        let (kind, len) = match self.text.bytes(self.token.start as usize) {
            [_, b'>', b'>', b'='] => (T::UnsignedShiftRightAssign, 4),
            [_, b'>', b'>', _] => (T::UnsignedShiftRight, 3),
            [_, b'>', b'=', _] => (T::ShiftRightAssign, 3),
            [_, b'>', ..] => (T::ShiftRight, 2),
            [_, b'=', ..] => (T::GreaterEqual, 2),
            _ => return,
        };
        self.token.kind = kind;
        self.token.end = self.token.start + len;
    }

    /// Cuts the current token down to its first byte, as when `<<` opens type arguments.
    pub(crate) fn shorten_token(&mut self, kind: T) {
        self.token.kind = kind;
        self.token.end = self.token.start + 1;
    }
}
