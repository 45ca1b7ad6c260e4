//! Packs pieces into the double-array trie that `format.rs` describes.

use crate::format::{BASE_SHIFT, ENDS_PIECE, ROOT_BASE};

/// Gaps further back than this are given up, which keeps the search short.
const SEARCH_BACK: usize = 256;

pub fn build(mut pieces: Vec<Vec<u8>>) -> Vec<u8> {
    pieces.sort_unstable();
    pieces.dedup();
    assert!(
        pieces.iter().all(|piece| !piece.is_empty() && !piece.contains(&0)),
        "a piece is empty or holds NUL"
    );

    let room = pieces.iter().map(Vec::len).sum::<usize>() + 1024;
    let mut trie =
        Trie { cells: vec![0; room], base_taken: vec![false; room], first_gap: 0, end: 0 };
    assert_eq!(trie.add_children(&pieces, 0), ROOT_BASE);
    trie.cells[..trie.end].iter().flat_map(|cell| cell.to_le_bytes()).collect()
}

struct Trie {
    cells: Vec<u32>,
    base_taken: Vec<bool>,
    first_gap: usize,
    end: usize,
}

impl Trie {
    /// `pieces` are sorted, share their first `depth` bytes and are longer. Returns their base.
    fn add_children(&mut self, pieces: &[Vec<u8>], depth: usize) -> usize {
        if pieces.is_empty() {
            return 0;
        }
        let branches: Vec<_> = pieces.chunk_by(|a, b| a[depth] == b[depth]).collect();
        let labels: Vec<usize> = branches.iter().map(|branch| branch[0][depth].into()).collect();
        let base = self.claim_base(&labels);
        for (branch, label) in branches.into_iter().zip(labels) {
            let ends_piece = branch[0].len() == depth + 1;
            let own_base = self.add_children(&branch[usize::from(ends_piece)..], depth + 1);
            let own_base = u32::try_from(own_base << BASE_SHIFT).expect("a base fits in its cell");
            self.cells[base + label] |= own_base | if ends_piece { ENDS_PIECE } else { 0 };
        }
        base
    }

    fn claim_base(&mut self, labels: &[usize]) -> usize {
        self.first_gap = self.first_gap.max(self.end.saturating_sub(SEARCH_BACK));
        while self.cells[self.first_gap] != 0 {
            self.first_gap += 1;
        }
        let mut base = self.first_gap.saturating_sub(labels[0]).max(ROOT_BASE);
        while self.base_taken[base] || labels.iter().any(|label| self.cells[base + label] != 0) {
            base += 1;
        }
        self.base_taken[base] = true;
        for &label in labels {
            self.cells[base + label] = label as u32;
            self.end = self.end.max(base + label + 1);
        }
        base
    }
}
