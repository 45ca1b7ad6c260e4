//! What a sentence is about and what it says of that: terms, quantities, and which are denied.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::lexicon::{FIRST_LOOSE, LEXICON, Root};
use super::opposites::Sides;
use super::quantity::Quantity;
use super::sound;
use crate::reading::cues::{Cue, Cues};
use crate::reading::sentences::clauses;
use crate::reading::words::{Shape, Word, is_hangul, outline, words};

#[derive(Clone, Debug, Default)]
pub struct Gist {
    pub(super) parts: Vec<Part>,
    pub(super) is_korean: bool,
}

/// The reach of one negation.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub terms: Vec<Term>,
    pub quantities: Vec<Quantity>,
    /// For each quantity, how many terms come before it.
    pub places: Vec<usize>,
    pub sides: Sides,
    pub cues: Cues,
    pub is_denied: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    /// Its stem first, then its meanings. Two terms meet where they share one.
    pub keys: Vec<u64>,
    /// How many of the keys are the word itself or a true synonym.
    exact: usize,
    /// A bit for each key and sound. Terms that share no bit cannot meet.
    bits: u128,
    /// The key of its own sound, and that of the same sound in the other script.
    pub sound: Option<(u64, u64)>,
    pub weight: f32,
    /// An identifier or a product, which a restatement would repeat.
    pub is_name: bool,
    pub is_translatable: bool,
    /// The term before it is then a verb or the like, and does not qualify it.
    pub follows_article: bool,
}

fn key(of: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(of)
}

impl Term {
    fn new(Root { stem, meanings }: Root<'_>, spelling: &str, weight: f32, is_name: bool) -> Self {
        let is_korean = stem.starts_with(is_hangul);
        // Without a listed stem, the first two syllables are the part of a Korean word that holds still.
        let steady = if is_korean && meanings.is_empty() {
            &stem[..stem.floor_char_boundary(6)]
        } else {
            &stem
        };
        let sound = if is_korean {
            sound::of_korean(&stem)
        } else {
            sound::of_english(spelling.trim_end_matches('s'))
        };
        let keys: Vec<u64> = [key(steady)].into_iter().chain(meanings.iter().map(key)).collect();
        Self {
            bits: keys
                .iter()
                .copied()
                .chain(sound.as_ref().map(key))
                .fold(0, |bits, key| bits | 1 << (key % 128)),
            keys,
            exact: 1 + meanings.partition_point(|&meaning| meaning < FIRST_LOOSE),
            sound: sound.map(|sound| (key((&sound, is_korean)), key((&sound, !is_korean)))),
            weight,
            is_name,
            is_translatable: is_name || !meanings.is_empty(),
            follows_article: false,
        }
    }

    /// From 0 for words that have nothing in common to 1 for the same word.
    #[inline]
    pub fn closeness(&self, other: &Self) -> f32 {
        if self.bits & other.bits == 0 { 0.0 } else { self.compare(other) }
    }

    fn compare(&self, other: &Self) -> f32 {
        match self.keys.iter().position(|key| other.keys.contains(key)) {
            Some(0) => 1.0,
            Some(place) if place < self.exact => 0.9,
            // Two different names that are loosely related are rivals, more often than not.
            Some(_) if !(self.is_name && other.is_name) => 0.55,
            _ if self.sound.zip(other.sound).is_some_and(|(own, other)| own.1 == other.0) => 0.8,
            _ => 0.0,
        }
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.closeness(other) > 0.0
    }
}

impl Gist {
    pub fn of(text: &str) -> Self {
        Self::of_words(&words(text, false))
    }

