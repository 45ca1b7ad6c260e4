//! A JSON list of features, each of which passes or does not.

mod edit;
mod read;
mod vocabulary;

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

pub use edit::{Edit, Text};

use crate::select::Selectable;
use crate::{Finding, Flaw};

#[derive(Clone, Debug, Serialize)]
pub struct Feature {
    /// Its position from 1 where the file gives it none.
    pub id: String,
    pub title: String,
    pub passes: bool,
    /// The file's own word for its state, where that is not a boolean.
    pub status: Option<String>,
    pub category: Option<String>,
    pub description: Option<String>,
    pub steps: Vec<String>,
    pub line: usize,
    /// Explanations, which belong in the progress notes.
    #[serde(skip)]
    pub(crate) remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) has_id: bool,
    #[serde(skip)]
    place: Place,
}

/// Where an item and its parts are in the text.
#[derive(Clone, Debug)]
struct Place {
    /// Which array it is in.
    list: usize,
    /// With its key, in a list that is an object.
    span: Range<usize>,
    object: Range<usize>,
    members: Vec<Member>,
}

#[derive(Clone, Debug)]
struct Member {
    part: Option<Part>,
    key: Range<usize>,
    value: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Id,
    Title,
    Description,
    Category,
    Steps,
    Status,
}

#[derive(Clone, Debug)]
pub struct Features {
    pub items: Vec<Feature>,
    /// The first list, with its brackets.
    list: Range<usize>,
    /// Words for states that the file declares.
    declared: Vec<String>,
    totals: Vec<Total>,
}

/// A figure that the file stores about its own items.
#[derive(Clone, Debug)]
struct Total {
    key: String,
    stored: String,
    value: Range<usize>,
    line: usize,
    of: Counted,
}

#[derive(Clone, Copy, Debug)]
enum Counted {
    All,
    Passing,
    Failing,
    AllPass,
}

impl Feature {
    /// Neither passing nor given up.
    pub fn is_open(&self) -> bool {
        !self.passes && !self.status.as_deref().is_some_and(vocabulary::is_given_up)
    }
}

impl Features {
    pub fn passing(&self) -> usize {
        self.items.iter().filter(|item| item.passes).count()
    }

    /// The index of the item to work on.
    pub fn next(&self) -> Option<usize> {
        self.items.iter().position(Feature::is_open)
    }

    /// Each with the figure that it should be.
    fn stale_totals(&self) -> impl Iterator<Item = (&Total, String)> {
        let (all, passing) = (self.items.len(), self.passing());
        let actual = move |total: &Total| match total.of {
            Counted::All => all.to_string(),
            Counted::Passing => passing.to_string(),
            Counted::Failing => (all - passing).to_string(),
            Counted::AllPass => (all == passing).to_string(),
        };
        self.totals
            .iter()
            .map(move |total| (total, actual(total)))
            .filter(|(total, actual)| total.stored != *actual)
    }

    pub fn findings(&self) -> Vec<Finding> {
        let stale = |(total, actual): (&Total, String)| {
            Flaw::StaleTotal { key: total.key.clone(), stored: total.stored.clone(), actual }
                .at(total.line)
        };
        let mut findings: Vec<Finding> = self.stale_totals().map(stale).collect();
        let mut seen = HashMap::new();
        for (index, item) in self.items.iter().enumerate() {
            let first = *seen.entry((item.has_id, &item.id)).or_insert(index);
            if first != index {
                findings.push(
                    Flaw::DuplicateId { id: item.id.clone(), first_line: self.items[first].line }
                        .at(item.line),
                );
            }
            if item.steps.is_empty() && (item.passes || item.is_open()) {
                findings.push(Flaw::NoVerification { id: item.id.clone() }.at(item.line));
            }
        }
        findings
    }
}

impl Place {
    fn member(&self, part: Part) -> Option<&Member> {
        self.members.iter().find(|member| member.part == Some(part))
    }
}

impl Selectable for Feature {
    fn title(&self) -> &str {
        &self.title
    }

    fn line(&self) -> usize {
        self.line
    }

    fn name(&self) -> Option<&str> {
        Some(&self.id)
    }

    /// Its id is its position already where it has no other. "3" must never flip id 4.
    fn is_named_by_position(&self) -> bool {
        false
    }
}
