//! One of the things that are sent together: a log, what was read of it, and the user's choices.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use ctxpane_redact::Finding;
use ctxpane_text::Query;
use ctxpane_tokens::Counter;
use ctxpane_trim::{Excerpt, Study, Survey, visible};

use super::input::{Input, Progress};
use super::log::Log;
use super::masker::Masker;
use crate::Error;

/// A smaller file is surveyed in less time than a glance at its end would save.
const GLANCED_ABOVE_BYTES: u64 = 4 << 20;
const GLANCE_BYTES: u64 = 768 << 10;

pub struct Piece {
    pub(super) log: Log,
    /// By line number: pinned (`true`) or dropped by hand.
    pub(super) choices: BTreeMap<u64, bool>,
    pub(super) reading: Option<Reading>,
}

pub(super) struct Reading {
    pub study: Study,
    /// In the excerpt's text, which no cut has touched.
    pub findings: Vec<Finding>,
    /// How many values the masker knew when they were looked for, if they have been.
    searched_with: Option<usize>,
    /// It is of the log's end alone, so its lines have no numbers yet.
    pub is_glance: bool,
    /// The log's length, and the pages read.
    basis: (u64, BTreeSet<usize>),
}

/// A part of a log on its minimap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    /// Of its lines, in bytes.
    pub width: usize,
    pub has_failure: bool,
}

impl Piece {
    pub fn open(input: Input) -> Result<Self, Error> {
        Ok(Self { log: Log::open(input)?, choices: BTreeMap::new(), reading: None })
    }

    /// Not shortened, as that could cut a value before it is found.
    pub fn name(&self) -> String {
        let name = if matches!(self.log.input, Input::Stdin) {
            "stdin".into()
        } else {
            self.log.input.path().to_string_lossy()
        };
        ctxpane_text::one_line(
            if self.is_file() { crate::wording::file_name(&name) } else { &name },
            1_000,
        )
    }

    pub fn is_read(&self) -> bool {
        self.log.is_read
    }

    pub fn is_file(&self) -> bool {
        matches!(self.log.input, Input::File(_))
    }

    pub(super) fn choose(&mut self, lines: Range<u64>, is_pinned: Option<bool>) {
        /// More lines than any budget has room for.
        const MOST_AT_ONCE: usize = 20_000;
        self.choices.retain(|line, _| !lines.contains(line));
        self.choices.extend(is_pinned.into_iter().flat_map(|is_pinned| {
            lines.clone().take(MOST_AT_ONCE).map(move |line| (line, is_pinned))
        }));
    }

    pub(super) fn forget_findings(&mut self) {
        self.reading.iter_mut().for_each(|reading| reading.searched_with = None);
    }

    /// Whether its end can be shown without reading up to it.
    pub fn allows_glance(&self) -> bool {
        self.log.is_in_place() && self.log.length > GLANCED_ABOVE_BYTES
    }

    pub fn advance(&mut self, patience: Duration) -> Result<Progress, Error> {
        self.log.advance(patience).map(|()| self.log.progress())
    }

    /// Whether the file has changed, and so has to be read on.
    pub fn follow(&mut self) -> Result<bool, Error> {
        let (has_changed, is_afresh) = (self.log.follow()?, self.log.pages() == 1);
        if has_changed && is_afresh {
            self.reading = None;
        }
        Ok(has_changed)
    }

    /// Brings the reading up to date. With a masker, it has its findings.
    pub(super) fn prepare(&mut self, masker: Option<&Masker>) -> Result<(), Error> {
        let is_glance = !self.log.is_read
            && self.allows_glance()
            && self.log.progress().read + GLANCED_ABOVE_BYTES < self.log.length;
        let mut pages = BTreeSet::new();
        if !is_glance {
            pages = self.log.survey.wanted(self.log.pages());
            let pinned = self
                .choices
                .iter()
                .filter(|(_, is_pinned)| **is_pinned)
                .map(|(&line, _)| self.log.page_of(line));
            // What comes before a line may be all that marks a value in it.
            pages.extend(pinned.flat_map(|page| [page.saturating_sub(1), page]));
        }
        let basis = (self.log.length, pages);
        if self.reading.as_ref().is_none_or(|reading| reading.basis != basis) {
            let study = if is_glance {
                Study::new(self.glance()?, &Survey::default())
            } else {
                Study::new(self.excerpt(&basis.1)?, &self.log.survey)
            };
            self.reading = Some(Reading {
                study,
                findings: Vec::new(),
                searched_with: None,
                is_glance,
                basis,
            });
        }
        if let (Some(reading), Some(masker)) = (&mut self.reading, masker)
            && let now = Some(masker.detector.known.count())
            && reading.searched_with != now
        {
            reading.findings = masker.detector.find(&reading.study.excerpt.text);
            reading.searched_with = now;
        }
        Ok(())
    }

