//! A log of decisions, as headings, a table or bullets.

mod conflict;
mod edit;
mod read;
mod status;

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

pub use conflict::{Claim, swap};
pub use edit::{Edit, Text};

use crate::markdown::{Field, Head, Table};
use crate::select::Selectable;
use crate::{Finding, Flaw};

#[derive(Clone, Debug, Serialize)]
pub struct Decision {
    pub id: Option<String>,
    pub title: String,
    pub what: String,
    pub why: String,
    pub date: Option<String>,
    pub status: Status,
    /// Indexes of other entries.
    #[serde(skip)]
    pub supersedes: Vec<usize>,
    #[serde(skip)]
    pub superseded_by: Option<usize>,
    pub line: usize,
    #[serde(skip)]
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Active,
    Proposed,
    Superseded,
    /// Rejected or withdrawn, with nothing in its place.
    Dropped,
}

/// Where an entry and its parts are in the text.
#[derive(Clone, Debug)]
struct Place {
    form: Form,
    span: Range<usize>,
    first_line: Range<usize>,
    head: Head,
    fields: Vec<Field>,
    /// The words that say what was decided, where no field does.
    prose: Option<Range<usize>>,
    /// The heading above it that gives its date.
    day: Option<(Range<usize>, Head)>,
}

#[derive(Clone, Debug)]
enum Form {
    Heading,
    /// `- ID: …` with its other fields indented under it.
    Record,
    Bullet,
    Row(Table),
}

#[derive(Clone, Debug)]
pub struct Decisions {
    pub entries: Vec<Decision>,
    pub is_newest_first: bool,
    /// A table that has no rows yet.
    empty_table: Option<Table>,
}

impl Decisions {
    pub fn active(&self) -> impl DoubleEndedIterator<Item = &Decision> {
        self.entries.iter().filter(|entry| entry.status == Status::Active)
    }

    pub fn findings(&self) -> Vec<Finding> {
        let conflict = |(first, second): (&Decision, &Decision)| {
            Flaw::Conflict {
                title: second.title.clone(),
                other: first.title.clone(),
                other_line: first.line,
            }
            .at(second.line)
        };
        let mut findings: Vec<Finding> =
            conflict::pairs(&Vec::from_iter(self.active())).into_iter().map(conflict).collect();
        let mut seen = HashMap::new();
        for (id, line) in
            self.entries.iter().filter_map(|entry| Some((entry.id.as_ref()?, entry.line)))
        {
            let first_line = *seen.entry(id).or_insert(line);
            findings.extend(
                (first_line != line)
                    .then(|| Flaw::DuplicateId { id: id.clone(), first_line }.at(line)),
            );
        }
        findings
    }
}

impl Selectable for Decision {
    fn title(&self) -> &str {
        &self.title
    }

    fn line(&self) -> usize {
        self.line
    }

    fn name(&self) -> Option<&str> {
        self.id.as_deref()
    }
}
