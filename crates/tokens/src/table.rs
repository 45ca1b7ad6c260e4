//! The model table: the built-in entries, with the user's laid over them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use toml::Spanned;

use crate::counter::{Counter, Scheme};
use crate::image::ImageRule;
use crate::name::Name;

const LONG_WINDOW_SUFFIX: &str = "[1m]";
const LONG_WINDOW: u64 = 1_000_000;
/// Far above any real window, and far below where sums of limits could overflow.
const LARGEST_LIMIT: u64 = 1_000_000_000;

static BUILT_IN: LazyLock<Entries> = LazyLock::new(|| {
    Entries::parse(include_str!("../../../assets/models.toml"))
        .expect("the built-in model table is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub counter: Counter,
    pub window: Option<u64>,
    /// Whether `window` comes from the user's table.
    pub window_overridden: bool,
    pub input_limit: Option<u64>,
    pub output_limit: Option<u64>,
    /// Whether any entry covers the model, if only that of its family.
    pub known: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct TableError {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl TableError {
    fn at(source: &str, offset: usize, message: impl Into<String>) -> Self {
        let line = 1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self { line, message: message.into() }
    }

    fn from_toml(source: &str, error: &toml::de::Error) -> Self {
        let offset = error.span().map_or(0, |span| span.start);
        // TOML reads a bare `gpt-5.5` as the field `5` of `gpt-5`.
        let is_dotted_name = source.split_at_checked(offset).is_some_and(|(before, after)| {
            before.ends_with('.') && after.starts_with(|c: char| c.is_ascii_digit())
        });
        Self::at(
            source,
            offset,
            if is_dotted_name { "a model name with a dot needs quotes" } else { error.message() },
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct ModelTable {
    overrides: Arc<Entries>,
}

impl ModelTable {
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The built-in table, with the user's entries winning field by field.
    pub fn with_overrides(user_toml: &str) -> Result<Self, TableError> {
        let overrides = Entries::parse(user_toml)?;
        for like in overrides.0.values().filter_map(|entry| entry.like.as_ref()) {
            if BUILT_IN.find(like.get_ref()).is_none() {
                let message = format!("`{}` is not a built-in model", like.get_ref());
                return Err(TableError::at(user_toml, like.span().start, message));
            }
        }
        Ok(Self { overrides: Arc::new(overrides) })
    }

    pub fn lookup(&self, model: &str) -> Model {
        let (own, built_in) = (self.overrides.find(model), BUILT_IN.find(model));
        let known = own.is_some() || built_in.is_some();
        let own = own.unwrap_or_default();
        let own_window = own.window.map(Limit::get);
        let entry = own.over(built_in.unwrap_or_default());
        let long_window =
            model.to_ascii_lowercase().contains(LONG_WINDOW_SUFFIX).then_some(LONG_WINDOW);
        let listed_window = entry.window.map(Limit::get);
        let window = own_window.or(long_window).or(listed_window);
        // An input limit belongs to the window that it was listed with.
        let input_limit = entry.input_limit.map(Limit::get).filter(|_| window == listed_window);
        Model {
            counter: Counter {
                scheme: entry.counter.unwrap_or_default(),
                images: entry.images.unwrap_or_default(),
                tools_preamble: entry.tools_preamble.unwrap_or(0),
                keeps_thinking: entry.keeps_thinking.unwrap_or(false),
            },
            window,
            window_overridden: own_window.is_some(),
            input_limit,
            output_limit: entry.output_limit.map(Limit::get),
            known,
        }
    }
}

/// In order of name, which puts a family before its members.
#[derive(Debug, Default)]
struct Entries(BTreeMap<Name, Entry>);

impl Entries {
    fn parse(source: &str) -> Result<Self, TableError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(default)]
            models: BTreeMap<Spanned<String>, Entry>,
        }

        let file: File =
            toml::from_str(source).map_err(|error| TableError::from_toml(source, &error))?;
        let mut entries = BTreeMap::new();
        for (key, entry) in file.models {
            let name = Name::new(key.get_ref());
            let fault = |what| {
                TableError::at(source, key.span().start, format!("`{}` {what}", key.get_ref()))
            };
            if name.is_empty() {
                return Err(fault("is not a model name"));
            }
            if entries.insert(name, entry).is_some() {
                return Err(fault("is listed twice, in different spellings"));
            }
        }
        Ok(Self(entries))
    }

    /// All the entries that cover the model, the more specific laid over the more general.
    fn find(&self, model: &str) -> Option<Entry> {
        Name::readings(model).find_map(|model| {
            let covering = self.0.iter().filter(|(name, _)| name.covers(&model));
            covering
                .map(|(_, entry)| entry.resolved())
                .reduce(|general, specific| specific.over(general))
        })
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { window = 200_000 }")]
struct Entry {
    like: Option<Spanned<String>>,
    counter: Option<Scheme>,
    images: Option<ImageRule>,
    tools_preamble: Option<u32>,
    keeps_thinking: Option<bool>,
    window: Option<Limit>,
    input_limit: Option<Limit>,
    output_limit: Option<Limit>,
}

impl Entry {
    fn resolved(&self) -> Self {
        let like = self.like.as_ref().and_then(|like| BUILT_IN.find(like.get_ref()));
        self.clone().over(like.unwrap_or_default())
    }

    fn over(self, base: Self) -> Self {
        let same_window = self.window.is_none() || self.window == base.window;
        Self {
            like: None,
            counter: self.counter.or(base.counter),
            images: self.images.or(base.images),
            tools_preamble: self.tools_preamble.or(base.tools_preamble),
            keeps_thinking: self.keeps_thinking.or(base.keeps_thinking),
            window: self.window.or(base.window),
            input_limit: self.input_limit.or(base.input_limit.filter(|_| same_window)),
            output_limit: self.output_limit.or(base.output_limit),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
struct Limit(u64);

impl Limit {
    fn get(self) -> u64 {
        self.0
    }
}

impl TryFrom<i64> for Limit {
    type Error = String;

    fn try_from(tokens: i64) -> Result<Self, String> {
        let valid =
            u64::try_from(tokens).ok().filter(|tokens| (1..=LARGEST_LIMIT).contains(tokens));
        valid
            .map(Self)
            .ok_or_else(|| format!("expected from 1 to {LARGEST_LIMIT} tokens, found {tokens}"))
    }
}
