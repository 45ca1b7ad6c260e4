//! What only the user's company knows to be sensitive.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use foldhash::HashMap;
use regex::{Regex, RegexBuilder};

use crate::around::{Around, is_hangul};
use crate::fold::Folded;
use crate::rules::Tables;
use crate::{Finding, Kind, figures};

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
                let (first, rest) = (words.next().ok_or_else(empty)?, Vec::from_iter(words));
                // The searcher knows the letter case of ASCII alone.
                let others =
                    (!first.is_ascii()).then(|| [first.to_lowercase(), first.to_uppercase()]);
                for spelling in BTreeSet::from_iter(others.into_iter().flatten().chain([first])) {
                    first_words.push(spelling);
                    glossary.phrases.push((index, rest.clone()));
                }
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

    /// Returns the header of a table of figures that is still open at the end.
    pub fn search(&self, text: &str, found: &mut Vec<Finding>) -> Option<Range<usize>> {
        let mut tables = HashMap::<usize, Tables>::default();
        let mut add = |index: usize, range| {
            found.push(Finding { range, kind: self.terms[index].kind, term: Some(index) });
        };
        for first in self.first_words.iter().flat_map(|words| words.find_overlapping_iter(text)) {
            let (index, rest) = &self.phrases[first.pattern()];
            let end = rest.iter().try_fold(first.end(), |end, word| {
                let start = text.run(end, 3, is_joiner);
                let next = text.get(start..start + word.len())?;
                (next.to_lowercase() == word.to_lowercase()).then_some(start + word.len())
            });
            match end.map(|end| first.start()..end).filter(|range| text.is_whole_part(range)) {
                Some(label) if self.terms[*index].matching == Matching::Figure => {
                    figures::after(text, label.end).for_each(|figure| add(*index, figure));
                    let is_own = |title: Range<usize>| title.contains(&label.start).then_some(());
                    let take = |(): &(), cell| {
                        figures::in_cell(text, cell)
                            .into_iter()
                            .for_each(|figure| add(*index, figure))
                    };
                    if !text.after(label.end, 200).contains(|c: char| c.is_ascii_digit()) {
                        tables.entry(*index).or_default().read(text, &label, is_own, take);
                    }
                }
                Some(words) => add(*index, words),
                None => {}
            }
        }
        for (index, pattern) in &self.patterns {
            let matches = pattern.find_iter(text).filter(|found| !found.is_empty());
            matches.for_each(|found| add(*index, found.range()));
        }
        tables.into_values().find_map(|tables| tables.open_header)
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
