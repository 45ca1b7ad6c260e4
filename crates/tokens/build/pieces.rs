//! Reads the lines of a vocabulary file, as described in `assets/vocabularies/README.md`.

use crate::format::{ALL_CAPITALS, CAPITALISED, WORD_END, WORD_START};

pub fn unescape(mut line: &str) -> Vec<u8> {
    let mut piece = Vec::with_capacity(line.len());
    while let Some((literal, escape)) = line.split_once('\\') {
        piece.extend_from_slice(literal.as_bytes());
        let (code, rest) = escape.split_at(if escape.starts_with('x') { 3 } else { 1 });
        piece.push(match code {
            "<" => WORD_START,
            ">" => WORD_END,
            "^" => CAPITALISED,
            "!" => ALL_CAPITALS,
            "s" => b' ',
            "t" => b'\t',
            "n" => b'\n',
            "\\" => b'\\',
            _ => u8::from_str_radix(&code[1..], 16)
                .unwrap_or_else(|_| panic!("unknown escape \\{code}")),
        });
        line = rest;
    }
    piece.extend_from_slice(line.as_bytes());
    piece
}
