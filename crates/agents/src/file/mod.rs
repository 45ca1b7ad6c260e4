//! Transcripts kept as JSON in a file, which is how every agent but one keeps them.

mod abridge;
mod follower;
mod listing;
mod probe;
mod repair;
mod scan;
mod source;

use serde::Deserialize;
use serde_json::value::RawValue;

pub(crate) use abridge::abridge;
pub(crate) use follower::{Follower, read_start};
pub(crate) use listing::{beside, children, files_under, found, has_extension};
pub use probe::Signature;
pub(crate) use probe::probe;
pub(crate) use repair::repair;
pub(crate) use source::{Source, Stamp};

use crate::{Entry, Locator, Moment, Outline, Piece, RecordId, Subagent};

/// One agent's record format. Records are skimmed in parallel, then pushed in file order.
pub(crate) trait Format: Send + Sync + Sized + 'static {
    /// What the index needs from a record, which is not its text.
    type Row: Send;

    fn new(locator: &Locator) -> Self;
    fn skim(record: &str) -> serde_json::Result<Self::Row>;
    fn push(&mut self, row: Self::Row, span: Span, source: &Source);
    /// Runs after each batch of rows.
    fn settle(&mut self, _source: &Source) {}

    fn outline(&self) -> &Outline;
    fn outline_mut(&mut self) -> &mut Outline;
    fn entries(&self, moment: Moment) -> Vec<Entry>;
    fn before_compaction(&self, index: usize) -> Vec<Entry>;
    fn may_speak(&self, _record: RecordId, _source: &Source) -> bool {
        true
    }
    fn pieces(&self, record: RecordId, source: &Source) -> Vec<Piece>;
    fn subagents(&self, locator: &Locator) -> Vec<Subagent>;
}

/// Where a JSON value is in its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u64,
    pub bytes: u32,
    pub line: Option<u32>,
}

impl Span {
    pub fn whole(record: &str) -> Self {
        Self { start: 0, bytes: record.len() as u32, line: None }
    }

    /// Where `part` is within the record it was parsed from.
    pub fn of(part: &RawValue, record: &str) -> Self {
        let start = part.get().as_ptr().addr() - record.as_ptr().addr();
        Self { start: start as u64, bytes: part.get().len() as u32, line: None }
    }

    /// Turns a span within a record into one within the source.
    pub fn inside(self, record: Self) -> Self {
        Self { start: record.start + self.start, bytes: self.bytes, line: record.line }
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> serde_json::Result<T> {
    serde_json::from_str(raw.get())
}
