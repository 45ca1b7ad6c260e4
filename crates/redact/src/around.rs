//! Bounded looks to either side of a place in a text. The bounds keep every rule linear.

use std::ops::Range;

/// No rule reads further than this before it has decided.
pub(crate) const REACH: usize = 256;

pub(crate) trait Around {
    /// 0 past either end.
    fn byte(&self, at: usize) -> u8;
    fn byte_before(&self, at: usize) -> u8;
    /// Where the run of bytes that pass `test` ends. The test takes all of a character or none.
    fn run(&self, from: usize, most: usize, test: impl Fn(u8) -> bool) -> usize;
    fn run_back(&self, from: usize, most: usize, test: impl Fn(u8) -> bool) -> usize;
    /// Up to so many bytes of the same line.
    fn before(&self, at: usize, most: usize) -> &str;
    fn after(&self, at: usize, most: usize) -> &str;
    fn past_spaces(&self, at: usize) -> usize;
    /// By ASCII letters and digits alone, as Korean attaches words directly to a value.
    fn starts_word(&self, at: usize) -> bool;
    /// Whether the range is a word or a whole part of a name, as `Key` is in `apiKeyId`.
    fn is_whole_part(&self, range: &Range<usize>) -> bool;
    fn has_seam(&self, at: usize) -> bool;
    /// Whether it is one of the words of a list, in any letter case.
    fn is_among(&self, list: &str) -> bool;
    /// Whether it holds one of the words of a list, which is in lower case.
    fn mentions(&self, list: &str) -> bool;
}

impl Around for str {
    fn byte(&self, at: usize) -> u8 {
        self.as_bytes().get(at).copied().unwrap_or(0)
    }

    fn byte_before(&self, at: usize) -> u8 {
        self.byte(at.wrapping_sub(1))
    }

    fn run(&self, from: usize, most: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.as_bytes()[from..].iter().take(most);
        self.floor_char_boundary(from + rest.take_while(|&&byte| test(byte)).count())
    }

    fn run_back(&self, from: usize, most: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.as_bytes()[..from].iter().rev().take(most);
        self.ceil_char_boundary(from - rest.take_while(|&&byte| test(byte)).count())
    }

    fn before(&self, at: usize, most: usize) -> &str {
        &self[self.run_back(at, most, |byte| !is_line_end(byte))..at]
    }

    fn after(&self, at: usize, most: usize) -> &str {
        &self[at..self.run(at, most, |byte| !is_line_end(byte))]
    }

    fn past_spaces(&self, at: usize) -> usize {
        self.run(at, 80, |byte| matches!(byte, b' ' | b'\t'))
    }

    fn starts_word(&self, at: usize) -> bool {
        let follows_escape = matches!(self.as_bytes()[..at], [.., b'\\', b'n' | b'r' | b't']);
        !self.byte_before(at).is_ascii_alphanumeric() || follows_escape
    }

    fn is_whole_part(&self, range: &Range<usize>) -> bool {
        (self.starts_word(range.start) || self.has_seam(range.start)) && self.has_seam(range.end)
    }

    fn has_seam(&self, at: usize) -> bool {
        match (self.byte_before(at), self.byte(at)) {
            (b'a'..=b'z' | b'A'..=b'Z', b'a'..=b'z') | (b'0'..=b'9', b'0'..=b'9') => false,
            (b'A'..=b'Z', b'A'..=b'Z') => self.byte(at + 1).is_ascii_lowercase(),
            _ => true,
        }
    }

    fn is_among(&self, list: &str) -> bool {
        let (word, first) = (self.as_bytes(), self.byte(0));
        let is_at = |start: usize| {
            matches!(list.byte(start + word.len()), b' ' | 0)
                && matches!(list.byte_before(start), b' ' | 0)
                && list
                    .as_bytes()
                    .get(start..start + word.len())
                    .is_some_and(|own| own.eq_ignore_ascii_case(word))
        };
        memchr::memchr2_iter(
            first.to_ascii_lowercase(),
            first.to_ascii_uppercase(),
            list.as_bytes(),
        )
        .any(|start| is_at(start) && !self.contains(' '))
    }

    fn mentions(&self, list: &str) -> bool {
        let lower = self.to_ascii_lowercase();
        list.split(' ').any(|word| lower.contains(word))
    }
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(crate) fn is_alphanumeric(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
}

pub(crate) fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic()
}

pub(crate) fn is_digit(byte: u8) -> bool {
    byte.is_ascii_digit()
}

/// Of a key, or of a name in code or settings.
pub(crate) fn is_url_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

pub(crate) fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

pub(crate) fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

pub(crate) fn is_hangul(character: char) -> bool {
    matches!(character, '가'..='힣')
}

/// The first byte from `from` on that passes `test`, looked for in a way that compilers vectorise.
pub(crate) fn seek(text: &str, from: usize, test: impl Fn(u8) -> bool) -> Option<usize> {
    let rest = &text.as_bytes()[from..];
    let is_empty =
        |chunk: &&[u8; 16]| chunk.iter().fold(0, |any, &byte| any | u8::from(test(byte))) == 0;
    let skipped = 16 * rest.as_chunks().0.iter().take_while(is_empty).count();
    rest[skipped..].iter().position(|&byte| test(byte)).map(|at| from + skipped + at)
}
