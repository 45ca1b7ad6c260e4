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
}

/// A bit for each class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues(pub u64);

static PHRASES: LazyLock<(AhoCorasick, Vec<u8>)> = LazyLock::new(|| {
    let (mut phrases, mut classes) = (Vec::new(), Vec::new());
    for (section, class) in LIST.split("\n[").skip(1).zip(0..) {
        let lines = section.lines().skip(1);
        for phrase in lines
            .flat_map(|line| line.split(','))
            .map(str::trim)
            .filter(|phrase| !phrase.is_empty())
        {
            phrases.push(if phrase.is_ascii() {
                format!(" {phrase} ")
            } else {
                phrase.replace('_', " ")
            });
            classes.push(class);
        }
    }
    let automaton =
        AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(phrases);
    (automaton.expect("a short list"), classes)
});

impl Cues {
    pub fn of(words: &[Word<'_>]) -> Self {
        Self::in_outline(&outline(words))
    }

    pub fn in_outline(outline: &str) -> Self {
        let (automaton, classes) = &*PHRASES;
        Self(
            automaton
                .find_overlapping_iter(outline)
                .fold(0, |bits, found| bits | 1 << classes[found.pattern()]),
        )
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u8 & 1 == 1
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn classes(self) -> impl Iterator<Item = u8> + Clone {
        (0..u64::BITS as u8).filter(move |class| self.0 >> class & 1 == 1)
    }
}
