//! Fast copies and searches for short texts. The compiler handles one for nearly every token.

use wide::u8x16;

/// How much is read in one piece.
pub(crate) const PIECE: usize = 32;

/// A text together with the bytes that follow it in its buffer. If enough of those follow, a short text is read as one
/// piece of fixed size. That is much faster than a loop or `memcpy`, whose branches depend on the length.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    onward: &'a str,
    len: usize,
}

impl<'a> Excerpt<'a> {
    /// The first `len` bytes of `onward`.
    #[inline(always)]
    pub fn new(onward: &'a str, len: usize) -> Self {
        Self { onward, len }
    }

    #[inline(always)]
    pub fn as_str(self) -> &'a str {
        &self.onward[..self.len]
    }

    #[inline(always)]
    fn piece(self) -> Option<&'a [u8; PIECE]> {
        self.onward.as_bytes().first_chunk().filter(|_| self.len <= PIECE)
    }

    #[inline(always)]
    pub fn push_to(self, out: &mut String) {
        let text = self.as_str();
        let Some(piece) = self.piece() else { return out.push_str(text) };
        // SAFETY: What stays of the piece is `text`, which is a `str`.
        let bytes = unsafe { out.as_mut_vec() };
        let end = bytes.len() + self.len;
        bytes.extend_from_slice(piece);
        bytes.truncate(end);
    }

    /// Whether it has a byte that `select` selects.
    #[inline(always)]
    pub fn has_any(self, select: impl Fn(u8x16) -> u8x16) -> bool {
        let first_in = |piece: &[u8; PIECE]| {
            let bits = |half: usize| select(piece.as_chunks().0[half].into()).to_bitmask();
            (bits(1) << 16 | bits(0)).trailing_zeros() as usize
        };
        let mut at = 0;
        while let Some(piece) = self.onward.as_bytes()[at..].first_chunk() {
            let first = first_in(piece);
            if first < PIECE || at + PIECE >= self.len {
                return at + first < self.len;
            }
            at += PIECE;
        }
        let mut last = [0; PIECE];
        last[..self.len - at].copy_from_slice(&self.onward.as_bytes()[at..self.len]);
        at + first_in(&last) < self.len
    }
}

impl<'a> From<&'a str> for Excerpt<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        Self::new(text, text.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_ends_at_its_length_wherever_the_text_does() {
        for (at, total) in (0..70).flat_map(|at| (at + 1..100).map(move |total| (at, total))) {
            let text = format!("{}!{}", "a".repeat(at), "b".repeat(total - at - 1));
            for len in 0..=total {
                let (excerpt, mut out) = (Excerpt::new(&text, len), String::from("é"));
                excerpt.push_to(&mut out);
                assert_eq!(out, ["é", &text[..len]].concat());
                assert_eq!(excerpt.has_any(|chunk| chunk.simd_eq(u8x16::splat(b'!'))), at < len);
            }
        }
    }
}
