//! Fits the lines that matter most into a budget.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::signal::{Alarm, Part, Step};
use crate::study::Entry;
use crate::{Study, shorten};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Failures,
    Tail,
    /// Nothing but the lines that were pinned.
    Pinned,
}

pub struct Brief<'a> {
    pub mode: Mode,
    /// In whatever unit rows are priced in.
    pub budget: u64,
    pub longest_line_bytes: usize,
    /// By line number: pinned (`true`) or dropped by hand.
    pub choices: &'a BTreeMap<u64, bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Line {
        number: u64,
        /// In the excerpt's text. There are several where the line was shortened.
        parts: Vec<Range<usize>>,
        repeats: Option<Repeats>,
        is_failure: bool,
    },
    /// The numbers of lines that were left out.
    Gap(Range<u64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    /// So many times in a row.
    Same(u64),
    /// The last of so many in a row that differ in their numbers.
    Alike(u64),
    /// The log has so many like it, here and there.
    Scattered(u64),
}

/// Entries that are shown as one row, which is the last of them.
type Run = Range<usize>;

impl Study {
    /// The rows, whose prices add up to no more than the budget.
    pub fn choose(&self, brief: &Brief<'_>, mut price: impl FnMut(&Row) -> u64) -> Vec<Row> {
        let mut fit = Fit {
            study: self,
            brief,
            runs: self.runs(brief),
            taken: BTreeSet::new(),
            spent: 0,
            price: &mut price,
        };
        fit.spent = fit.gap_price(None, None);
        let by_hand =
            |fit: &Fit<'_>, run: usize| brief.choices.get(&fit.entry(run).number).copied();
        for run in 0..fit.runs.len() {
            if by_hand(&fit, run) == Some(true) {
                fit.take(run);
            }
        }
        let open: Vec<usize> =
            (0..fit.runs.len()).filter(|&run| by_hand(&fit, run).is_none()).collect();
        match brief.mode {
            Mode::Failures => fit.take_failures(open),
            Mode::Tail => fit.take_tail(&open),
            Mode::Pinned => {}
        }
        if fit.spent > brief.budget { Vec::new() } else { fit.rows() }
    }

    /// Every line as it is, but for those dropped by hand. `None` if the excerpt is not the whole log.
    pub fn whole(&self, choices: &BTreeMap<u64, bool>) -> Option<Vec<Row>> {
        let failures: HashSet<u64> = self.failures().collect();
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(&self.excerpt.lines) {
            match (choices.get(&number), rows.last_mut()) {
                _ if line.number != number => return None,
                (Some(false), Some(Row::Gap(gap))) => gap.end += 1,
                (Some(false), _) => rows.push(Row::Gap(number..number + 1)),
                _ => rows.push(Row::Line {
                    number,
                    parts: vec![line.range.clone()],
                    repeats: None,
                    is_failure: failures.contains(&number),
                }),
            }
        }
        self.excerpt.is_whole().then_some(rows)
    }

    pub fn has_content(&self) -> bool {
        !self.entries.is_empty()
    }

    /// Whether the line says something, and so could be chosen.
    pub fn has_line(&self, number: u64) -> bool {
        self.entries.binary_search_by_key(&number, |entry| entry.number).is_ok()
    }

    fn runs(&self, brief: &Brief<'_>) -> Vec<Run> {
        /// Fewer lines than this that differ in their numbers are each worth seeing.
        const FEWEST_ALIKE: usize = 8;
        let is_chosen = |entry: &Entry| brief.choices.contains_key(&entry.number);
        let joins = |a: &Entry, b: &Entry| {
            a.shape == b.shape && !b.follows_hole && !is_chosen(a) && !is_chosen(b)
        };
        let (mut runs, mut start) = (Vec::new(), 0);
        for alike in self.entries.chunk_by(joins) {
            let signal = alike[0].signal;
            let is_chatter = brief.mode == Mode::Failures
                && alike.len()
                    >= if alike[0].is_failure() { 8 * FEWEST_ALIKE } else { FEWEST_ALIKE }
                && !signal.has_location
                && signal.part == Part::Start;
            for same in alike.chunk_by(|a, b| is_chatter || a.identity == b.identity) {
                runs.push(start..start + same.len());
                start += same.len();
            }
        }
        runs
    }
}

struct Fit<'a> {
    study: &'a Study,
    brief: &'a Brief<'a>,
    runs: Vec<Run>,
    taken: BTreeSet<usize>,
    spent: u64,
    price: &'a mut dyn FnMut(&Row) -> u64,
}

