//! What makes two lines the same, or the same but for their numbers.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use crate::clean::has_form;

/// The same for lines that differ only in the words that hold digits.
pub(crate) fn shape(line: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    let words = line.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    words
        .filter(|word| !word.is_empty() && !word.iter().any(u8::is_ascii_digit))
        .for_each(|word| hasher.write(word));
    hasher.finish()
}

/// The same for lines that differ only in their time of day.
pub(crate) fn identity(line: &str) -> u64 {
    let line = line.trim();
    let (before, after) = clock(line).map_or((line, ""), |at| {
        let is_time = |c: char| c.is_ascii_digit() || ":.,".contains(c);
        (&line[..at], line[at..].trim_start_matches(is_time))
    });
    FixedState::default().hash_one((before, after))
}

/// Where the first time of day is, near the start of a line.
pub(crate) fn clock(line: &str) -> Option<usize> {
    let start = &line.as_bytes()[..line.len().min(72)];
    let mut hours = memchr::memchr_iter(b':', start).filter_map(|colon| colon.checked_sub(2));
    hours.find(|&at| has_form(&start[at..], "00:00:00"))
}
