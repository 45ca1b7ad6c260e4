//! Where a value ends, in quotes or without them.

use std::ops::Range;

use crate::around::{Around, REACH, is_alphanumeric, is_line_end, is_quote, is_url_safe};
use crate::fold::Folded;

pub(super) struct Value {
    /// Without its quotes.
    pub range: Range<usize>,
    pub is_quoted: bool,
}

impl Value {
    pub fn at(text: &Folded<'_>, start: usize) -> Option<Self> {
        Self::within(text, start, REACH)
    }

    pub fn within(text: &Folded<'_>, start: usize, most: usize) -> Option<Self> {
        let has_prefix = b"brufLN@".contains(&text.byte(start)) && is_quote(text.byte(start + 1));
        let open = start + usize::from(has_prefix);
        let open = if [b"\"\"\"", b"'''"]
            .iter()
            .any(|three| text.as_bytes()[open..].starts_with(*three))
        {
            open + 2
        } else {
            open
        };
        let is_quoted = is_quote(text.byte(open));
        let range =
            if is_quoted { quoted(text, open, most) } else { start..bare_end(text, start, most) };
        (!range.is_empty()).then_some(Self { range, is_quoted })
    }
}

/// A quote or a line's end closes it only if it is escaped no more than the opening quote was.
pub(super) fn quoted(text: &Folded<'_>, open: usize, most: usize) -> Range<usize> {
    let (quote, depth) = (text.byte(open), text.spelling(open).len());
    let limit = text.floor_char_boundary(open.saturating_add(most));
    let closes = |&at: &usize| {
        (text.byte(at) == quote || is_line_end(text.byte(at))) && text.spelling(at).len() <= depth
    };
    open + 1..(open + 1..limit).find(closes).unwrap_or(limit)
}

pub(super) fn bare_end(text: &Folded<'_>, start: usize, most: usize) -> usize {
    let is_own_escape = |at: usize| {
        text.is_percent_escaped(at) && !text.is_percent_escaped(start.saturating_sub(1))
    };
    let starts_pair = |at: usize| {
        let start = if text[at..].starts_with("amp;") { at + 4 } else { at };
        let name_end = text
            .run(start, 32, |byte| is_url_safe(byte) || byte == b' ' && text.byte(at - 1) == b';');
        name_end > start && text.byte(name_end) == b'='
    };
    let is_last = |at: usize| !text.byte(at + 1).is_ascii_graphic() || is_quote(text.byte(at + 1));
    let (mut depth, mut end) = (0_u32, start);
    while end < text.len() && end - start < most {
        let ends = match text.byte(end) {
            b'(' | b'[' | b'{' => {
                depth += 1;
                false
            }
            b')' | b']' | b'}' if depth > 0 => {
                depth -= 1;
                false
            }
            b')' | b']' | b'}' => !is_alphanumeric(text.byte(end + 1)),
            b'&' | b'#' => text.byte(end + 1) != b' ' && starts_pair(end + 1),
            b';' | b',' => is_last(end) || starts_pair(end + 1),
            b'.' | b'\\' => is_last(end),
            b'<' => text.byte(end + 1) == b'/',
            byte => !byte.is_ascii_graphic() || is_quote(byte),
        };
        if ends && !(text.byte(end).is_ascii() && is_own_escape(end)) {
            break;
        }
        end += 1;
    }
    end
}
