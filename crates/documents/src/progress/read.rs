use std::ops::Range;

use super::{Entry, Place, Progress};
use ctxpane_text::either_form;

use crate::date::{Date, is_newest_first};
use crate::markdown::{
    self, Field, Head, Line, Role, Table, fields, is_placeholder, plain, section, span,
    without_trailer,
};
use crate::{folded, pattern};

/// The second form of 세션 is its decomposed one.
const SESSION: &str = "(?i:session|세션|\u{1109}\u{1166}\u{1109}\u{1167}\u{11ab}|会话|セッション)";

fn session_number(words: &str) -> Option<Range<usize>> {
    let found = pattern!(SESSION, r"\s*#?\s*(?:[0-9]+|[A-Z](?:-[0-9]+)?(?-u:\b))").find(words)?;
    Some(found.range())
}

impl Progress {
    pub fn parse(text: &str) -> Self {
        let lines = markdown::lines(text);
        let mut entries = entries(text, &lines, false);
        if entries.is_empty() {
            entries = Some(self::entries(text, &lines, true))
                .filter(|tagged| tagged.len() > 1)
                .unwrap_or_default();
        }
        let dates: Vec<_> = entries.iter().map(|entry| entry.place.date(text)?.when).collect();
        let numbers: Vec<_> = entries.iter().map(|entry| entry.place.number(text)).collect();
        let preface = &text[..entries.first().map_or(text.len(), |first| first.place.span.start)];
        let mut progress = Self {
            is_newest_first: is_newest_first(&dates, &numbers, preface),
            entries,
            next: None,
        };
        let is_outside = |field: &&Field| progress.entry_at(field.label.start).is_none();
        let own_section = || {
            fields(&lines, text)
                .iter()
                .filter(|field| field.role == Role::Next)
                .filter(is_outside)
                .find_map(|field| words(text, field.value.clone()))
        };
        // A plain-text snapshot has headings with no marks at all.
        let bare_section = || {
            let heading = lines
                .iter()
                .position(|line| Role::of(line.text) == Role::Next && line.heading().is_none())?;
            words(
                text,
                span(
                    lines[heading + 1..]
                        .split(Line::is_blank)
                        .next()
                        .filter(|list| !list.is_empty())?,
                ),
            )
        };
        progress.next = progress
            .newest()
            .and_then(|entry| entry.next.clone())
            .or_else(own_section)
            .or_else(bare_section);
        progress
    }
}

impl Place {
    pub fn date(&self, text: &str) -> Option<Date> {
        self.head
            .date
            .clone()
            .or_else(|| Date::find(text, Field::find(&self.fields, Role::Date)?.value.clone()))
    }

    pub fn number(&self, text: &str) -> Option<u64> {
        text[self.head.id.clone()?]
            .rsplit(|c: char| !c.is_ascii_digit() && c != '-')
            .next()?
            .parse()
            .ok()
    }
}

