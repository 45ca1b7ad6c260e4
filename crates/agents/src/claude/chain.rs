//! The tree of rows, and which of them a request sent.

use foldhash::{HashMap, HashSet};

use super::row::Boundary;
use crate::file::Span;
use crate::json::Key;

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub responses: Vec<Reply>,
    by_id: HashMap<Key, u32>,
    /// For each tool call, the row of its result.
    results: HashMap<Key, u32>,
    last_boundary: Option<u32>,
}

pub(super) struct Node {
    pub id: Key,
    pub span: Span,
    pub since: u32,
    pub part: Part,
    /// Always an earlier node, so no walk can loop.
    parent: Option<u32>,
    /// A child that only adds to this row, such as a hook's output after a tool result.
    addition: Option<u32>,
}

pub(super) enum Part {
    User {
        answers: Vec<Key>,
        references: Vec<Key>,
    },
    /// A row of the response with this index.
    Response(u32),
    /// Sent, but not the start of anything: an attachment or injected text.
    Addition,
    Boundary {
        anchor: Option<Key>,
        kept: Vec<u32>,
    },
    Clearing(Vec<Key>),
    Silent,
}

/// One response, which is written as a row for each of its blocks.
#[derive(Default)]
pub(super) struct Reply {
    pub rows: Vec<u32>,
    pub calls: Vec<Key>,
    pub request: Option<u32>,
    pub largest_output: u64,
    pub is_final: bool,
}

/// The rows of one context, in order, and the ids that were cleared from it.
pub(super) struct Context {
    pub rows: Vec<u32>,
    pub cleared: HashSet<Key>,
}

impl Tree {
    pub fn find(&self, id: Key) -> Option<u32> {
        self.by_id.get(&id).copied()
    }

    pub fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    pub fn add(&mut self, id: Key, parent: Option<Key>, span: Span, since: u32, part: Part) -> u32 {
        let index = self.nodes.len() as u32;
        // Where the parent is missing from the file, the row before stands in for it.
        let parent = parent.and_then(|id| {
            self.find(id).map(|found| self.relinked(found)).or(index.checked_sub(1))
        });
        match (&part, parent) {
            (Part::User { answers, .. }, _) => {
                answers.iter().for_each(|&call| _ = self.results.entry(call).or_insert(index))
            }
            (Part::Addition | Part::Silent, Some(parent)) => {
                self.nodes[parent as usize].addition = Some(index)
            }
            (Part::Boundary { .. }, _) => self.last_boundary = Some(index),
            _ => {}
        }
        self.by_id.insert(id, index);
        self.nodes.push(Node { id, span, since, part, parent, addition: None });
        index
    }

    /// A row that a compaction kept still has its old parents, but now comes after the summary.
    fn relinked(&self, parent: u32) -> u32 {
        match self
            .last_boundary
            .filter(|&boundary| parent < boundary)
            .map(|boundary| (boundary, &self.node(boundary).part))
        {
            Some((boundary, Part::Boundary { anchor, kept })) if kept.contains(&parent) => {
                anchor.and_then(|id| self.find(id)).unwrap_or(boundary)
            }
            _ => parent,
        }
    }

    pub fn boundary(&self, boundary: &Boundary) -> Part {
        let mut kept: Vec<u32> = boundary.kept.iter().filter_map(|&id| self.find(id)).collect();
        if kept.is_empty()
            && let Some((head, tail)) = boundary.segment
            && let Some(head) = self.find(head)
        {
            kept.extend(self.ancestry(self.find(tail)).take_while(|&row| row >= head));
        }
        Part::Boundary { anchor: boundary.anchor, kept }
    }

    fn ancestry(&self, from: Option<u32>) -> impl Iterator<Item = u32> {
        std::iter::successors(from, |&row| self.node(row).parent)
    }

    /// What was sent for the response that starts at `row`.
    pub fn before(&self, row: u32) -> Context {
        self.context(self.node(row).parent, row)
    }

    pub fn through(&self, leaf: Option<u32>) -> Context {
        self.context(leaf, u32::MAX)
    }

    /// Only rows that were written before `limit` count.
    fn context(&self, leaf: Option<u32>, limit: u32) -> Context {
        let chain: Vec<u32> = self.ancestry(leaf).collect();
        let mut seen = HashSet::default();
        let mut rows = self.with_parallel_rows(&chain, limit, &mut seen);
        if let Some(Part::Boundary { anchor, kept }) =
            chain.last().map(|&root| &self.node(root).part)
        {
            let place = rows
                .iter()
                .position(|&row| Some(self.node(row).id) == *anchor)
                .map_or(0, |anchor| anchor + 1);
            rows.splice(place..place, self.with_parallel_rows(kept, limit, &mut seen));
        }
        let cleared = |&row: &u32| {
            if let Part::Clearing(ids) = &self.node(row).part { &ids[..] } else { &[] }
        };
        Context { cleared: chain.iter().flat_map(cleared).copied().collect(), rows }
    }

    /// Parallel tool calls fork the tree, so a walk up it misses some calls and most results.
    fn with_parallel_rows(&self, chain: &[u32], limit: u32, seen: &mut HashSet<Key>) -> Vec<u32> {
        let mut rows = Vec::with_capacity(chain.len());
        let mut add = |row: u32| {
            let is_new = row < limit && seen.insert(self.node(row).id);
            rows.extend(is_new.then_some(row));
            is_new
        };
        let (mut answered, mut responses) = (HashSet::<Key>::default(), Vec::new());
        for &row in chain {
            add(row);
            match &self.node(row).part {
                Part::User { answers, .. } => answered.extend(answers),
                Part::Response(response) => responses.push(*response),
                _ => {}
            }
        }
        responses.dedup();
        for response in responses.into_iter().map(|response| &self.responses[response as usize]) {
            response.rows.iter().for_each(|&row| _ = add(row));
            for &result in response
                .calls
                .iter()
                .filter(|call| !answered.contains(call))
                .filter_map(|call| self.results.get(call))
            {
                let mut next = Some(result);
                while let Some(row) = next.filter(|&row| add(row)) {
                    next = self.node(row).addition;
                }
            }
        }
        // A result can be written while its response is still streaming, but is sent after it.
        rows.sort_unstable_by_key(|&row| match self.node(row).part {
            Part::Response(response) => (self.responses[response as usize].rows[0], row),
            _ => (row, row),
        });
        rows
    }
}
