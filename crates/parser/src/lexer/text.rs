//! The source as the lexer reads it: 16 bytes at a time.

use shinar_ast::Excerpt;
use shinar_ast::literal::is;
use wide::u8x16;

pub const LANES: usize = 16;
/// Enough for a line break, for the two vectors of white space that are skipped with it, and for the token after those.
pub const AHEAD: usize = 4 * LANES;
/// Enough to look that far ahead from a few bytes past the end.
const PADDING: usize = AHEAD + LANES;

/// The source, followed by NULs. Every scan stops at a NUL, and only goes on if that is not the end.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    padded: &'a str,
}

impl<'a> Text<'a> {
    pub fn padded(source: &str, buffer: &'a mut String) -> Self {
        buffer.reserve(source.len() + PADDING);
        buffer.push_str(source);
        buffer.extend(['\0'; PADDING]);
        Self { padded: buffer }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.padded.len() - PADDING
    }

    #[inline(always)]
    pub fn byte(self, at: usize) -> u8 {
        self.bytes::<1>(at)[0]
    }

    #[inline(always)]
    pub fn bytes<const N: usize>(self, at: usize) -> [u8; N] {
        const { assert!(N <= LANES) };
        *self.window(at).first_chunk().expect("a window has that many bytes")
    }

    /// The 16 bytes from `at` on. The reads at one position share a bounds check.
    #[inline(always)]
    pub fn window(self, at: usize) -> &'a [u8; LANES] {
        // Positions fit in 32 bits. Saying so saves a second check, because the sum then cannot overflow.
        let at = at as u32 as usize;
        self.padded.as_bytes()[at..at + LANES].try_into().expect("the slice has that many bytes")
    }

    /// The bytes from `at` on in which the next token nearly always starts. One bounds check serves all reads of them.
    #[inline(always)]
    pub fn ahead(self, at: u32) -> &'a [u8; AHEAD] {
        self.padded.as_bytes()[at as usize..at as usize + AHEAD].try_into().expect("the slice has that many bytes")
    }

    pub fn slice(self, start: usize, end: usize) -> &'a str {
        &self.padded[start..end]
    }

    #[inline(always)]
    pub fn excerpt(self, start: usize, end: usize) -> Excerpt<'a> {
        Excerpt::new(&self.padded[start..], end - start)
    }

    pub fn from(self, at: usize) -> &'a str {
        &self.padded[at..self.len()]
    }

    /// NUL at the end.
    pub fn char_at(self, at: usize) -> char {
        self.padded[at..].chars().next().unwrap_or_default()
    }

    /// The first place from `at` on that has a NUL or a byte that `stops` selects.
    #[inline(always)]
    pub fn find(self, mut at: usize, stops: impl Fn(u8x16) -> u8x16) -> usize {
        loop {
            let chunk = self.chunk(at);
            let found = (stops(chunk) | is(chunk, 0)).to_bitmask();
            if found != 0 {
                return at + found.trailing_zeros() as usize;
            }
            at += LANES;
        }
    }

    /// How many of the next 16 bytes `selects` selects in a row. It must not select NUL.
    #[inline(always)]
    pub fn run(self, at: usize, selects: impl Fn(u8x16) -> u8x16) -> usize {
        selects(self.chunk(at)).to_bitmask().trailing_ones() as usize
    }

    #[inline(always)]
    fn chunk(self, at: usize) -> u8x16 {
        u8x16::from(self.bytes::<LANES>(at))
    }
}
