//! What the classifier sees of a sentence or a clause: hashed words, verb endings, cues and setting.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::cues::Cues;
use super::message::Sentence;
use super::words::{Shape, Word, is_hangul, letters, outline};

pub const BUCKETS: usize = 1 << 17;
/// For each bucket: whether it speaks for a fact, then for each kind of fact.
pub const OUTPUTS: usize = 7;
/// Weights are stored as one byte, in steps of this size.
pub const WEIGHT_STEP: f32 = 1.0 / 48.0;

struct Features {
    buckets: Vec<u32>,
    speaker: u8,
}

impl Features {
    /// Once for both speakers and once for this one, so that each learns from the other's examples.
    fn add(&mut self, family: u8, parts: &[&[u8]]) {
        let mut hasher = FnvHasher::default();
        hasher.write_u8(family);
        for part in parts {
            hasher.write(part);
            hasher.write_u8(0xff);
        }
        for speaker in [0, self.speaker] {
            let mixed = (hasher.finish() ^ u64::from(speaker)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.buckets.push((mixed >> (u64::BITS - BUCKETS.ilog2())) as u32);
        }
    }

    fn text(&mut self, family: u8, parts: [&str; 2]) {
        self.add(family, &parts.map(str::as_bytes));
    }
}

fn head(word: &str, characters: usize) -> &str {
    &word[..word.char_indices().nth(characters).map_or(word.len(), |(at, _)| at)]
}

fn tail(word: &str, characters: usize) -> &str {
    &word[word.char_indices().nth_back(characters - 1).map_or(0, |(at, _)| at)..]
}

/// `part` is all of `sentence`, or one of its clauses.
pub fn features(part: &[Word<'_>], sentence: &Sentence<'_>, is_agent: bool) -> Vec<u32> {
    let mut found = Features {
        buckets: Vec::with_capacity(part.len() * 16 + 64),
        speaker: 1 + u8::from(is_agent),
    };
    let end = part.iter().rposition(|word| word.shape != Shape::Mark).map_or(0, |last| last + 1);
    let outline = outline(part);
    let words: Vec<&str> = outline[2..outline.len() - 2].split_ascii_whitespace().collect();
    let is_korean = outline.contains(is_hangul);
    let length = [2, 4, 7, 12, 20, 32].partition_point(|&most| most < words.len()) as u8;
    let is_clause = part.len() < sentence.words.len();
    let cues = if is_clause { Cues::in_outline(&outline) } else { sentence.cues };
    let own = [[10, length], [11, u8::from(sentence.is_question)], [12, u8::from(is_clause)]];
    for mark in own.iter().chain(&sentence.setting) {
        found.add(0, &[mark]);
        if !matches!(mark[0], 8 | 9) {
            found.add(0, &[mark, &[u8::from(is_korean)]]);
        }
    }
    let others = Cues(sentence.cues.0 & !cues.0);
    others.classes().for_each(|class| found.add(19, &[&[class]]));
    found.text(1, [part.last().filter(|_| end < part.len()).map_or("", |mark| mark.text), ""]);

    let mut before = "^";
    for &word in &words {
        found.text(2, [word, ""]);
        if word.starts_with(is_hangul) {
            for characters in 1..=3 {
                found.text(3, [tail(word, characters), ""]);
            }
            found.text(4, [head(word, 2), ""]);
            found.text(5, [tail(before, 1), head(word, 1)]);
            found.text(6, [tail(before, 2), head(word, 2)]);
            let starts = word.char_indices().skip(1).map(|(at, _)| &word[at..]);
            starts
                .filter(|rest| rest.len() > 6)
                .for_each(|rest| found.text(4, [head(rest, 2), ""]));
        } else {
            found.text(7, [before, word]);
            if word.len() > 5 {
                found.text(8, [head(word, 5), ""]);
                found.text(9, [before, tail(word, 2)]);
            }
        }
        before = word;
    }

    // English shows its mood at the start of a sentence, and Korean at the end.
    let (first, last) = (words.first().copied().unwrap_or_default(), before);
    found.text(10, [first, words.get(1).unwrap_or(&"")]);
    found.text(11, [last, ""]);
    let closing = words[words.len().saturating_sub(3)..].concat();
    if last.starts_with(is_hangul) {
        (1..=5).for_each(|characters| found.text(12, [tail(&closing, characters), ""]));
        for (syllable, place) in last.chars().rev().zip(0..2) {
            letters(syllable).inspect(|&(_, _, end)| found.add(13, &[&[place, end as u8]]));
        }
    }
    let mood = if is_korean { tail(last, 1) } else { first };
    found.add(14, &[&[cues.0.count_ones().min(5) as u8]]);
    for class in cues.classes() {
        found.add(15, &[&[class]]);
        found.add(16, &[&[class, u8::from(is_korean)]]);
        found.add(17, &[&[class], mood.as_bytes()]);
        cues.classes()
            .take_while(|&other| other < class)
            .for_each(|other| found.add(18, &[&[class, other]]));
    }
    found.buckets
}

/// What each feature counts for, so that a long sentence is no surer than a short one.
pub fn scale(features: &[u32]) -> f32 {
    8.0 / (features.len() as f32 + 32.0).sqrt()
}
