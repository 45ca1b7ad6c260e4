//! Finds some hundreds of short words in a text, several stretches at a time.

use std::ops::Range;

use aho_corasick::automaton::Automaton;
use aho_corasick::dfa::DFA;
use aho_corasick::{Anchored, PatternID};

/// Each step of an automaton waits for the last, so one alone leaves most of a processor idle.
const LANES: usize = 4;
/// Bounds the list of what was found.
const BLOCK_BYTES: usize = 32 << 10;

pub struct Anchors(DFA);

impl Anchors {
    /// In any letter case.
    pub fn new(anchors: Vec<impl AsRef<[u8]>>) -> Self {
        Self(
            DFA::builder()
                .ascii_case_insensitive(true)
                .prefilter(false)
                .build(anchors)
                .expect("a small table"),
        )
    }

    /// With those that overlap, in the order of their ends.
    pub fn find(&self, text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
        let block = |start: usize| {
            self.ending_in(text.as_bytes(), start..text.len().min(start + BLOCK_BYTES))
        };
        let ends = (0..text.len()).step_by(BLOCK_BYTES).flat_map(block);
        ends.map(|(end, anchor)| (anchor.as_usize(), end - self.0.pattern_len(anchor)..end))
    }

    fn ending_in(&self, text: &[u8], block: Range<usize>) -> Vec<(usize, PatternID)> {
        let (automaton, length, mut found) = (&self.0, block.len() / LANES, Vec::new());
        let first = automaton.start_state(Anchored::No).expect("built for unanchored searches");
        let next = |state, &byte: &u8| automaton.next_state(Anchored::No, state, byte);
        let mut note = |state, end: usize| {
            if automaton.is_match(state) {
                found.extend(
                    (0..automaton.match_len(state))
                        .map(|nth| (end, automaton.match_pattern(state, nth))),
                );
            }
        };
        let starts: [usize; LANES] = std::array::from_fn(|lane| block.start + lane * length);
        let lanes = starts.map(|start| &text[start..start + length]);
        let mut states = starts.map(|start| {
            text[start.saturating_sub(automaton.max_pattern_len())..start].iter().fold(first, next)
        });
        for at in 0..length {
            states.iter_mut().zip(lanes).for_each(|(state, lane)| *state = next(*state, &lane[at]));
            if states.iter().fold(false, |any, &state| any | automaton.is_special(state)) {
                (0..LANES).for_each(|lane| note(states[lane], starts[lane] + at + 1));
            }
        }
        let mut state = states[LANES - 1];
        for (at, byte) in text.iter().enumerate().take(block.end).skip(block.start + LANES * length)
        {
            state = next(state, byte);
            note(state, at + 1);
        }
        found.sort_by_key(|&(end, _)| end);
        found
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn lanes_find_what_one_search_does(text in "[abB]{0,40}", repeats in prop::sample::select(vec![1, 900])) {
            let (anchors, text) = (vec!["ab", "abba", "bbbb"], text.repeat(repeats));
            let plain = aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).build(&anchors).unwrap();
            let wanted = plain.find_overlapping_iter(&text).map(|found| (found.pattern().as_usize(), found.range()));
            prop_assert!(super::Anchors::new(anchors).find(&text).eq(wanted));
        }
    }
}
