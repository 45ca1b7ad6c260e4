//! `[EMAIL_3]` stands for a value. Text that only looks like that gains a `~`, and loses it again.

use std::fmt;
use std::ops::Range;

use crate::around::{Around, is_digit};
use crate::{Finding, Kind};

const LONGEST_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placeholder {
    pub kind: Kind,
    pub number: u32,
}

impl fmt::Display for Placeholder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{}_{}]", self.kind.label(), self.number)
    }
}

/// Where a placeholder stood, in the restored text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub range: Range<usize>,
    pub placeholder: Placeholder,
    pub is_known: bool,
}

struct Written {
    /// From bracket to bracket.
    range: Range<usize>,
    placeholder: Placeholder,
    is_look_alike: bool,
}

/// Models that write Markdown may put a backslash before the underscores and the brackets.
fn written(text: &str) -> impl Iterator<Item = Written> {
    memchr::memchr_iter(b'[', text.as_bytes()).filter_map(|open| {
        let start = text.run(open + 1, usize::MAX, |byte| byte == b'~');
        let digits = text.run(start, 24, |byte| matches!(byte, b'A'..=b'Z' | b'_' | b'\\'));
        let label = text[start..digits].strip_suffix('_')?;
        let end = text.run(digits, 9, is_digit);
        let close = end + usize::from(text.byte(end) == b'\\');
        let number = text[digits..end].parse().ok().filter(|_| text.byte(digits) != b'0')?;
        let placeholder = Placeholder { kind: Kind::named(&label.replace('\\', ""))?, number };
        let is_look_alike = start > open + 1;
        (text.byte(close) == b']').then_some(Written {
            range: open..close + 1,
            placeholder,
            is_look_alike,
        })
    })
}

/// Appends `text` to `result`, with what `replace` appends in place of each finding.
pub fn mask<'a>(
    text: &str,
    findings: impl IntoIterator<Item = &'a Finding>,
    result: &mut String,
    mut replace: impl FnMut(&Finding, &mut String),
) {
    let mut copied = 0;
    for finding in findings {
        escape(&text[copied..finding.range.start], result);
        replace(finding, result);
        copied = finding.range.end;
    }
    escape(&text[copied..], result);
}

/// Appends text that has no finding in it.
pub fn escape(text: &str, result: &mut String) {
    let mut copied = 0;
    for Written { range, .. } in written(text) {
        result.extend([&text[copied..=range.start], "~"]);
        copied = range.start + 1;
    }
    result.push_str(&text[copied..]);
}

pub fn placeholders(text: &str) -> impl Iterator<Item = Placeholder> {
    written(text).filter(|found| !found.is_look_alike).map(|found| found.placeholder)
}

/// A placeholder without a value stays as it is.
pub fn restore<'a>(
    text: &str,
    value: impl Fn(Placeholder) -> Option<&'a str>,
) -> (String, Vec<Span>) {
    let (mut result, mut spans, mut copied) = (String::with_capacity(text.len()), Vec::new(), 0);
    for Written { range, placeholder, is_look_alike } in written(text) {
        if is_look_alike {
            result.push_str(&text[copied..=range.start]);
            copied = range.start + 2;
            continue;
        }
        let (before, value) = (&text[copied..range.start], value(placeholder));
        let is_escaped = value.is_some() && text[range.clone()].ends_with("\\]");
        result.push_str(before.strip_suffix('\\').filter(|_| is_escaped).unwrap_or(before));
        let start = result.len();
        result.push_str(value.unwrap_or(&text[range.clone()]));
        spans.push(Span { range: start..result.len(), placeholder, is_known: value.is_some() });
        copied = range.end;
    }
    (result + &text[copied..], spans)
}

/// How much of a text that goes on can be restored without cutting a placeholder in two.
pub fn settled_for_restoring(text: &str) -> usize {
    let is_inside = |byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'\\' | b'~');
    let start = text.run_back(text.len(), LONGEST_BYTES, is_inside);
    let open = if text.byte_before(start) == b'[' { start - 1 } else { text.len() };
    open - usize::from(text.byte_before(open) == b'\\')
}
