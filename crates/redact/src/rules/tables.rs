//! CSV, query results and Markdown tables, whose header labels every row.

use std::ops::Range;

use super::judge::{Link, judge};
use super::korean_names::Evidence;
use super::labels::{self, Field, Label};
use super::value::Value;
use super::{Found, addresses, names, numbers};
use crate::Kind;
use crate::around::{Around, is_line_end};

const LONGEST_HEADER: usize = 2_000;

#[derive(Default)]
pub(crate) struct Tables {
    /// Text up to here has been looked at for a table.
    read_until: usize,
    header: Range<usize>,
    pub open_header: Option<Range<usize>>,
}

impl Tables {
    /// Whether the label heads a column. The first that does has all the columns read.
    pub(super) fn read_labelled(
        &mut self,
        text: &str,
        label: &Label,
        found: &mut Vec<(Kind, Range<usize>)>,
    ) -> bool {
        self.read(
            text,
            &label.range,
            |title| heading(text, title),
            |label, cell| found.extend(in_cell(text, label, cell)),
        )
    }

    /// If the words are in a header, gives `take` each cell under a title that is `wanted`.
    pub fn read<T>(
        &mut self,
        text: &str,
        words: &Range<usize>,
        wanted: impl Fn(Range<usize>) -> Option<T>,
        mut take: impl FnMut(&T, Range<usize>),
    ) -> bool {
        let next = text.byte(text.run(words.end, 80, |byte| b" \"(%)".contains(&byte)));
        if words.start < self.read_until || !(b",;\t|".contains(&next) || is_line_end(next)) {
            return self.header.contains(&words.start);
        }
        let header = text.run_back(words.start, LONGEST_HEADER, |byte| byte != b'\n')
            ..text.run(words.end, LONGEST_HEADER, |byte| !is_line_end(byte));
        self.read_until = header.end;
        let line = &text[header.clone()];
        let Some(separator) = ['|', '\t', ',', ';'].into_iter().find(|&mark| line.contains(mark))
        else {
            return false;
        };
        let is_title = |cell: &Range<usize>| {
            cell.len() <= 40
                && text[cell.clone()].split(' ').count() <= 3
                && !text[cell.clone()].contains(['=', ':', '{', ';', '.'])
        };
        let titles = cells(text, header.clone(), separator);
        if !titles.iter().all(is_title) || line.trim_end().ends_with([',', ';']) {
            return false;
        }
        let columns: Vec<_> = titles.iter().map(|title| wanted(title.clone())).collect();
        let (mut rows, mut is_open) = (0, true);
        for line in text[header.end..].lines().filter(|line| line.contains(char::is_alphanumeric)) {
            let range = text.substr_range(line).map_or(0..0, Range::from);
            let row = cells(text, range.clone(), separator);
            if row.len() != titles.len() {
                is_open = false;
                break;
            }
            for (cell, column) in row.into_iter().zip(&columns) {
                column.iter().for_each(|column| take(column, cell.clone()));
            }
            (self.read_until, rows) = (range.end, rows + 1);
        }
        self.open_header = is_open.then(|| header.clone());
        self.header = if rows > 0 { header } else { 0..0 };
        rows > 0
    }
}

/// Without their padding and quotes.
fn cells(text: &str, line: Range<usize>, separator: char) -> Vec<Range<usize>> {
    let mut is_in_quotes = false;
    let cells = text[line].split(|character| {
        is_in_quotes ^= character == '"';
        character == separator && !is_in_quotes
    });
    cells
        .filter_map(|cell| text.substr_range(cell.trim_matches([' ', '"', '`'])))
        .map(Range::from)
        .collect()
}

fn heading(text: &str, title: Range<usize>) -> Option<Label> {
    let lower = text[title.clone()].to_ascii_lowercase();
    let mut words = labels::WORDS
        .iter()
        .flat_map(|&(words, field)| words.split('|').map(move |word| (word, field)));
    let label = words.find_map(|(word, field)| {
        let start = title.start + lower.rfind(word)?;
        labels::read(text, start..start + word.len(), field).filter(|label| !label.is_doubtful)
    });
    label.map(|label| Label { range: title, ..label })
}

fn in_cell(text: &str, label: &Label, cell: Range<usize>) -> Found {
    match label.field {
        Field::Person | Field::Name => {
            let is_of_people = || {
                [text.before(label.range.start, 200), text.after(label.range.end, 200)]
                    .iter()
                    .any(|titles| titles.mentions("phone mobile mail birth 전화 연락처 메일 생년"))
            };
            let is_full_name = text[cell.clone()].contains(' ');
            names::at(
                text,
                cell.start,
                if is_full_name && is_of_people() { Evidence::Certain } else { label.evidence() },
            )
        }
        Field::Address => addresses::in_field(text, cell),
        Field::Number => numbers::at(text, cell.start, Some(&text[label.range.clone()])),
        Field::Authorization | Field::Cookie => None,
        _ => {
            let value = Value { range: cell, is_quoted: false };
            let written = &text[value.range.clone()];
            let is_one_word =
                written.len() >= 6 && written.bytes().all(|byte| byte.is_ascii_alphanumeric());
            // A cell in quotes is no code, and one word under this title is a password.
            let plain = Value { range: value.range.clone(), is_quoted: true };
            let by_title = || {
                judge(text, label, &plain, Link::Assigned)
                    .filter(|_| is_one_word && label.field == Field::Password)
            };
            judge(text, label, &value, Link::Said)
                .or_else(by_title)
                .map(|kind| (kind, value.range.clone()))
        }
    }
}
