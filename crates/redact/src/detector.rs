use std::ops::Range;

use crate::fold::Folded;
use crate::glossary::Glossary;
use crate::rules::{self, Scope};
use crate::{BadTerm, Kind, Known, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub range: Range<usize>,
    pub kind: Kind,
    /// The glossary term that it is the whole of, by its place in the list.
    pub term: Option<usize>,
}

#[derive(Default)]
pub struct Detector {
    glossary: Glossary,
    pub known: Known,
}

impl Detector {
    pub fn new(terms: &[Term]) -> Result<Self, BadTerm> {
        Ok(Self { glossary: Glossary::new(terms)?, known: Known::default() })
    }

    /// In order, and none overlapping another.
    pub fn find(&self, text: &str) -> Vec<Finding> {
        self.search(text, Scope::Everything, &mut self.memory())
    }

    pub(crate) fn memory(&self) -> Memory {
        Memory { known: self.known.clone(), header: None }
    }

    pub(crate) fn search(&self, text: &str, scope: Scope, memory: &mut Memory) -> Vec<Finding> {
        let folded = Folded::new(text);
        let (mut found, mut header) = rules::search(&folded, scope);
        if scope == Scope::Everything {
            memory.known.learn_from(&folded, &found);
            memory.known.recognise(&folded, &mut found);
            header = self.glossary.search(&folded, &mut found).or(header);
        }
        memory.header = header.map(|header| text[folded.original(header)].to_owned());
        found.sort_by_key(|found| {
            (found.range.start, usize::MAX - found.range.end, found.term.is_none())
        });
        found.dedup_by(|next, kept| {
            let overlaps = next.range.start < kept.range.end;
            let is_within = next.range.end <= kept.range.end;
            if overlaps && (!is_within || next.kind.is_secret()) {
                (kept.kind, kept.term) = (kept.kind.min(next.kind), None);
                kept.range.end = kept.range.end.max(next.range.end);
            }
            overlaps
        });
        found.iter_mut().for_each(|found| found.range = folded.original(found.range.clone()));
        found
    }
}

/// Keys, tokens and passwords alone, which takes less time than finding everything.
pub fn secrets(text: &str) -> Vec<Finding> {
    let detector = Detector::default();
    detector.search(text, Scope::Secrets, &mut detector.memory())
}

/// What the earlier part of a text tells about the rest.
pub(crate) struct Memory {
    pub known: Known,
    /// The first line of a table whose rows went on to the end.
    pub header: Option<String>,
}
