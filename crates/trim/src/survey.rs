//! The quick look at a whole log that finds the pages worth reading.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::clean::after_ci_time;
use crate::signal::{self, Alarm, Step};
use crate::{cues, shape, visible};

/// A log of no more pages than this is read whole.
const PAGES_READ: usize = 64;
const LAST_PAGES: usize = 12;
/// Bounds the memory that a log of endlessly varied errors takes.
const MOST_SHAPES: usize = 400_000;
/// A longer line is judged by its start.
const JUDGED_BYTES: usize = 2_000;

/// The warnings and failures on one page, each as its shape and its weight.
pub struct PageNotes(Vec<(u64, f32)>);

impl PageNotes {
    pub fn of(page: &str) -> Self {
        let (mut notes, mut end) = (Vec::new(), 0);
        for at in cues::alarms(page) {
            if at < end {
                continue;
            }
            let start = page[..at].rfind('\n').map_or(0, |end| end + 1);
            end = page[at..].find('\n').map_or(page.len(), |end| at + end + 1);
            let line = visible(&page[start..end]);
            let line = &line[after_ci_time(&line)..];
            let signal = signal::read(line);
            let weight = match signal.alarm {
                _ if signal.step == Step::Failed => 4.0,
                Alarm::Crash => 4.0,
                Alarm::Error => 2.0,
                Alarm::Symptom => 1.0,
                Alarm::Hint | Alarm::Warning => 0.25,
                Alarm::None | Alarm::Success => 0.0,
            };
            notes.extend((weight > 0.0).then(|| (counted_shape(line), weight)));
        }
        Self(notes)
    }
}

pub(crate) fn counted_shape(line: &str) -> u64 {
    shape::shape(&line[..line.floor_char_boundary(JUDGED_BYTES)])
}

#[derive(Default)]
pub struct Survey {
    /// For each page, how much news of a failure it brought.
    news: Vec<f32>,
    seen: HashMap<u64, u64>,
}

impl Survey {
    pub fn add(&mut self, PageNotes(notes): PageNotes) {
        let (mut best, mut sum) = (0.0_f32, 0.0_f32);
        for (shape, weight) in notes {
            let times = match self.seen.len() {
                ..MOST_SHAPES => Some(self.seen.entry(shape).or_default()),
                _ => self.seen.get_mut(&shape),
            };
            let times = times.map_or(1, |times| {
                *times += 1;
                *times
            });
            let news = weight / (times as f32).powi(2);
            (best, sum) = (best.max(news), sum + news);
        }
        self.news.push(best + sum.ln_1p() / 10.0);
    }

    /// Whether a page has a failure that earlier pages had not told of.
    pub fn has_news(&self, page: usize) -> bool {
        self.news.get(page).is_some_and(|&news| news >= 2.0)
    }

    /// Of `pages`, of which the last may not have been added yet.
    pub fn wanted(&self, pages: usize) -> BTreeSet<usize> {
        if pages <= PAGES_READ {
            return (0..pages).collect();
        }
        // The first page has the header of a table.
        let mut wanted: BTreeSet<_> = (pages - LAST_PAGES..pages).chain([0]).collect();
        let mut best: Vec<_> =
            self.news.iter().enumerate().filter(|(_, news)| **news > 0.01).collect();
        best.sort_by(|a, b| b.1.total_cmp(a.1).then(b.0.cmp(&a.0)));
        for (page, _) in best {
            wanted.extend(page.saturating_sub(1)..pages.min(page + 2));
            if wanted.len() >= PAGES_READ {
                break;
            }
        }
        wanted
    }

    pub(crate) fn times_seen(&self, shape: u64) -> u64 {
        self.seen.get(&shape).copied().unwrap_or(0)
    }
}
