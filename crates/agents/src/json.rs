//! Lenient access to records whose formats are no stable interface.

use std::borrow::Cow;
use std::hash::BuildHasher;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub(crate) trait Fields {
    /// The string under `key`, or an empty one.
    fn text(&self, key: &str) -> &str;
    /// The first of `keys` that holds a string which is not empty.
    fn first_text(&self, keys: &[&str]) -> &str;
    /// The list under `key`, or an empty one.
    fn list(&self, key: &str) -> &[Value];
    /// The number under `key`, also where it is written as a string.
    fn number(&self, key: &str) -> Option<u64>;
}

impl Fields for Value {
    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn first_text(&self, keys: &[&str]) -> &str {
        keys.iter().map(|key| self.text(key)).find(|text| !text.is_empty()).unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }

    fn number(&self, key: &str) -> Option<u64> {
        self[key].as_u64().or_else(|| self.text(key).parse().ok())
    }
}

/// A string that borrows from the line where it can, and is empty where the field is null.
#[derive(Default)]
pub(crate) struct Str<'a>(Cow<'a, str>);

impl<'de: 'a, 'a> Deserialize<'de> for Str<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde borrows a `Cow` only where it is the whole type of a field.
        #[derive(Deserialize)]
        struct Borrowed<'a>(#[serde(borrow)] Cow<'a, str>);
        Ok(Self(Option::<Borrowed>::deserialize(deserializer)?.map(|s| s.0).unwrap_or_default()))
    }
}

impl std::ops::Deref for Str<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A reported token count: zero where null, and capped so that no sum of them overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count(pub u64);

impl Count {
    pub const LARGEST: u64 = 1 << 40;
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = Option::<f64>::deserialize(deserializer)?.unwrap_or_default();
        Ok(Self((count as u64).min(Self::LARGEST)))
    }
}

/// An id as its hash, so that indexing a row allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub fn of(id: &str) -> Option<Self> {
        (!id.is_empty()).then(|| Self(foldhash::quality::FixedState::default().hash_one(id)))
    }
}

pub(crate) fn time(text: &str) -> Option<Timestamp> {
    text.parse().ok()
}

pub(crate) fn owned(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

/// What stands between the first `open` and the next `close`.
pub(crate) fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}

/// `name` where the text starts with `<name>` or `<name …>`.
pub(crate) fn leading_tag(text: &str) -> Option<&str> {
    let rest = text.trim_start().strip_prefix('<')?;
    let end = rest.find(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '-'))?;
    (end > 0 && rest[end..].starts_with(['>', ' '])).then(|| &rest[..end])
}
