//! Finds the fewest pieces that cover a marked run.

use super::format::{BASE_SHIFT, ENDS_PIECE, ROOT_BASE};

pub struct Tiler {
    cells: &'static [[u8; 4]],
    /// The fewest pieces found so far for each prefix of the run, by its length.
    fewest: Vec<u32>,
}

impl Tiler {
    pub fn new(trie: &'static [u8]) -> Self {
        Self { cells: trie.as_chunks().0, fewest: Vec::new() }
    }

    /// A byte that no piece covers is a piece by itself.
    pub fn fewest_pieces(&mut self, run: &[u8]) -> u32 {
        if run.len() <= 1 {
            return run.len() as u32;
        }
        let fewest = &mut self.fewest;
        fewest.clear();
        fewest.extend(0..=run.len() as u32);
        for start in 0..run.len() {
            let with_one_more = fewest[start] + 1;
            if with_one_more >= fewest[run.len()] {
                continue;
            }
            fewest[start + 1] = fewest[start + 1].min(with_one_more);
            let mut base = ROOT_BASE;
            for (&byte, best) in run[start..].iter().zip(&mut fewest[start + 1..]) {
                let cell = self
                    .cells
                    .get(base + usize::from(byte))
                    .map_or(0, |&cell| u32::from_le_bytes(cell));
                if cell as u8 != byte {
                    break;
                }
                *best = (*best).min(if cell & ENDS_PIECE == 0 { u32::MAX } else { with_one_more });
                base = (cell >> BASE_SHIFT) as usize;
            }
        }
        fewest[run.len()]
    }
}
