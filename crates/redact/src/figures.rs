//! The figures that belong to a label of the glossary.

use std::ops::Range;

use crate::around::{Around, is_digit, is_letter};

/// The figure after a label, and those that it is compared with, as in `72.3% → 75.1%`.
pub(crate) fn after(text: &str, label_end: usize) -> impl Iterator<Item = Range<usize>> {
    let ends_line = text.byte(label_end) == b':' && text.after(label_end + 1, 8).trim().is_empty();
    let start = if ends_line {
        text.run(label_end + 1, 40, |byte| byte.is_ascii_whitespace())
    } else {
        label_end
    };
    let numbers = std::iter::successors(next(text, start, leads_on), move |last| {
        next(text, last.end, leads_on)
    });
    let first = numbers.take(6).find(|number| is_measured(text, number, label_end));
    std::iter::successors(first, move |last| next(text, last.end, compares)).take(16)
}

/// A cell of a table, if it starts with a figure.
pub(crate) fn in_cell(text: &str, cell: Range<usize>) -> Option<Range<usize>> {
    next(&text[..cell.end], cell.start, |gap| gap.len() <= 3)
}

fn next(text: &str, from: usize, is_link: fn(&str) -> bool) -> Option<Range<usize>> {
    let start = text.run(from, 48, |byte| !is_digit(byte) && byte != b'\n');
    let end = text.run(start, 40, |byte| is_digit(byte) || matches!(byte, b'.' | b','));
    let end = start + text[start..end].trim_end_matches(['.', ',']).len();
    (end > start && is_link(&text[from..start]))
        .then(|| start..end + usize::from(text.byte(end) == b'%'))
}

fn leads_on(gap: &str) -> bool {
    gap.split_whitespace().count() <= 4 && !gap.contains([',', ';', '?']) && !gap.contains(". ")
}

fn compares(gap: &str) -> bool {
    const LINKS: &str = "→ -> => ~ - / , | to vs vs. and from was target 에서 부터 대비 와 과 전주 전월 전년 전일 목표 기존 이전";
    gap.split([' ', '(', ')', ':']).all(|word| word.is_empty() || word.is_among(LINKS))
        && !gap.trim().is_empty()
}

/// Not a date, a count of attempts, or a part of a name such as `Q3`.
fn is_measured(text: &str, number: &Range<usize>, label_end: usize) -> bool {
    let (before, after) = (text.byte_before(number.start), &text[number.end..]);
    let is_year = number.len() == 4
        && text[number.clone()].starts_with("20")
        && text[number.clone()].bytes().all(is_digit)
        && after.starts_with([')', '-', '/']);
    let continues_date = b"-/".contains(&before)
        && text.byte(number.start.wrapping_sub(2)).is_ascii_alphanumeric()
        && !text[number.clone()].contains(['.', '%']);
    let is_counted = ["월", "일", "분기", "년", "주", "차", "회", "번", "호"]
        .iter()
        .any(|unit| after.starts_with(unit));
    !(is_year || continues_date || is_counted || number.start > label_end && is_letter(before))
}
