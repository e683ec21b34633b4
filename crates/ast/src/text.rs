//! Appending short texts, as printing does for every token.

/// Appends the first `len` bytes of `text`. Where the text goes on behind them, a copy of fixed size that is then cut
/// back takes a fraction of the time of `memcpy`.
#[inline(always)]
pub fn push_start(out: &mut String, text: &str, len: usize) {
    let wanted = &text[..len];
    match text.as_bytes().first_chunk::<32>() {
        Some(chunk) if len <= chunk.len() => {
            // SAFETY: What stays of the chunk is `wanted`, which is a `str`.
            let bytes = unsafe { out.as_mut_vec() };
            let end = bytes.len() + len;
            bytes.extend_from_slice(chunk);
            bytes.truncate(end);
        }
        _ => out.push_str(wanted),
    }
}
