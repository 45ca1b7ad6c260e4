//! Classes of words that say what a sentence is doing, listed in `assets/facts/cues.txt`.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::words::{Word, outline};

const LIST: &str = include_str!("../../../../assets/facts/cues.txt");

/// The classes that the code asks for by name. They come first in the list, in this order.
#[derive(Clone, Copy)]
pub enum Cue {
    Negation,
    Restraint,
    Deferral,
    Cause,
    Failure,
    Retraction,
    Unsettled,
    Mention,
    Standing,
    Obligation,
    Choice,
    Permission,
    Completion,
    Convention,
    Proposal,
    Preference,
    Task,
    Chatter,
    Amount,
    Edict,
    Settling,
    Postponing,
    Diagnosis,
    Attempt,
    Report,
    Open,
    Resolve,
    Insistence,
    Revocation,
}

/// A bit for each class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues(pub u64);

/// Finds which sections of a list have a phrase in a text.
pub struct Phrases(AhoCorasick, Vec<u8>);

static CUES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(LIST));

impl Phrases {
    pub fn new(list: &str) -> Self {
        let (mut phrases, mut sections) = (Vec::new(), Vec::new());
        for (text, section) in list.split("\n[").skip(1).zip(0..) {
            let listed = text.lines().skip(1).flat_map(|line| line.split(',')).map(str::trim);
            for phrase in listed.filter(|phrase| !phrase.is_empty()) {
                phrases.push(if phrase.is_ascii() {
                    format!(" {phrase} ")
                } else {
                    phrase.replace('_', " ")
                });
                sections.push(section);
            }
        }
        let automaton =
            AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(phrases);
        Self(automaton.expect("a short list"), sections)
    }

    /// A bit for each section. `outline` is what [`outline`] makes.
    pub fn find(&self, outline: &str) -> u64 {
        self.0
            .find_overlapping_iter(outline)
            .fold(0, |bits, found| bits | 1 << self.1[found.pattern()])
    }
}

impl Cues {
    pub fn of(words: &[Word<'_>]) -> Self {
        Self::in_outline(&outline(words))
    }

    pub fn in_outline(outline: &str) -> Self {
        Self(CUES.find(outline))
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u8 & 1 == 1
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    /// Whether a line such as "Never do these:" forbids the items under it.
    pub fn forbids_list(words: &[Word<'_>]) -> bool {
        let cues = Self::of(words);
        let is_prohibition = cues.has(Cue::Negation) && !cues.has(Cue::Insistence);
        is_prohibition
            && (words.len() <= 4 || words.len() <= 12 && cues.has(Cue::Edict))
            && !cues.has_any(&[Cue::Report, Cue::Deferral])
    }

    pub fn classes(self) -> impl Iterator<Item = u8> + Clone {
        (0..u64::BITS as u8).filter(move |class| self.0 >> class & 1 == 1)
    }
}
