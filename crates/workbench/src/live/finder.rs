use std::collections::{HashMap, HashSet};

use ctxpane_agents::RecordId;
use ctxpane_context::Session;
use ctxpane_language::Language;
use ctxpane_text::Query;
use rayon::prelude::*;

use crate::{Block, BlockId, wording};

/// Finds words in a box, reading each record from disk once for each query.
pub(super) struct Finder {
    query: Query,
    /// For each piece of a record, whether it holds the words.
    searched: HashMap<RecordId, Vec<bool>>,
}

impl Finder {
    pub fn new(words: &str) -> Option<Self> {
        Some(Self { query: Query::new(words)?, searched: HashMap::new() })
    }

    pub fn forget(&mut self) {
        self.searched.clear();
    }

    pub fn matches(&mut self, session: &Session, blocks: &[Block]) -> Vec<usize> {
        let unread = |block: &Block| match block.id {
            BlockId::Piece(record, _) if !self.searched.contains_key(&record) => Some(record),
            _ => None,
        };
        let unread: HashSet<RecordId> = blocks.iter().filter_map(unread).collect();
        let search = |record| {
            let pieces = session.pieces(record).into_iter();
            (record, pieces.map(|piece| self.query.occurs_in(&piece.body.readable())).collect())
        };
        let searched: Vec<_> = unread.into_par_iter().map(search).collect();
        self.searched.extend(searched);
        let holds = |block: &Block| {
            matches!(block.id, BlockId::Piece(record, piece) if self.searched[&record].get(piece as usize) == Some(&true))
                || [Language::English, Language::Korean]
                    .iter()
                    .any(|&language| self.query.occurs_in(&wording::label(language, block)))
        };
        (0..blocks.len()).into_par_iter().filter(|&place| holds(&blocks[place])).collect()
    }
}
