/// A set of offsets in the source.
#[derive(Default)]
pub(crate) struct Offsets(Vec<u64>);

impl Offsets {
    /// Room for the offsets up to and including `len`.
    pub fn new(len: usize) -> Self {
        Self(vec![0; len / 64 + 1])
    }

    #[inline(always)]
    pub fn insert(&mut self, offset: u32) {
        self.0[offset as usize / 64] |= 1 << (offset % 64);
    }

    #[inline(always)]
    pub fn contains(&self, offset: u32) -> bool {
        self.0.get(offset as usize / 64).is_some_and(|word| word >> (offset % 64) & 1 != 0)
    }
}
