//! Claude's vocabularies, as reconstructed by ctok. Text is cleaned, marked and tiled with pieces.

mod characters;
mod clean;
mod format;
mod mark;
mod tile;

use crate::chunks;

pub struct Vocabulary {
    trie: &'static [u8],
    folds_quotes: bool,
    marks_all_capitals: bool,
}

pub static CLAUDE_3: Vocabulary = Vocabulary {
    trie: include_bytes!(concat!(env!("OUT_DIR"), "/claude-3.bin")),
    folds_quotes: true,
    marks_all_capitals: true,
};

pub static CLAUDE_4_7: Vocabulary = Vocabulary {
    trie: include_bytes!(concat!(env!("OUT_DIR"), "/claude-4.7.bin")),
    folds_quotes: false,
    marks_all_capitals: false,
};

impl Vocabulary {
    pub fn count(&self, text: &str) -> u64 {
        chunks::sum(text, can_cut, |chunk| self.count_chunk(chunk))
    }

    fn count_chunk(&self, text: &str) -> u64 {
        let mut tiler = tile::Tiler::new(self.trie);
        let mut total = 0;
        mark::for_each_run(
            &clean::clean(text, self.folds_quotes),
            self.marks_all_capitals,
            |run| {
                total += u64::from(tiler.fewest_pieces(run));
            },
        );
        total
    }
}

/// Places that no piece spans and no marker depends on.
pub fn can_cut(before: char, after: char) -> bool {
    match before {
        '\n' => after.is_ascii_graphic() || matches!(after, '가'..='힣'),
        'a'..='z' | 'A'..='Z' => {
            after == '\n' || after.is_ascii_graphic() && !after.is_ascii_alphabetic()
        }
        '0'..='9' => {
            after == ' ' || after == '\n' || after.is_ascii_graphic() && !after.is_ascii_digit()
        }
        '一'..='龥' | '가'..='힣' => {
            after == ' ' || after == '\n' || matches!(after, '。' | '가'..='힣')
        }
        _ => false,
    }
}
