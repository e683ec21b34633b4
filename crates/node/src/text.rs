//! Long strings, to and from V8. Its own conversion of UTF-8 goes a character at a time, so text crosses in the forms
//! that V8 keeps, Latin-1 and UTF-16, which it only has to copy.

use std::cell::Cell;
use std::ptr;
use std::sync::LazyLock;
use std::thread::LocalKey;

use encoding_rs::mem;
use memchr::memmem::Finder;
use napi::bindgen_prelude::{FromNapiValue, JsValue, ToNapiValue, Unknown};
use napi::{Result, check_status, sys};

thread_local! {
    static UNITS: Cell<Vec<u16>> = const { Cell::new(Vec::new()) };
    static BYTES: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// A buffer is kept for the next string unless it is longer than this.
const MAX_KEPT: usize = 1 << 20;

/// The start of a buffer, which is not cleared for every file. The pages of a new one cost nothing until they are used.
fn room<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        *buffer = vec![T::default(); length.next_power_of_two()];
    }
    &mut buffer[..length]
}

fn keep<T>(buffer: Vec<T>, home: &'static LocalKey<Cell<Vec<T>>>) {
    if buffer.len() <= MAX_KEPT {
        home.set(buffer);
    }
}

/// Lends out the text of a string. Unless `is_wide`, it must be all Latin-1.
pub fn with_text<T>(string: Unknown, is_wide: bool, work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    with_checked_text(string, is_wide, |text, _| work(text))
}

/// Also tells whether the text is whole: a lone surrogate becomes U+FFFD. V8's own test for one is far slower.
pub fn with_checked_text<T>(string: Unknown, is_wide: bool, work: impl FnOnce(&str, bool) -> Result<T>) -> Result<T> {
    let (env, value) = (string.value().env, string.raw());
    let mut length = 0;
    // SAFETY: The handles are live during the call. With no buffer, only the length is written.
    let status = unsafe { sys::napi_get_value_string_utf16(env, value, ptr::null_mut(), 0, &mut length) };
    check_status!(status, "Expected a string.")?;
    let mut bytes = BYTES.take();
    let result = if is_wide {
        let mut units = UNITS.take();
        let buffer = room(&mut units, length + 1);
        // SAFETY: The buffer has the size that is given.
        check_status!(unsafe {
            sys::napi_get_value_string_utf16(env, value, buffer.as_mut_ptr(), length + 1, ptr::null_mut())
        })?;
        let written = mem::convert_utf16_to_utf8(&buffer[..length], room(&mut bytes, length * 3));
        static REPLACEMENT: LazyLock<Finder> = LazyLock::new(|| Finder::new("\u{FFFD}"));
        let has_replacement = written > length && REPLACEMENT.find(&bytes[..written]).is_some();
        let is_whole = !has_replacement || mem::utf16_valid_up_to(&buffer[..length]) == length;
        keep(units, &UNITS);
        // SAFETY: The conversion writes only UTF-8.
        work(unsafe { str::from_utf8_unchecked(&bytes[..written]) }, is_whole)
    } else {
        let buffer = room(&mut bytes, length + 1);
        // SAFETY: The buffer has the size that is given.
        check_status!(unsafe {
            sys::napi_get_value_string_latin1(env, value, buffer.as_mut_ptr().cast(), length + 1, ptr::null_mut())
        })?;
        let latin1 = &buffer[..length];
        if latin1.is_ascii() {
            // SAFETY: ASCII is UTF-8. The standard library tells that several times as fast as the decoder.
            work(unsafe { str::from_utf8_unchecked(latin1) }, true)
        } else {
            work(&mem::decode_latin1(latin1), true)
        }
    };
    keep(bytes, &BYTES);
    result
}

/// A string on its way to or from JavaScript.
pub struct Text<T>(pub T);

impl<T> napi::bindgen_prelude::TypeName for Text<T> {
    fn type_name() -> &'static str {
        "String"
    }

    fn value_type() -> napi::ValueType {
        napi::ValueType::String
    }
}

impl FromNapiValue for Text<String> {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        // SAFETY: The caller's promises are the same.
        with_text(unsafe { Unknown::from_napi_value(env, value) }?, true, |text| Ok(Self(text.into())))
    }
}

impl<T: AsRef<str>> ToNapiValue for Text<T> {
    unsafe fn to_napi_value(env: sys::napi_env, Self(text): Self) -> Result<sys::napi_value> {
        let (text, mut string) = (text.as_ref(), ptr::null_mut());
        if text.is_ascii() {
            // SAFETY: The pointer and the length are those of one slice, which V8 copies.
            check_status!(unsafe {
                sys::napi_create_string_latin1(env, text.as_ptr().cast(), text.len() as _, &mut string)
            })?;
        } else {
            let mut units = UNITS.take();
            let length = mem::convert_str_to_utf16(text, room(&mut units, text.len()));
            // SAFETY: That many units have been written, and V8 copies them.
            check_status!(unsafe { sys::napi_create_string_utf16(env, units.as_ptr(), length as _, &mut string) })?;
            keep(units, &UNITS);
        }
        Ok(string)
    }
}
