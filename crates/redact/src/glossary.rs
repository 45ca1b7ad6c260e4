//! What only the user's company knows to be sensitive.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use regex::{Regex, RegexBuilder};

use crate::around::{Around, is_digit, is_hangul, is_letter};
use crate::fold::Folded;
use crate::{Finding, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub text: String,
    pub matching: Matching,
    pub kind: Kind,
    /// Written instead of a placeholder, and never restored.
    pub phrase: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Matching {
    /// In any letter case, and however the words are joined.
    #[default]
    Words,
    /// A regular expression.
    Pattern,
    /// The figure that follows these words.
    Figure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadTerm {
    /// It would match anywhere.
    Empty {
        text: String,
    },
    Pattern {
        text: String,
        reason: String,
    },
}

#[derive(Default)]
pub(crate) struct Glossary {
    terms: Vec<Term>,
    /// For each pattern of the searcher: its term, and the words after the first.
    phrases: Vec<(usize, Vec<String>)>,
    first_words: Option<AhoCorasick>,
    patterns: Vec<(usize, Regex)>,
}

impl Glossary {
    pub fn new(terms: &[Term]) -> Result<Self, BadTerm> {
        let (mut glossary, mut first_words) =
            (Self { terms: terms.to_vec(), ..Self::default() }, Vec::new());
        for (index, term) in terms.iter().enumerate() {
            let empty = || BadTerm::Empty { text: term.text.clone() };
            if term.matching == Matching::Pattern {
                let pattern = Some(pattern(&term.text)?).filter(|pattern| !pattern.is_match(""));
                glossary.patterns.push((index, pattern.ok_or_else(empty)?));
            } else {
                let mut words = words(&Folded::new(&term.text)).into_iter();
                first_words.push(words.next().ok_or_else(empty)?);
                glossary.phrases.push((index, words.collect()));
            }
        }
        if !first_words.is_empty() {
            let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(&first_words);
            let too_large = |error: aho_corasick::BuildError| BadTerm::Pattern {
                text: first_words[0].clone(),
                reason: error.to_string(),
            };
            glossary.first_words = Some(searcher.map_err(too_large)?);
        }
        Ok(glossary)
    }

    pub fn search(&self, text: &str, found: &mut Vec<Finding>) {
        let mut add = |index: usize, range| {
            found.push(Finding { range, kind: self.terms[index].kind, term: Some(index) });
        };
        for first in self.first_words.iter().flat_map(|words| words.find_overlapping_iter(text)) {
            let (index, rest) = &self.phrases[first.pattern()];
            let end = rest.iter().try_fold(first.end(), |end, word| {
                let start = text.run(end, 3, is_joiner);
                let next = text.get(start..start + word.len())?;
                next.eq_ignore_ascii_case(word).then_some(start + word.len())
            });
            match end.map(|end| first.start()..end).filter(|range| text.is_whole_part(range)) {
                Some(label) if self.terms[*index].matching == Matching::Figure => {
                    figures(text, label.end).for_each(|figure| add(*index, figure));
                }
                Some(words) => add(*index, words),
                None => {}
            }
        }
        for (index, pattern) in &self.patterns {
            let matches = pattern.find_iter(text).filter(|found| !found.is_empty());
            matches.for_each(|found| add(*index, found.range()));
        }
    }
}

fn pattern(source: &str) -> Result<Regex, BadTerm> {
    // To Unicode, a particle is part of the word that it is attached to.
    let ascii_boundaries = ctxpane_text::composed(source).replace(r"\b", r"(?-u:\b)");
    let built =
        RegexBuilder::new(&ascii_boundaries).case_insensitive(true).multi_line(true).build();
    built.map_err(|error| {
        let reason = error.to_string();
        let reason = reason.lines().last().unwrap_or_default().trim_start_matches("error: ");
        BadTerm::Pattern { text: source.to_owned(), reason: reason.to_owned() }
    })
}

fn is_joiner(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'_' | b'-' | b'.')
}

/// Korean spacing varies from writer to writer, so each syllable after the second is a word.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|c: char| c.is_ascii() && is_joiner(c as u8)) {
        for (nth, (at, character)) in word.char_indices().enumerate() {
            let is_new_part =
                character.is_ascii_uppercase() && word.byte_before(at).is_ascii_lowercase();
            match words.last_mut() {
                Some(last) if nth > 0 && !is_new_part && (nth < 2 || !is_hangul(character)) => {
                    last.push(character)
                }
                _ => words.push(character.into()),
            }
        }
    }
    words
}

/// The figure after a label, and those that it is compared with, as in `72.3% → 75.1%`.
fn figures(text: &str, label_end: usize) -> impl Iterator<Item = Range<usize>> {
    let figure = move |from: usize, is_link: fn(&str) -> bool| {
        let start = text.run(from, 48, |byte| !is_digit(byte) && byte != b'\n');
        let end = text.run(start, 40, |byte| is_digit(byte) || matches!(byte, b'.' | b','));
        let end = start + text[start..end].trim_end_matches(['.', ',']).len();
        let is_in_a_name = start > label_end && is_letter(text.byte_before(start));
        (end > start && !is_in_a_name && is_link(&text[from..start]))
            .then(|| start..end + usize::from(text.byte(end) == b'%'))
    };
    let leads_to_figure = |gap: &str| {
        gap.split_whitespace().count() <= 4 && !gap.contains([',', ';', '?']) && !gap.contains(". ")
    };
    let compares =
        |gap: &str| gap.trim().is_among("→ -> => ~ - / , to vs and 에서 부터 대비 와 과");
    let is_date = move |figure: &Range<usize>| {
        ["월", "일", "분기", "년", "주"].iter().any(|unit| text[figure.end..].starts_with(unit))
    };
    let first = std::iter::successors(figure(label_end, leads_to_figure), move |last| {
        figure(last.end, leads_to_figure)
    })
    .take(4)
    .find(|figure| !is_date(figure));
    std::iter::successors(first, move |last| figure(last.end, compares)).take(16)
}

impl Matching {
    pub fn usual_kind(self) -> Kind {
        if self == Self::Figure { Kind::Figure } else { Kind::Term }
    }
}

impl Term {
    /// A pattern for every id that differs from this one in its numbers alone.
    pub fn pattern_like(id: &str) -> String {
        let runs = id.trim().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let runs = runs.map(|run| {
            if run[0].is_ascii_digit() {
                r"\d+".to_owned()
            } else {
                regex::escape(&String::from_utf8_lossy(run))
            }
        });
        runs.collect::<String>().replace(r"\-", "-")
    }
}
