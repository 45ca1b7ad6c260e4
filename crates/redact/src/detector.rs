use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;

use crate::around::Around;
use crate::fold::Folded;
use crate::glossary::Glossary;
use crate::rules::{self, Scope};
use crate::{BadTerm, Kind, Term};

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
}

impl Detector {
    pub fn new(terms: &[Term]) -> Result<Self, BadTerm> {
        Ok(Self { glossary: Glossary::new(terms)? })
    }

    /// In order, and none overlapping another.
    pub fn find(&self, text: &str) -> Vec<Finding> {
        self.search(text, Scope::Everything, &mut Memory::default())
    }

    pub(crate) fn search(&self, text: &str, scope: Scope, memory: &mut Memory) -> Vec<Finding> {
        let folded = Folded::new(text);
        let (mut found, header) = rules::search(&folded, scope);
        memory.header = header.map(|header| text[folded.original(header)].to_owned());
        if scope == Scope::Everything {
            memory.learn(&folded, &found);
            found.extend(memory.recognise(&folded));
            self.glossary.search(&folded, &mut found);
        }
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
    Detector::default().search(text, Scope::Secrets, &mut Memory::default())
}

/// What the earlier part of a text tells about the rest.
#[derive(Default)]
pub(crate) struct Memory {
    /// Values that gave themselves away once, and may come again with nothing to mark them.
    kinds: HashMap<String, Kind>,
    searcher: Option<AhoCorasick>,
    /// The first line of a table whose rows went on to the end.
    pub header: Option<String>,
}

impl Memory {
    const MOST_VALUES: usize = 1_000;

    fn learn(&mut self, text: &str, found: &[Finding]) {
        let known = self.kinds.len();
        for Finding { range, kind, .. } in found {
            let value = &text[range.clone()];
            let is_distinctive = match kind {
                Kind::Name => {
                    value.contains(' ') || value.len() >= 9 && rules::typicality(value) >= Some(3)
                }
                Kind::UserName => {
                    value.len() >= 6 && !value.bytes().all(|byte| byte.is_ascii_alphabetic())
                }
                Kind::Passport | Kind::BankAccount | Kind::BusinessNumber | Kind::Licence => true,
                _ => kind.is_secret() && rules::is_distinctive(value),
            };
            if is_distinctive
                && self.kinds.len() < Self::MOST_VALUES
                && !self.kinds.contains_key(value)
            {
                self.kinds.insert(value.to_owned(), *kind);
            }
        }
        if self.kinds.len() > known {
            let searcher = AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostLongest)
                .build(self.kinds.keys());
            self.searcher = Some(searcher.expect("a bounded set of short values"));
        }
    }

    fn recognise(&self, text: &str) -> impl Iterator<Item = Finding> {
        let places = self.searcher.iter().flat_map(move |searcher| searcher.find_iter(text));
        places.map(|place| place.range()).filter_map(|range| {
            let kind = self.kinds[&text[range.clone()]];
            (kind.is_secret() || text.is_whole_part(&range)).then_some(Finding {
                range,
                kind,
                term: None,
            })
        })
    }
}
