//! Reads an object of options. Whatever nobody has asked for is an error, so no option can be ignored by accident.
//!
//! Options are JSON. What JSON cannot hold is an object with one of two keys: `{ "$regexp": source, "flags": flags }`
//! and `{ "$function": name, "$handle": number }`.

use serde_json::{Map, Value};

use crate::Result;
use crate::error::{fail, suggestion};

pub(crate) struct Fields<'a> {
    object: Option<&'a Map<String, Value>>,
    known: Vec<&'static str>,
}

/// Calls `read` with the fields of `value`, which may be `null` for none, and refuses those that it left.
pub(crate) fn read_fields<'a, T>(value: &'a Value, read: impl FnOnce(&mut Fields<'a>) -> Result<T>) -> Result<T> {
    if !value.is_null() && (!value.is_object() || is_function(value)) {
        fail!("Expected an object of options, but found {}.", describe(value));
    }
    let mut fields = Fields { object: value.as_object(), known: Vec::new() };
    let result = read(&mut fields)?;
    let complaint = fields.complaints().next();
    complaint.map_or(Ok(result), |complaint| fail!("{complaint}"))
}

/// [`read_fields`] for options that the user has not written and cannot mend. Those that are left are no error.
pub(crate) fn read_known_fields<'a, T>(value: &'a Value, read: impl FnOnce(&mut Fields<'a>) -> Result<T>) -> Result<T> {
    read(&mut Fields { object: value.as_object(), known: Vec::new() })
}

impl<'a> Fields<'a> {
    /// `null` counts as absent.
    pub fn get(&mut self, key: &'static str) -> Option<&'a Value> {
        self.known.push(key);
        self.object?.get(key).filter(|value| !value.is_null())
    }

    /// The value as `convert` reads it. `expected` completes "must be".
    pub fn typed<T>(
        &mut self,
        key: &'static str,
        expected: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match convert(value) {
            None => fail!("\"{key}\" must be {expected}, but is {}.", describe(value)),
            converted => Ok(converted),
        }
    }

    pub fn boolean(&mut self, key: &'static str) -> Result<Option<bool>> {
        self.typed(key, "true or false", Value::as_bool)
    }

    /// A boolean that is off unless it is given.
    pub fn flag(&mut self, key: &'static str) -> Result<bool> {
        Ok(self.boolean(key)? == Some(true))
    }

    pub fn string(&mut self, key: &'static str) -> Result<Option<String>> {
        self.typed(key, "a string", |value| value.as_str().map(str::to_owned))
    }

    pub fn path_or_boolean(&mut self, key: &'static str) -> Result<Option<&'a Value>> {
        self.typed(key, "a path, true or false", |value| (value.is_string() || value.is_boolean()).then_some(value))
    }

    pub fn array(&mut self, key: &'static str) -> Result<&'a [Value]> {
        Ok(self.typed(key, "an array", Value::as_array)?.map_or(&[], Vec::as_slice))
    }

    /// One of some strings. `"true"` and `"false"` stand for the booleans.
    pub fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let spell = |word: &str| word.parse().map_or_else(|_| Value::from(word), Value::Bool);
        let words: Vec<_> = choices.iter().map(|(word, _)| spell(word).to_string()).collect();
        self.typed(key, &format!("one of {}", words.join(", ")), |value| {
            choices.iter().find(|(word, _)| spell(word) == *value).map(|&(_, choice)| choice)
        })
    }

    /// An object inside this one.
    pub fn nested<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        read_fields(self.get(key).unwrap_or(&Value::Null), read).map_err(|error| error.within(key))
    }

    /// The same for an object that Babel hands to another package, which passes over what it does not know.
    pub fn passed_on<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = self.typed(key, "an object", |value| value.is_object().then_some(value))?;
        read_known_fields(value.unwrap_or(&Value::Null), read).map_err(|error| error.within(key))
    }

    /// Options that make no difference to what is compiled.
    pub fn accept(&mut self, keys: &[&'static str]) {
        self.known.extend(keys);
    }

    /// The handle of a function.
    pub fn function(&mut self, key: &'static str) -> Result<Option<Value>> {
        self.typed(key, "a function", |value| is_function(value).then(|| value.clone()))
    }

    /// A sentence for each option that nobody has asked for.
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        let unknown = self.object.into_iter().flat_map(Map::keys).filter(|key| !self.known.contains(&key.as_str()));
        unknown.map(|key| format!("Unknown option \"{key}\".{}", suggestion(key, &self.known)))
    }

    /// Options that belong elsewhere.
    pub fn forbid(&mut self, keys: &[&'static str], reason: &str) -> Result<()> {
        match keys.iter().find(|key| self.get(key).is_some()) {
            Some(key) => fail!("The option \"{key}\" {reason}."),
            None => Ok(()),
        }
    }
}

/// The items of an array, or else the value alone.
pub(crate) fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A string or an array of them.
pub(crate) fn strings(value: &Value) -> Option<Vec<String>> {
    one_or_many(value).iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

pub(crate) fn is_function(value: &Value) -> bool {
    value.get("$function").is_some()
}

/// The regular expression that a value stands for, if it is one.
pub(crate) fn regexp(value: &Value) -> Result<Option<regress::Regex>> {
    let Some(source) = value["$regexp"].as_str() else { return Ok(None) };
    match regress::Regex::with_flags(source, value["flags"].as_str().unwrap_or_default()) {
        Ok(regexp) => Ok(Some(regexp)),
        Err(error) => fail!("Cannot read the pattern /{source}/: {error}."),
    }
}

pub(crate) fn describe(value: &Value) -> String {
    match (&value["$function"], &value["$regexp"]) {
        (Value::String(name), _) if name.is_empty() => "a function".into(),
        (Value::String(name), _) => format!("the function {name}"),
        (_, Value::String(source)) => format!("/{source}/"),
        _ => value.to_string(),
    }
}
