//! Whether a later statement takes the place of an earlier one. A doubtful pair is left alone.

use super::gist::Gist;
use crate::reading::cues::{Cue, Cues};
use crate::reading::words::words;

impl Gist {
    /// The share of its terms that the other has too, and the share of those that the other denies instead.
    fn overlap(&self, other: &Self) -> (f32, f32) {
        let (mut total, mut found, mut flipped) = (0.0, 0.0, 0.0);
        for (term, part) in self.terms() {
            let mut places = other.terms().filter(|(own, _)| term.closeness(own) > 0.7).peekable();
            total += term.weight;
            if places.peek().is_some() {
                found += term.weight;
                flipped += if places.any(|(_, own)| own.is_denied == part.is_denied) {
                    0.0
                } else {
                    term.weight
                };
            }
        }
        (found / f32::max(total, 0.01), flipped / f32::max(found, 0.01))
    }

    /// Whether it is about something, and the other has nearly all of that.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let (share, flipped) = self.overlap(other);
        share >= 0.75
            && flipped < 0.5
            && self.quantities().all(|own| other.quantities().any(|its| own.equals(its)))
    }

    /// Whether a sentence has an "actually", a "취소하고" or the like.
    pub fn retracts(sentence: &str) -> bool {
        Cues::of(&words(sentence, true)).has(Cue::Retraction)
    }

    /// Whether it has names, but no word on what they are for.
    pub fn is_bare(&self) -> bool {
        self.terms().all(|(term, _)| term.is_name)
    }

    pub fn names_something(&self) -> bool {
        self.terms().any(|(term, _)| term.is_name)
    }

    /// A statement that `retracts` needs less in common with the one that it replaces.
    pub fn revises(&self, earlier: &Self, retracts: bool) -> bool {
        let (of_earlier, flipped) = earlier.overlap(self);
        let of_later = if of_earlier >= 0.5 { self.overlap(earlier).0 } else { 0.0 };
        // Where each has a word of its own, as access and refresh tokens do, they are about two things.
        let is_same_subject = of_earlier.max(of_later) > 0.999
            && of_earlier.min(of_later) >= if retracts { 0.3 } else { 0.6 }
            && !self.sides().oppose(earlier.sides());
        let is_stated_again = |old| self.quantities().any(|new| new.equals(old));
        let changes_figure = earlier
            .quantities()
            .any(|old| !is_stated_again(old) && self.quantities().any(|new| new.is_like(old)));
        is_same_subject && (changes_figure || flipped > 0.7 && earlier.stands_alone(2))
    }

    /// Whether it names only a new figure, as "make that 45 seconds" does after a statement with one.
    pub fn amends(&self, earlier: &Self) -> bool {
        let changes_figure = earlier
            .quantities()
            .any(|old| self.quantities().any(|new| new.is_like(old) && !new.equals(old)));
        changes_figure && self.terms().count() <= 1
    }
}