impl<'a> Fit<'a> {
    fn entry(&self, run: usize) -> &'a Entry {
        &self.study.entries[self.runs[run].end - 1]
    }

    fn take_failures(&mut self, open: Vec<usize>) {
        /// A line worth less is left out however much room there is.
        const LEAST_WORTH: f32 = 0.05;
        let worth = |run: usize| {
            self.study.worth[self.runs[run].clone()].iter().copied().fold(0.0, f32::max)
        };
        let mut best: Vec<(f32, usize)> = open
            .into_iter()
            .map(|run| (worth(run), run))
            .filter(|(worth, _)| *worth >= LEAST_WORTH)
            .collect();
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        // A line is worth little once the same has been said, and one more of hundreds is worth nothing.
        let (mut said, mut shapes) = (HashSet::default(), HashMap::<u64, u32>::default());
        best.retain_mut(|(worth, run)| {
            let entry = self.entry(*run);
            let is_frequent = entry.has_clock && entry.alike >= 50;
            // Routine lines count as one kind.
            let kind =
                if is_frequent && entry.signal.alarm <= Alarm::None { 0 } else { entry.shape };
            let earlier = shapes.entry(kind).and_modify(|times| *times += 1).or_default();
            let is_chatter = is_frequent && *earlier >= 3;
            *worth *= if said.insert(entry.identity) { 1.0 } else { 0.2 };
            let is_kept = *worth >= LEAST_WORTH && !is_chatter;
            *worth /=
                (20.0 + entry.range.len().min(self.brief.longest_line_bytes) as f32).powf(0.4);
            is_kept
        });
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut refusals = 0;
        for (_, run) in best {
            refusals += usize::from(!self.take(run));
            if refusals > 100 {
                break;
            }
        }
        self.close_small_gaps();
    }

    /// Where the lines cost no more than the mark that would stand for them.
    fn close_small_gaps(&mut self) {
        for run in self.taken.clone() {
            let is_alone = run + 1 < self.runs.len()
                && self.taken.contains(&(run + 2))
                && !self.taken.contains(&(run + 1));
            if is_alone
                && !self.brief.choices.contains_key(&self.entry(run + 1).number)
                && self.spent_with(run + 1) <= self.spent
            {
                self.take(run + 1);
            }
        }
    }

    fn take_tail(&mut self, open: &[usize]) {
        let taken: Vec<usize> =
            open.iter().rev().copied().take_while(|&run| self.take(run)).collect();
        if taken.len() == open.len() {
            return;
        }
        // In a log with times, a record starts with one.
        let has_clocks =
            taken.iter().filter(|&&run| self.entry(run).has_clock).count() * 10 > taken.len();
        let starts_record = |run: usize| {
            let (entry, before) = (self.entry(run), self.entry(run.saturating_sub(1)));
            let closes_trace = entry.is_failure() && before.signal.part != Part::Start;
            entry.signal.part == Part::Start
                && if has_clocks { entry.has_clock } else { !closes_trace }
        };
        let cut = taken
            .iter()
            .rposition(|&run| starts_record(run))
            .map_or(&[][..], |first| &taken[first + 1..]);
        for run in cut {
            self.taken.remove(run);
        }
    }

    fn take(&mut self, run: usize) -> bool {
        let spent = self.spent_with(run);
        let fits = spent <= self.brief.budget;
        if fits {
            self.taken.insert(run);
            self.spent = spent;
        }
        fits
    }

    fn spent_with(&mut self, run: usize) -> u64 {
        let before = self.taken.range(..run).next_back().copied();
        let after = self.taken.range(run..).next().copied();
        let row = self.row(run);
        self.spent
            + (self.price)(&row)
            + self.gap_price(before, Some(run))
            + self.gap_price(Some(run), after)
            - self.gap_price(before, after)
    }

    fn gap_price(&mut self, before: Option<usize>, after: Option<usize>) -> u64 {
        self.gap(before, after).map_or(0, |gap| (self.price)(&gap))
    }

    /// Between two runs, or the ends of the log. Blank lines alone make no gap.
    fn gap(&self, before: Option<usize>, after: Option<usize>) -> Option<Row> {
        let next = after.map(|run| &self.study.entries[self.runs[run].start]);
        let is_adjacent = before.map_or(0, |run| run + 1) == after.unwrap_or(self.runs.len());
        let start = before.map_or(1, |run| self.entry(run).number + 1);
        let end = next.map_or(self.study.excerpt.lines.last()?.number + 1, |entry| entry.number);
        (!is_adjacent || next.is_some_and(|entry| entry.follows_hole))
            .then_some(Row::Gap(start..end.max(start)))
    }

    fn row(&self, run: usize) -> Row {
        let (entry, folded) = (self.entry(run), &self.study.entries[self.runs[run].clone()]);
        let is_complaint =
            entry.signal.alarm >= Alarm::Warning && entry.signal.step == Step::Within;
        let repeats = match folded.len() as u64 {
            1 => (self.brief.mode == Mode::Failures && is_complaint && entry.alike >= 20)
                .then_some(Repeats::Scattered(entry.alike)),
            times if folded.iter().all(|other| other.identity == entry.identity) => {
                Some(Repeats::Same(times))
            }
            times => Some(Repeats::Alike(times)),
        };
        let text = &self.study.excerpt.text;
        let parts = shorten::parts(
            text,
            entry.range.clone(),
            entry.signal.focus,
            self.brief.longest_line_bytes,
        );
        Row::Line { number: entry.number, parts, repeats, is_failure: entry.is_failure() }
    }

    fn rows(&self) -> Vec<Row> {
        let (mut rows, mut before, mut counted) = (Vec::new(), None, HashSet::default());
        for &run in &self.taken {
            rows.extend(self.gap(before.replace(run), Some(run)));
            let mut row = self.row(run);
            if let Row::Line { repeats: repeats @ Some(Repeats::Scattered(_)), .. } = &mut row
                && !counted.insert(self.entry(run).shape)
            {
                *repeats = None;
            }
            rows.push(row);
        }
        rows.extend(self.gap(before, None));
        rows
    }
}
