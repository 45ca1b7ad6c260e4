//! Loose Markdown, line by line. Notes are often not valid enough for a parser's tree to help.

mod escape;
mod fields;
mod log;

use std::ops::Range;

pub(crate) use escape::{block, cell, inline, plain};
pub(crate) use fields::{Field, Role, Style, fields};
pub(crate) use log::{Head, Table, place};

use crate::pattern;
use crate::splice::trimmed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Prose,
    Code,
    Comment,
    FrontMatter,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// Counting from 1.
    pub number: usize,
    pub start: usize,
    pub text: &'a str,
    pub zone: Zone,
}

pub(crate) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut start = 0;
    let line = |(raw, number): (&'_ str, usize)| {
        let range = start..start + raw.trim_end_matches('\n').len();
        start += raw.len();
        Line { number, start: range.start, text: &text[range], zone: Zone::Prose }
    };
    let mut lines: Vec<Line<'_>> = text.split_inclusive('\n').zip(1..).map(line).collect();
    let (mut next, mut unclosed) = (0, Vec::new());
    while next < lines.len() {
        let (zone, count) = zone_from(&lines[next..], &mut unclosed);
        lines[next..next + count].iter_mut().for_each(|line| line.zone = zone);
        next += count;
    }
    lines
}

/// The zone that the first of these lines opens, and how many lines it covers.
///
/// `unclosed` remembers the openers whose end was not found, as it would not be further on either.
fn zone_from<'a>(lines: &[Line<'a>], unclosed: &mut Vec<&'a str>) -> (Zone, usize) {
    let (first, opening) = (lines[0], lines[0].text.trim());
    let mut until = |opener: &'a str, from: usize, closes: &dyn Fn(&str) -> bool| {
        if unclosed.iter().any(|known| opener.starts_with(known)) {
            return None;
        }
        let last = lines[from..].iter().position(|line| closes(line.text.trim()));
        unclosed.extend(last.is_none().then_some(opener));
        last.map(|last| from + last + 1)
    };
    let mark = opening.chars().next().unwrap_or(' ');
    let fence = &opening[..opening.len() - opening.trim_start_matches(mark).len()];
    if first.number == 1
        && opening == "---"
        && lines.get(1).is_some_and(|line| pattern!(r"^[\w-]+:").is_match(line.text))
    {
        until("---", 1, &|line| line == "---")
            .map_or((Zone::Prose, 1), |count| (Zone::FrontMatter, count))
    } else if opening.starts_with("<!--") {
        until("<!--", 0, &|line| line.contains("-->"))
            .map_or((Zone::Prose, 1), |count| (Zone::Comment, count))
    } else if matches!(mark, '`' | '~')
        && fence.len() >= 3
        && !opening[fence.len()..].contains(mark)
    {
        // A chat answer that was pasted whole is wrapped in a fence, and an unclosed one hides nothing.
        let count = until(fence, 1, &|line| {
            line.starts_with(fence) && line.trim_start_matches(mark).is_empty()
        });
        let wraps_all =
            |count: &usize| first.number == 1 && lines[*count..].iter().all(Line::is_blank);
        (Zone::Code, count.filter(|count| !wraps_all(count)).unwrap_or(1))
    } else {
        (Zone::Prose, 1)
    }
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_prose(&self) -> bool {
        self.zone == Zone::Prose
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn is_rule(&self) -> bool {
        let marks = self.text.trim();
        self.is_prose()
            && marks.len() >= 3
            && ['-', '*', '_', '='].iter().any(|&mark| marks.chars().all(|c| c == mark))
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// A range within this line, as one within the whole text and without white space at its ends.
    fn part(&self, range: Range<usize>) -> Range<usize> {
        let range = trimmed(self.text, range);
        self.start + range.start..self.start + range.end
    }

    /// Its level, and where its words are.
    pub fn heading(&self) -> Option<(usize, Range<usize>)> {
        let words = self.text.trim_start().trim_start_matches('#');
        let level = self.text.len() - self.indent() - words.len();
        let is_heading = self.is_prose()
            && self.indent() < 4
            && (1..=6).contains(&level)
            && words.starts_with(char::is_whitespace);
        is_heading.then(|| (level, self.part(self.text.len() - words.len()..self.text.len())))
    }

    /// Where the words of a list item are.
    pub fn bullet(&self) -> Option<Range<usize>> {
        let rest = self.text.trim_start();
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let words = if after_number.len() < rest.len() {
            after_number.strip_prefix(['.', ')'])
        } else {
            rest.strip_prefix(['-', '*', '+', '•'])
        }?;
        (self.is_prose() && words.starts_with(char::is_whitespace))
            .then(|| self.part(self.text.len() - words.len()..self.text.len()))
    }

    /// Empty unless it is a row of a table.
    pub fn cells(&self) -> Vec<Range<usize>> {
        if !self.is_prose() || !self.text.trim_start().starts_with('|') {
            return Vec::new();
        }
        let mut bars: Vec<usize> = self
            .text
            .match_indices('|')
            .map(|(at, _)| at)
            .filter(|&at| !self.text[..at].ends_with('\\'))
            .collect();
        bars.extend(
            bars.last()
                .is_some_and(|&last| !self.text[last + 1..].trim().is_empty())
                .then_some(self.text.len()),
        );
        bars.array_windows().map(|&[open, close]| self.part(open + 1..close)).collect()
    }
}

/// Without the blank lines, rules and comments that lead up to whatever comes next.
pub(crate) fn without_trailer<'a, 'b>(lines: &'b [Line<'a>]) -> &'b [Line<'a>] {
    let last = lines
        .iter()
        .rposition(|line| !line.is_blank() && !line.is_rule() && line.zone != Zone::Comment);
    &lines[..last.map_or(lines.len().min(1), |last| last + 1)]
}

/// The heading that `lines` starts with, and all that is under it.
pub(crate) fn section<'a, 'b>(lines: &'b [Line<'a>]) -> &'b [Line<'a>] {
    let level = lines[0].heading().map_or(usize::MAX, |(level, _)| level);
    let next =
        lines[1..].iter().position(|line| line.heading().is_some_and(|(own, _)| own <= level));
    without_trailer(&lines[..next.map_or(lines.len(), |next| next + 1)])
}

/// The list item that `lines` starts with, and the lines indented under it.
pub(crate) fn item<'a, 'b>(lines: &'b [Line<'a>]) -> &'b [Line<'a>] {
    let next =
        lines[1..].iter().position(|line| !line.is_blank() && line.indent() <= lines[0].indent());
    without_trailer(&lines[..next.map_or(lines.len(), |next| next + 1)])
}

pub(crate) fn span(lines: &[Line<'_>]) -> Range<usize> {
    lines[0].start..lines[lines.len() - 1].end()
}

/// Whether it is a pattern to fill in rather than an entry.
pub(crate) fn is_placeholder(title: &str) -> bool {
    pattern!(r"(?i)YYYY|-(NN+|XX+)\b|^\{[^}]*\}$|^<[^>]*>$").is_match(title)
}