/// Line by line, without marks.
fn words(text: &str, range: Range<usize>) -> Option<String> {
    let lines: Vec<String> = text[range]
        .lines()
        .map(|line| plain(line.trim_start_matches('#')))
        .filter(|line| !line.is_empty())
        .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The parts of a line that begins an entry. With `by_tag`, so does one such as `[coder] …`.
fn opening(text: &str, line: &Line<'_>, by_tag: bool) -> Option<Head> {
    let banner = || {
        pattern!(r"^={2,}\s*(.*?)\s*={2,}\s*$")
            .captures(line.text)?
            .get(1)
            .map(|words| line.start + words.start()..line.start + words.end())
    };
    if let Some(words) = line.heading().map(|(_, words)| words).or_else(banner) {
        let head = Head::read(text, words.clone(), session_number);
        let is_about_now = pattern!(
            r"updated|created|current (state|status)|as of|업데이트|갱신일|작성일|현재 상태"
        )
        .is_match(&folded(&text[words.clone()]));
        let leads = head.date.as_ref().is_some_and(|date| date.range.start <= words.start + 1);
        return (leads || (head.date.is_some() || head.id.is_some()) && !is_about_now)
            .then_some(head);
    }
    let words = line.bullet().unwrap_or(line.range());
    let first = text[words.clone()].trim_start_matches(['[', '(', '*', '"', ',', ';']);
    if !line.is_prose() || line.indent() > 0 || !line.cells().is_empty() {
        return None;
    } else if by_tag {
        let tag = pattern!(r"^\[[^\]\s][^\]]+\] ").find(line.text)?;
        return Some(Head { id: None, date: None, title: line.start + tag.end()..line.end() });
    }
    let head = Head::read(text, words.clone(), session_number);
    let starts = [
        head.date.as_ref().map(|date| date.range.start),
        head.id.as_ref().filter(|_| line.bullet().is_none()).map(|id| id.start),
    ];
    starts.contains(&Some(words.end - first.len())).then_some(head)
}

fn entries(text: &str, lines: &[Line<'_>], by_tag: bool) -> Vec<Entry> {
    let openings: Vec<Option<Head>> =
        lines.iter().map(|line| opening(text, line, by_tag)).collect();
    let is_title = |index: usize| {
        lines[index].heading().is_some_and(|(level, _)| level == 1)
            && lines
                .iter()
                .filter(|line| line.heading().is_some_and(|(level, _)| level == 1))
                .nth(1)
                .is_none()
    };
    let (mut entries, mut table, mut index) = (Vec::new(), None::<Table>, 0);
    while index < lines.len() {
        let (line, rest) = (&lines[index], &lines[index..]);
        table = Table::starting(rest, text).or(table);
        let mut own = &rest[..1];
        if let Some(place) = row(text, table.as_ref(), line) {
            entries.push(entry(text, line.number, place));
        } else if let Some(head) = openings[index].clone().filter(|_| !is_title(index)) {
            let ends = |&later: &usize| {
                let next = &rest[later];
                openings[index + later].is_some()
                    || next.heading().is_some()
                    || next.text.starts_with("==")
                    || next.is_rule() && later > 1
            };
            own = match line.heading() {
                Some(_) => section(rest),
                None => without_trailer(&rest[..(1..rest.len()).find(ends).unwrap_or(rest.len())]),
            };
            // What follows a rule at the end of the file is a footer.
            if line.heading().is_some()
                && own.len() + 1 >= rest.len()
                && let Some(footer) = own.iter().rposition(Line::is_rule)
            {
                own = without_trailer(&own[..footer]);
            }
            let fields = fields(&own[1..], text);
            let is_unfilled = head.date.is_none()
                && (is_placeholder(line.text)
                    || fields.len() > 1 && fields.iter().all(|field| field.value.is_empty()));
            if !is_unfilled {
                entries.push(entry(
                    text,
                    line.number,
                    Place { table: None, span: span(own), first_line: line.range(), head, fields },
                ));
            }
        }
        index += own.len();
    }
    entries
}

fn row(text: &str, table: Option<&Table>, line: &Line<'_>) -> Option<Place> {
    let cells = line.cells();
    // Further right, a date is usually a deadline or a status board's "last changed".
    let dated_column =
        table.and_then(|table| table.columns.iter().position(|&role| role == Role::Date));
    let (dated, date) = cells
        .iter()
        .enumerate()
        .filter(|&(column, _)| column < 2 || table.is_none() || Some(column) == dated_column)
        .find_map(|(column, cell)| {
            Some((
                column,
                Date::find(text, cell.clone()).filter(|date| date.range.start <= cell.start + 2)?,
            ))
        })?;
    let mut table = table
        .cloned()
        .unwrap_or_else(|| Table { columns: vec![Role::Other; cells.len()], header_end: 0 });
    *table.columns.get_mut(dated)? = Role::Date;
    let named = table
        .columns
        .iter()
        .position(|role| matches!(role, Role::Done | Role::Decision | Role::Title));
    let widest = || {
        (0..cells.len().min(table.columns.len()))
            .filter(|&column| column != dated)
            .max_by_key(|&column| cells[column].len())
    };
    let column = named.or_else(widest)?;
    table.columns[column] = Role::Done;
    let head = Head { id: None, date: Some(date), title: cells.get(column)?.clone() };
    Some(Place {
        fields: table.fields(line),
        table: Some(table),
        span: line.range(),
        first_line: line.range(),
        head,
    })
}

fn entry(text: &str, line: usize, mut place: Place) -> Entry {
    // An entry of one line labels its parts as it goes.
    let mut rest = place.head.title.clone();
    for found in pattern!(r" [|·] (?i:(why|next|", &either_form("이유|다음"), ")): ")
        .captures_iter(&text[rest.clone()])
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        let label = found.get_match();
        place.fields.push(Field::bare(Role::of(&found[1]), rest.start + label.end()..rest.end));
        rest.end = rest.start + label.start();
    }
    let field = |role| words(text, Field::find(&place.fields, role)?.value.clone());
    let body = words(text, place.first_line.end..place.span.end).unwrap_or_default();
    let first_words = field(Role::Done).unwrap_or(body.clone());
    let summary = first_words.lines().next().map(|line| line.trim_start_matches("- ").to_owned());
    let title = words(text, rest).or(summary).or_else(|| words(text, place.head.id.clone()?));
    Entry {
        date: place.date(text).map(|date| date.day(text)),
        title: title.unwrap_or_default(),
        text: body,
        why: field(Role::Why),
        next: field(Role::Next),
        line,
        place,
    }
}
