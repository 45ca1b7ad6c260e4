//! What decisions and progress notes have in common: headings, tables, and where a new entry goes.

use std::ops::Range;

use super::{Field, Line, Role, cell};
use crate::date::Date;
use crate::splice::{Splices, trimmed};

/// The first line of an entry, in parts.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub id: Option<Range<usize>>,
    pub date: Option<Date>,
    /// Empty, and at the end, where there are no other words.
    pub title: Range<usize>,
}

impl Head {
    /// `find_id` is given the words before the date, and then those after it.
    pub fn read(
        text: &str,
        words: Range<usize>,
        find_id: impl Fn(&str) -> Option<Range<usize>>,
    ) -> Self {
        let date = Date::find(text, words.clone());
        let mut pieces = without(text, vec![words.clone()], date.as_ref().map(|date| &date.range));
        let id = pieces.iter().find_map(|piece| {
            find_id(&text[piece.clone()]).map(|id| piece.start + id.start..piece.start + id.end)
        });
        pieces = without(text, pieces, id.as_ref());
        let title = pieces
            .into_iter()
            .filter(|piece| text[piece.clone()].contains(char::is_alphanumeric))
            .max_by_key(Range::len);
        Self { id, date, title: title.unwrap_or(words.end..words.end) }
    }

    /// The same line for another entry.
    pub fn rewrite(
        &self,
        text: &str,
        line: Range<usize>,
        id: &str,
        title: &str,
        now: &jiff::ZonedDateTime,
    ) -> String {
        let mut splices = Splices::default();
        self.id.iter().for_each(|range| splices.replace(range.clone(), id));
        self.date
            .iter()
            .for_each(|date| splices.replace(date.range.clone(), Date::write(Some(date), now)));
        if !self.title.is_empty() {
            splices.replace(self.title.clone(), title);
        }
        splices.apply_within(text, line)
    }
}

/// Cuts `part` out, with the brackets and separators beside it.
fn without(
    text: &str,
    pieces: Vec<Range<usize>>,
    part: Option<&Range<usize>>,
) -> Vec<Range<usize>> {
    let is_separator = |c: char| c.is_whitespace() || "-—–―:：·|,.*".contains(c);
    let cut = |piece: Range<usize>| match part
        .filter(|part| piece.start <= part.start && part.end <= piece.end)
    {
        None => vec![piece],
        Some(part) => {
            let before = text[piece.start..part.start]
                .trim_end_matches(|c| is_separator(c) && !".*".contains(c) || "([".contains(c));
            let after = text[part.end..piece.end]
                .trim_start_matches(|c| ")]*".contains(c))
                .trim_start_matches(|c| is_separator(c) && c != '*');
            vec![
                trimmed(text, piece.start..piece.start + before.len()),
                piece.end - after.len()..piece.end,
            ]
        }
    };
    pieces.into_iter().flat_map(cut).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub columns: Vec<Role>,
    /// The end of the line under the headings.
    pub header_end: usize,
}

impl Table {
    /// If the first two of these lines are a table's header.
    pub fn starting(lines: &[Line<'_>], text: &str) -> Option<Self> {
        let [header, rule, ..] = lines else { return None };
        let (cells, dashes) = (header.cells(), rule.cells());
        let is_dashes = |cell: &Range<usize>| {
            !cell.is_empty() && text[cell.clone()].chars().all(|c| "-:".contains(c))
        };
        let columns = cells.iter().map(|cell| Role::of(&text[cell.clone()]));
        (!cells.is_empty() && !dashes.is_empty() && dashes.iter().all(is_dashes))
            .then(|| Self { columns: columns.collect(), header_end: rule.end() })
    }

    pub fn fields(&self, row: &Line<'_>) -> Vec<Field> {
        self.columns
            .iter()
            .zip(row.cells())
            .map(|(&role, value)| Field::bare(role, value))
            .collect()
    }

    /// A value with no column of its own is added, labelled, to the cell of the first.
    pub fn row(&self, mut values: Vec<(Role, String)>, korean: bool) -> String {
        values.retain(|(_, value)| !value.trim().is_empty());
        let homeless: Vec<_> =
            values.extract_if(1.., |(role, _)| !self.columns.contains(role)).collect();
        for (role, value) in homeless {
            values[0].1 += &format!(" · {}: {value}", role.label(korean));
        }
        let mut take = |column: &Role| {
            values
                .extract_if(.., |(role, _)| role == column)
                .next()
                .map(|(_, value)| cell(&value))
                .unwrap_or_default()
        };
        format!("| {} |", self.columns.iter().map(&mut take).collect::<Vec<_>>().join(" | "))
    }
}

/// Puts `entry` at the newest end of the entries that are there, parted from them as they are from each other.
pub(crate) fn place(
    splices: &mut Splices,
    text: &str,
    spans: &[Range<usize>],
    is_newest_first: bool,
    entry: &str,
) {
    let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return };
    let mut gaps = spans.array_windows().filter_map(|[a, b]| text.get(a.end..b.start));
    let usual = if entry.starts_with(['#', '=']) || entry.contains('\n') { "\n\n" } else { "\n" };
    let gap = gaps.rfind(|gap| gap.chars().all(|c| c.is_whitespace() || c == '-')).unwrap_or(usual);
    if is_newest_first {
        splices.insert(first.start, format!("{entry}{gap}"));
    } else {
        splices.insert(last.end, format!("{gap}{entry}"));
    }
}
