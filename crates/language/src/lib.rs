//! The English and Korean wording, kept in `assets/translations`.

pub mod figures;

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

pub use fluent_bundle::FluentValue as Argument;

const ENGLISH: &str = include_str!("../../../assets/translations/en.ftl");
const KOREAN: &str = include_str!("../../../assets/translations/ko.ftl");

/// `say!(language, "key", name = value)` is that message with its arguments filled in.
#[macro_export]
macro_rules! say {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $language.say($key, [$((stringify!($name), $crate::Argument::from($value))),*])
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    English,
    Korean,
}

impl Language {
    /// `CTXPANE_LANG`, or else the first of the system's languages that we speak.
    pub fn preferred() -> Self {
        let mut tags = std::env::var("CTXPANE_LANG").into_iter().chain(sys_locale::get_locales());
        tags.find_map(|tag| Self::from_tag(&tag)).unwrap_or(Self::English)
    }

    /// From a tag such as `ko`, `en-GB` or `ko_KR.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        [Self::English, Self::Korean].into_iter().find(|own| own.tag().eq_ignore_ascii_case(code))
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    pub fn say<const N: usize>(self, key: &str, arguments: [(&str, Argument<'_>); N]) -> String {
        let bundle = self.bundle();
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message {key}");
        let Some(pattern) = pattern else { return key.to_owned() };
        let (arguments, mut errors) = (FluentArgs::from_iter(arguments), Vec::new());
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        text
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static EN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load("en", ENGLISH));
        static KO: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load("ko", KOREAN));
        match self {
            Self::English => &EN,
            Self::Korean => &KO,
        }
    }
}

fn load(tag: &str, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("a language tag")]);
    // Isolation marks are invisible characters that would end up in terminals and the clipboard.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        Argument::Number(number) => Some(figures::exact(number.value as u64)),
        _ => None,
    }));
    let resource = FluentResource::try_new(source.to_owned()).expect("the built-in wording parses");
    bundle.add_resource(resource).expect("no message is defined twice");
    bundle
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's key, with the arguments that it uses.
    fn messages(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            key = line
                .split_once(" =")
                .filter(|_| !line.starts_with(' '))
                .map_or(key, |(key, _)| key);
            let names = line.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next());
            messages.entry(key).or_default().extend(names);
        }
        messages
    }

    #[test]
    fn both_languages_have_the_same_messages_and_arguments() {
        assert_eq!(messages(ENGLISH), messages(KOREAN));
    }

    #[test]
    fn numbers_are_grouped_and_choose_the_plural() {
        assert_eq!(say!(Language::English, "lines", count = 1), "1 line");
        assert_eq!(say!(Language::English, "lines", count = 3200), "3,200 lines");
        assert_eq!(say!(Language::Korean, "lines", count = 3200), "3,200줄");
    }

    #[test]
    fn a_locale_name_gives_its_language() {
        assert_eq!(Language::from_tag("ko_KR.UTF-8"), Some(Language::Korean));
        assert_eq!(Language::from_tag("EN-gb"), Some(Language::English));
        assert_eq!(Language::from_tag("kok"), None);
    }
}
