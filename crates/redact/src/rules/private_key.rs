//! The body of a private key, also where a log has prefixed its lines or cut off one of its ends.

use std::ops::Range;

use super::{Anchored, Found};
use crate::Kind;
use crate::around::{Around, is_base64, is_digit};
use crate::fold::Folded;

const SHORTEST_LINE: usize = 40;
/// Room between two lines of a key for a log's prefix, or before the first for its headers.
const WIDEST_GAP: usize = 200;
const LONGEST_KEY: usize = 32 << 10;

pub(super) const RULES: &[Anchored] = &[
    ("private key--|private key block--|private key --|private-lines:", at_mark),
    (
        "IBADANBgkq|IBAAKC|IBAAKB|b3BlbnNzaC1rZXktdjE|MC4CAQAwBQYDK2V|MHcCAQEEI|MIGHAgEAMBMG",
        without_marks,
    ),
];

fn at_mark(text: &Folded<'_>, mark: Range<usize>) -> Found {
    if !text.before(mark.start, 20).contains("END ") {
        let first = next_line(text, mark.end)?;
        return Some((Kind::PrivateKey, first.start..end_of_body(text, first.end)));
    }
    let end = text.run_back(mark.start, 40, |byte| byte != b'-');
    let end = text.run_back(end, WIDEST_GAP, |byte| !is_base64(byte));
    let earlier = |&from: &usize| previous_line(text, from).filter(|_| end - from < LONGEST_KEY);
    // A line that another key's end mark has passed is not read again.
    let starts = std::iter::successors(earlier(&end), earlier);
    starts.last().map(|start| (Kind::PrivateKey, start..end))
}

fn without_marks(text: &Folded<'_>, sign: Range<usize>) -> Found {
    let start = text.run_back(sign.start, 7, is_base64);
    let first = next_line(text, start)
        .filter(|line| line.start == start && !is_base64(text.byte_before(start)))?;
    matches!(text.byte(start), b'M' | b'b')
        .then(|| (Kind::PrivateKey, start..end_of_body(text, first.end)))
}

fn is_line(run: &str) -> bool {
    let capitals = run.bytes().filter(u8::is_ascii_uppercase).count();
    run.len() >= SHORTEST_LINE
        && capitals * 6 >= run.len()
        && (run.bytes().any(is_digit) || capitals * 3 >= run.len())
}

fn next_line(text: &str, from: usize) -> Option<Range<usize>> {
    let mut start = from;
    while start < text.len().min(from + WIDEST_GAP)
        && !text.as_bytes()[start..].starts_with(b"--END")
    {
        if is_base64(text.byte(start)) {
            let end = text.run(start, LONGEST_KEY, is_base64);
            if is_line(&text[start..end]) {
                return Some(start..end);
            }
            start = end;
        } else {
            start += 1;
        }
    }
    None
}

/// Where it starts.
fn previous_line(text: &str, from: usize) -> Option<usize> {
    let mut end = from;
    while end > from.saturating_sub(WIDEST_GAP) && !text.as_bytes()[..end].ends_with(b"---") {
        if is_base64(text.byte_before(end)) {
            let start = text.run_back(end, LONGEST_KEY, is_base64);
            if is_line(&text[start..end]) {
                return Some(start);
            }
            end = start;
        } else {
            end -= 1;
        }
    }
    None
}

/// The last line is shorter than the others.
fn end_of_body(text: &str, first_end: usize) -> usize {
    let ends = std::iter::successors(Some(first_end), |&end| Some(next_line(text, end)?.end));
    let end = ends.last().unwrap_or(first_end);
    let rest = &text[end..text.floor_char_boundary(end + 2 * WIDEST_GAP)];
    let last_line = match rest.find("--END").or_else(|| rest.find("-- END")) {
        Some(mark) => {
            let lines =
                rest[..mark].rfind('\n').map_or(&rest[..mark], |mark_line| &rest[..mark_line]);
            lines.trim_end_matches(|c: char| !c.is_ascii() || !is_base64(c as u8))
        }
        None => {
            let start = rest.run(0, 2, |byte| matches!(byte, b'\r' | b'\n'));
            let line = rest.after(start, SHORTEST_LINE);
            if start > 0 && line.len() >= 12 && line.bytes().all(is_base64) {
                &rest[..start + line.len()]
            } else {
                ""
            }
        }
    };
    end + last_line.len()
}

/// The length of the whole lines before a key that may go on past the end of the text.
pub(crate) fn before_open_key(text: &str) -> usize {
    let recent = text.ceil_char_boundary(text.len().saturating_sub(LONGEST_KEY));
    let Some(mark) =
        memchr::memmem::rfind(&text.as_bytes()[recent..], b"PRIVATE KEY").map(|at| recent + at)
    else {
        return text.len();
    };
    let end = next_line(text, mark).map_or(mark, |first| end_of_body(text, first.end));
    let is_open = text.before(mark, 24).contains("BEGIN ")
        && text.len() - end < WIDEST_GAP
        && !text[end..].contains("END ");
    if is_open { text[..mark].rfind('\n').map_or(0, |line_end| line_end + 1) } else { text.len() }
}
