use std::borrow::Cow;
use std::fmt;

use crate::Span;

/// Something wrong with the input, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub message: Cow<'static, str>,
    pub span: Span,
}

impl Error {
    pub fn new(span: Span, message: impl Into<Cow<'static, str>>) -> Self {
        Self { message: message.into(), span }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
