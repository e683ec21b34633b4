use shinar_ast::{Span, set_bits};

/// A set of offsets in the source.
#[derive(Default)]
pub(crate) struct Offsets(Vec<u64>);

impl Offsets {
    /// Room for the offsets up to and including `len`.
    pub fn new(len: usize) -> Self {
        Self(vec![0; len / 64 + 1])
    }

    #[inline(always)]
    pub fn insert_if(&mut self, condition: bool, offset: u32) {
        self.0[offset as usize / 64] |= u64::from(condition) << (offset % 64);
    }

    #[inline(always)]
    pub fn contains(&self, offset: u32) -> bool {
        self.0.get(offset as usize / 64).is_some_and(|word| word >> (offset % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn for_each_in(&self, span: Span, mut visit: impl FnMut(u32)) {
        let mut at = span.start;
        while at < span.end {
            // The 64 bits from `at` on, so that a token takes one turn wherever it lies.
            let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
            let bits = ((word(at as usize / 64 + 1) << 64 | word(at as usize / 64)) >> (at % 64)) as u64;
            set_bits(bits & !u64::MAX.unbounded_shl(span.end - at)).for_each(|bit| visit(at + bit));
            at += 64;
        }
    }
}
