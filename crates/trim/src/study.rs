//! An excerpt's lines, read, with their repeats folded.

use std::ops::Range;

use foldhash::HashMap;

use crate::clean::{after_ci_time, is_filler};
use crate::signal::{self, Alarm, Signal};
use crate::{Excerpt, Survey, rank, shape, survey};

/// A line that says something.
pub(crate) struct Entry {
    pub number: u64,
    /// In the excerpt's text.
    pub range: Range<usize>,
    pub signal: Signal,
    pub identity: u64,
    pub shape: u64,
    /// How many lines of the whole log have its shape.
    pub alike: u64,
    /// Lines of the log that are not in the excerpt lie right before it.
    pub follows_hole: bool,
    pub has_clock: bool,
}

pub struct Study {
    pub excerpt: Excerpt,
    pub(crate) entries: Vec<Entry>,
    /// For each entry, how much it explains a failure.
    pub(crate) worth: Vec<f32>,
}

impl Study {
    pub fn new(excerpt: Excerpt, survey: &Survey) -> Self {
        let (mut entries, mut counts) = (Vec::new(), HashMap::<u64, u64>::default());
        let (mut next_number, mut follows_hole) = (1, false);
        for line in &excerpt.lines {
            follows_hole |= line.number != next_number;
            next_number = line.number + 1;
            let whole = &excerpt.text[line.range.clone()];
            let skipped = after_ci_time(whole);
            let text = whole[skipped..].trim_end();
            if is_filler(text) {
                continue;
            }
            let (start, shape) = (line.range.start + skipped, survey::counted_shape(text));
            *counts.entry(shape).or_default() += 1;
            entries.push(Entry {
                number: line.number,
                range: start..start + text.len(),
                signal: signal::read(text),
                identity: shape::identity(text),
                shape,
                alike: 0,
                follows_hole: std::mem::take(&mut follows_hole),
                has_clock: shape::clock(text).is_some(),
            });
        }
        for entry in &mut entries {
            entry.alike = counts[&entry.shape].max(survey.times_seen(entry.shape));
        }
        Self { worth: rank::weigh(&entries), entries, excerpt }
    }

    /// The numbers of the lines that tell of a failure.
    pub fn failures(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().filter(|entry| entry.is_failure()).map(|entry| entry.number)
    }
}

impl Entry {
    pub fn is_failure(&self) -> bool {
        self.signal.alarm >= Alarm::Error
    }
}
