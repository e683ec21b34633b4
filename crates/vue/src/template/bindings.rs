//! What the script of a component declares. In JSON it has the form of Vue's `bindingMetadata`.

use std::borrow::Cow;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const ALIASES_KEY: &str = "__propsAliases";

#[derive(Clone, Debug, Default)]
pub struct Bindings {
    pub types: FxHashMap<CompactString, BindingType>,
    /// The name of the prop behind each [`BindingType::PropsAliased`].
    pub props_aliases: FxHashMap<String, String>,
    /// Vue's `__isScriptSetup: false`. It is not a part of the JSON, as that property is not enumerable.
    pub is_plain_script: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BindingType {
    Data,
    Props,
    PropsAliased,
    SetupLet,
    SetupConst,
    SetupReactiveConst,
    SetupMaybeRef,
    SetupRef,
    Options,
    LiteralConst,
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.types.iter().try_for_each(|(name, kind)| map.serialize_entry(name.as_str(), kind))?;
        if !self.props_aliases.is_empty() {
            map.serialize_entry(ALIASES_KEY, &self.props_aliases)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// Vue passes over a value that is no type of binding, such as that of `__isScriptSetup`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Binding(BindingType),
    Other(IgnoredAny),
}

impl<'de> Visitor<'de> for Bindings {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object for bindingMetadata")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        self.types.reserve(24);
        while let Some(Text(name)) = map.next_key()? {
            match &*name {
                ALIASES_KEY => self.props_aliases = map.next_value()?,
                name => {
                    if let Entry::Binding(kind) = map.next_value()? {
                        self.types.insert(name.into(), kind);
                    }
                }
            }
        }
        Ok(self)
    }
}
