//! Looks characters up in the table that the build script wrote.

use super::format::{UNSTABLE, class};

static TABLE: &[u8; 0x10000] = include_bytes!(concat!(env!("OUT_DIR"), "/characters.bin"));

pub fn class_of(c: char) -> u8 {
    TABLE.get(c as usize).map_or(class::PLAIN, |entry| entry & !UNSTABLE)
}

/// Whether NFC surely leaves the character as it is, and apart from the one before.
pub fn is_stable(c: char) -> bool {
    TABLE.get(c as usize).is_some_and(|entry| entry & UNSTABLE == 0)
}