    pub(super) fn of_words(words: &[Word<'_>]) -> Self {
        let is_korean = words.iter().any(|word| word.shape == Shape::Hangul);
        let clauses = clauses(words).into_iter().map(|range| &words[range]);
        let parts =
            clauses.flat_map(|clause| clause.chunk_by(|&word, &next| !ends_reach(word, next)));
        Self {
            parts: parts.map(|part| Part::of(part, is_korean, words[0].start)).collect(),
            is_korean,
        }
    }

    /// Each term, with the part that it is in.
    pub(super) fn terms(&self) -> impl Iterator<Item = (&Term, &Part)> + Clone {
        self.parts.iter().flat_map(|part| part.terms.iter().map(move |term| (term, part)))
    }

    pub(super) fn quantities(&self) -> impl Iterator<Item = &Quantity> + Clone {
        self.parts.iter().filter(|part| !part.is_set_aside()).flat_map(|part| &part.quantities)
    }

    /// Each quantity with the term that comes just before it.
    pub(super) fn labelled(&self) -> impl Iterator<Item = (&Quantity, &Term)> + Clone {
        self.parts.iter().flat_map(|part| {
            part.quantities.iter().zip(&part.places).filter_map(|(quantity, place)| {
                Some((quantity, &part.terms[place.checked_sub(1)?]))
            })
        })
    }

    pub(super) fn sides(&self) -> Sides {
        self.parts.iter().map(|part| part.sides).collect()
    }

    /// As an item under "Never do these:".
    pub fn forbidden(mut self) -> Self {
        self.parts.iter_mut().for_each(|part| {
            (part.is_denied, part.cues.0) = (true, part.cues.0 | 1 << Cue::Negation as u8)
        });
        self
    }

    pub(super) fn cues(&self) -> Cues {
        Cues(self.parts.iter().fold(0, |bits, part| bits | part.cues.0))
    }

    /// Equal for two sentences that have a term in common.
    pub fn topics(&self) -> impl Iterator<Item = u64> {
        self.terms().flat_map(|(term, _)| term.keys.iter().copied())
    }

    /// Whether it names something, as "that was the cause" does not.
    pub fn stands_alone(&self, fewest_terms: usize) -> bool {
        self.terms().count() + self.quantities().count() >= fewest_terms
    }
}

fn ends_reach(word: Word<'_>, next: Word<'_>) -> bool {
    word.is_in(", ( )")
        || word.ends_in("말고 대신 버리고 폐기하고 않고 아니라 없이 빼고 으며 되며 이며 됐고 었고 았고 했고 이고")
        || next.is_in("without instead rather")
}

impl Part {
    fn of(words: &[Word<'_>], is_korean: bool, sentence_start: usize) -> Self {
        let outline = outline(words);
        let cues = Cues::in_outline(&outline);
        let is_passed_over = words[0].is_in("instead rather") && words.len() > 2
            || words[words.len() - 1].ends_in("대신 버리고 폐기하고");
        let mut part = Self {
            terms: Vec::new(),
            quantities: Vec::new(),
            places: Vec::new(),
            sides: Sides::in_outline(&outline),
            cues,
            is_denied: cues.has(Cue::Negation) && !cues.has(Cue::Insistence) || is_passed_over,
        };
        let (mut at, mut figure_end) = (0, 0);
        while let Some(&word) = words.get(at) {
            if let Some((quantity, taken)) = Quantity::read(&words[..at], &words[at..]) {
                let is_marked = at > 0 && words[at - 1].is_in("from was")
                    || words[at + taken - 1].ends_in("에서")
                    || words.get(at + taken).is_some_and(|next| next.is_in("→ 에서"));
                at += taken;
                let is_former = is_marked
                    && words[at..].iter().take(3).any(|later| later.shape == Shape::Number);
                let is_continued = std::mem::replace(&mut figure_end, at) == at - taken
                    && part.quantities.last_mut().is_some_and(|last| last.absorb(&quantity));
                part.quantities.extend((!is_former && !is_continued).then_some(quantity));
                part.places.resize(part.quantities.len(), part.terms.len());
                continue;
            }
            let is_particle =
                at > 0 && words[at - 1].end() == word.start && words[at - 1].shape != Shape::Mark;
            let first = part.terms.len();
            match word.shape {
                Shape::Hangul if is_particle => {}
                Shape::Hangul => part.terms.extend(
                    LEXICON
                        .korean(word.text)
                        .into_iter()
                        .map(|root| Term::new(root, "", 1.0, false)),
                ),
                Shape::Latin | Shape::Code | Shape::Number => {
                    let is_capital =
                        word.start > sentence_start && word.text.starts_with(char::is_uppercase);
                    part.add_latin(
                        word.text,
                        is_korean || is_capital || word.shape != Shape::Latin,
                    );
                }
                Shape::Quotation | Shape::Mark => {}
            }
            if let Some(term) = part.terms.get_mut(first) {
                term.follows_article = at > 0 && words[at - 1].is_in("the a an");
            }
            at += 1;
        }
        part
    }

    /// The pieces of an identifier share its weight, and prose that spells them apart still meets them.
    fn add_latin(&mut self, word: &str, is_name: bool) {
        let mut spaced = String::with_capacity(word.len() + 4);
        // PostgreSQL is one word, though it looks like two.
        let is_listed = word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
            && LEXICON.english(&word.to_lowercase()).is_some_and(|root| !root.meanings.is_empty());
        for (c, before) in word
            .chars()
            .zip(" ".chars().chain(word.chars()))
            .filter(|(c, _)| !matches!(c, '\'' | '’'))
        {
            spaced.extend((c.is_uppercase() && before.is_lowercase() && !is_listed).then_some(' '));
            spaced.extend(c.to_lowercase());
        }
        let pieces: Vec<&str> = spaced
            .split(|c: char| !c.is_alphanumeric() && !(word.len() <= 3 && "+#".contains(c)))
            .filter(|piece| !piece.is_empty())
            .collect();
        let weight = if is_name { 1.5 } else { 1.0 } / (pieces.len() as f32).sqrt();
        for piece in pieces {
            self.quantities.extend(
                piece
                    .parse::<u32>()
                    .ok()
                    .map(|value| Quantity::Amount { value: value.into(), unit: None }),
            );
            self.places.resize(self.quantities.len(), self.terms.len());
            let roots = if piece.starts_with(is_hangul) {
                LEXICON.korean(piece)
            } else {
                Vec::from_iter(LEXICON.english(piece))
            };
            self.terms
                .extend(roots.into_iter().map(|root| Term::new(root, piece, weight, is_name)));
        }
    }

    /// As in "8081, not 8080": it names only what was passed over.
    fn is_set_aside(&self) -> bool {
        self.is_denied && self.terms.is_empty()
    }
}
