use std::fmt;

/// Something wrong with the options or a config file. The message names the option and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Puts the file, plugin or option that the fault is in before the message.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::Error(format!($($message)*)))
    };
}
pub(crate) use fail;

/// A sentence to end a message with, if one of `known` is close to `word`.
pub(crate) fn suggestion(word: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let distance = |other: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &other.to_lowercase());
    let closest = known.into_iter().min_by_key(|other| distance(other.as_ref()));
    let closest = closest.filter(|other| distance(other.as_ref()) <= (word.len() / 3).clamp(1, 4));
    closest.map(|other| format!(" Did you mean \"{}\"?", other.as_ref())).unwrap_or_default()
}