    fn excerpt(&mut self, pages: &BTreeSet<usize>) -> Result<Excerpt, Error> {
        let (mut excerpt, mut next) = (Excerpt::default(), 0);
        for &page in pages {
            if page != next {
                excerpt.skip();
            }
            excerpt.add_page(self.log.first_line(page), &self.log.page(page)?);
            next = page + 1;
        }
        Ok(excerpt)
    }

    fn glance(&mut self) -> Result<Excerpt, Error> {
        let (mut excerpt, length) = (Excerpt::default(), self.log.length);
        // The first line may be the header of a table.
        excerpt.text.extend(
            self.log.text(0..2_000)?.split_inclusive('\n').next().map(|line| visible(line) + "\n"),
        );
        excerpt.skip();
        excerpt.add_page(2, &self.log.whole_lines(length - GLANCE_BYTES..length)?);
        Ok(excerpt)
    }

    /// As far as it has been read.
    pub fn line_count(&self) -> Option<u64> {
        let reading = self.reading.as_ref().filter(|reading| !reading.is_glance)?;
        Some(reading.study.excerpt.lines.last().map_or(0, |last| last.number))
    }

    /// What pasting all of it would cost, and whether all of it was counted.
    pub(super) fn tokens(&mut self, counter: Counter) -> Result<(u64, bool), Error> {
        const SAMPLES: u64 = 64;
        const SAMPLE_BYTES: u64 = 4 << 10;
        let length = self.log.length;
        if length <= SAMPLES * SAMPLE_BYTES {
            return Ok((counter.count(&self.log.text(0..length)?), true));
        }
        let (mut tokens, mut bytes) = (0, 1);
        for start in (0..SAMPLES).map(|nth| nth * (length / SAMPLES)) {
            let sample = self.log.whole_lines(start..start + SAMPLE_BYTES)?;
            let lines = &sample[..ctxpane_text::lines_end(sample.as_bytes())];
            (tokens, bytes) = (tokens + counter.count(lines), bytes + lines.len() as u64);
        }
        Ok(((tokens as f64 / bytes as f64 * length as f64) as u64, false))
    }

    /// The log in up to `count` stretches of equal numbers of lines.
    pub(super) fn minimap(&self, count: u64) -> Vec<Stretch> {
        let (Some(reading), Some(lines @ 1..)) = (&self.reading, self.line_count()) else {
            return Vec::new();
        };
        let mut stretches = vec![Stretch::default(); count.min(lines) as usize];
        let place = |line: u64| ((line.min(lines) - 1) * count.min(lines) / lines) as usize;
        for page in 0..self.log.pages() - 1 {
            let (first, next) = (self.log.first_line(page), self.log.first_line(page + 1));
            stretches[place(first)..=place(next)]
                .iter_mut()
                .for_each(|stretch| stretch.width = (64 << 10) / (next - first).max(1) as usize);
            stretches[place(first)].has_failure |=
                !reading.basis.1.contains(&page) && self.log.survey.has_news(page);
        }
        reading
            .study
            .excerpt
            .lines
            .iter()
            .for_each(|line| stretches[place(line.number)].width = line.range.len());
        reading.study.failures().for_each(|line| stretches[place(line)].has_failure = true);
        stretches
    }

    /// Some lines as a terminal would show them, with enough before them to judge the first.
    pub(super) fn around(&mut self, lines: Range<u64>) -> Result<Excerpt, Error> {
        const MOST_PAGES: usize = 32;
        let pages = self.log.page_of(lines.start).saturating_sub(1)..=self.log.page_of(lines.end);
        self.excerpt(&pages.take(MOST_PAGES).collect())
    }

    /// The nearest line on a page that holds the words and passes the test.
    pub(super) fn find_on(
        &mut self,
        page: usize,
        query: &Query,
        is_backwards: bool,
        test: impl Fn(u64) -> bool,
    ) -> Result<Option<u64>, Error> {
        let text = self.log.page(page)?;
        if !text.contains('\x1b') && !query.occurs_in(&text) {
            return Ok(None);
        }
        let lines = (self.log.first_line(page)..).zip(text.split_inclusive('\n'));
        let mut found = lines
            .filter(|&(number, line)| test(number) && query.occurs_in(&visible(line)))
            .map(|(number, _)| number);
        Ok(if is_backwards { found.last() } else { found.next() })
    }
}
