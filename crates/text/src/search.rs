use std::borrow::Cow;
use std::ops::Range;

use regex::{Regex, RegexBuilder};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick, is_nfkc_quick};

/// NFC, so that Hangul written by macOS as separate letters reads and matches as syllables.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

pub fn decomposed(text: &str) -> String {
    text.nfd().collect()
}

/// NFKC, which also turns full-width letters and no-break spaces into plain ones.
pub fn compatible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfkc_quick(text.chars()) == IsNormalized::Yes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfkc().collect())
    }
}

/// The alternatives of a pattern, followed by the same in decomposed form.
pub fn either_form(alternatives: &str) -> String {
    let alternatives = composed(alternatives);
    format!("{alternatives}|{}", decomposed(&alternatives))
}

/// Literal text to look for, in any letter case and either Unicode form.
#[derive(Clone, Debug)]
pub struct Query(Regex);

impl Query {
    /// `None` for a blank query, or one too long to compile.
    pub fn new(words: &str) -> Option<Self> {
        let pattern = either_form(&regex::escape(words.trim()));
        let regex = RegexBuilder::new(&pattern).case_insensitive(true).build().ok()?;
        (!words.trim().is_empty()).then_some(Self(regex))
    }

    pub fn occurs_in(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    pub fn ranges<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.0.find_iter(text).map(|found| found.range())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_across_case_and_normal_form() {
        let decomposed: String = "토큰 만료 Auth.py".nfd().collect();
        assert!(Query::new("토큰").unwrap().occurs_in(&decomposed));
        assert!(Query::new(&decomposed).unwrap().occurs_in("토큰 만료 AUTH.PY"));
    }

    #[test]
    fn a_query_is_text_and_not_a_pattern() {
        let query = Query::new("a.*(").unwrap();
        assert!(!query.occurs_in("abc("));
        assert_eq!(query.ranges("x a.*( y").next(), Some(2..6));
        assert!(Query::new("  ").is_none());
    }
}
