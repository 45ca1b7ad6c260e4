//! Progress notes: a log of what happened, why, and what is next.

mod add;
mod read;
mod verdicts;

use std::ops::Range;

use serde::Serialize;

pub use add::Note;
pub use verdicts::compare;

use crate::markdown::{Field, Head, Table};

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub date: Option<String>,
    pub title: String,
    /// Everything under its first line.
    pub text: String,
    pub why: Option<String>,
    pub next: Option<String>,
    pub line: usize,
    #[serde(skip)]
    place: Place,
}

#[derive(Clone, Debug)]
struct Place {
    /// The table that it is a row of.
    table: Option<Table>,
    span: Range<usize>,
    first_line: Range<usize>,
    /// Its id is the session's number.
    head: Head,
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Progress {
    /// In the order of the file. A file that is only a snapshot of the present has none.
    pub entries: Vec<Entry>,
    pub is_newest_first: bool,
    /// What the newest entry says is next, or else the file's own section for that.
    pub next: Option<String>,
}

impl Progress {
    /// The index of the entry that an offset is in.
    fn entry_at(&self, offset: usize) -> Option<usize> {
        let index = self.entries.partition_point(|entry| entry.place.span.end < offset);
        (self.entries.get(index)?.place.span.start <= offset).then_some(index)
    }

    pub fn newest(&self) -> Option<&Entry> {
        if self.is_newest_first { self.entries.first() } else { self.entries.last() }
    }
}
