//! The layout of the tables that the build script writes and the counter reads.

// Markers are control characters, which never survive cleaning.
pub const WORD_START: u8 = 1;
pub const WORD_END: u8 = 2;
pub const CAPITALISED: u8 = 3;
pub const ALL_CAPITALS: u8 = 4;

// A vocabulary is a double-array trie of little-endian `u32` cells. The child of a node by a byte
// is the cell at the node's base plus that byte, provided that the cell's low byte is that byte.
// No two nodes share a base, so a cell cannot pass for another node's child. Leaves have base 0.
pub const ROOT_BASE: usize = 1;
pub const ENDS_PIECE: u32 = 1 << 8;
pub const BASE_SHIFT: u32 = 9;

/// The character table has one byte for each character below U+10000: its class, plus this
/// flag if NFC may change it or join it to the character before.
pub const UNSTABLE: u8 = 0x80;

pub mod class {
    /// Han, Hangul syllables and emoji, which take no markers.
    pub const PLAIN: u8 = 0;
    pub const LETTER: u8 = 1;
    /// An ASCII digit.
    pub const DIGIT: u8 = 2;
    pub const SPACE: u8 = 3;
    /// ASCII punctuation, and the few other signs that form runs with it.
    pub const PUNCTUATION: u8 = 4;
    pub const SYMBOL: u8 = 5;
    /// Any other digit or number.
    pub const NUMERAL: u8 = 6;
    /// A variation selector.
    pub const SELECTOR: u8 = 7;
}
