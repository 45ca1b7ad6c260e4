//! A new entry, in the style and order of those that are there.

use jiff::ZonedDateTime;

use super::{Entry, Progress};
use crate::date::Date;
use crate::markdown::{self, Role, Style, Table, block, inline, place};
use crate::splice::{Splices, append};
use crate::{Error, is_korean};

#[derive(Clone, Debug, Default)]
pub struct Note {
    /// Its first line is the entry's title, where entries have one.
    pub what: String,
    pub why: String,
    pub next: String,
}

impl Note {
    pub fn add_to(&self, text: &str, now: &ZonedDateTime) -> Result<String, Error> {
        if self.what.trim().is_empty() {
            return Err(Error::EmptyText);
        }
        let (log, mut splices) = (Progress::parse(text), Splices::default());
        let korean = is_korean(text) || log.entries.is_empty() && is_korean(&self.what);
        if let Some(model) = log.newest() {
            let spans: Vec<_> = log.entries.iter().map(|entry| entry.place.span.clone()).collect();
            place(
                &mut splices,
                text,
                &spans,
                log.is_newest_first,
                &self.write(text, &log, model, now, korean),
            );
        } else if let Some(table) = empty_table(text) {
            splices.insert(
                table.header_end,
                format!("\n{}", self.row(&table, Date::write(None, now), korean)),
            );
        } else {
            const MODEL: &str = "## 2000-01-01: Title\n\nText";
            let pattern = Progress::parse(MODEL);
            return Ok(append(
                text,
                &self.write(MODEL, &pattern, &pattern.entries[0], now, korean),
            ));
        }
        Ok(splices.apply(text))
    }

    fn row(&self, table: &Table, date: String, korean: bool) -> String {
        table.row(
            vec![
                (Role::Done, self.what.clone()),
                (Role::Date, date),
                (Role::Why, self.why.clone()),
                (Role::Next, self.next.clone()),
            ],
            korean,
        )
    }

    fn write(
        &self,
        text: &str,
        log: &Progress,
        model: &Entry,
        now: &ZonedDateTime,
        korean: bool,
    ) -> String {
        let (place, head) = (&model.place, &model.place.head);
        if let Some(table) = &place.table {
            return self.row(table, Date::write(head.date.as_ref(), now), korean);
        }
        let id = next_session(text, log, model);
        let reasons = [(Role::Why, self.why.trim()), (Role::Next, self.next.trim())]
            .into_iter()
            .filter(|(_, words)| !words.is_empty());
        let (title, more) = self.what.trim().split_once('\n').unwrap_or((self.what.trim(), ""));
        let is_one_line = !text[place.span.clone()].starts_with(['#', '='])
            && log.entries.iter().all(|entry| entry.text.is_empty());
        if is_one_line && !head.title.is_empty() && more.is_empty() {
            let bar = if text[place.span.clone()].contains(" | ") { '|' } else { '·' };
            let labelled: String = reasons
                .map(|(role, words)| format!(" {bar} {}: {}", role.label(korean), inline(words)))
                .collect();
            return head.rewrite(
                text,
                place.first_line.clone(),
                &id,
                &(inline(title) + &labelled),
                now,
            );
        }

        let others = log.entries.iter().flat_map(|entry| &entry.place.fields);
        let known =
            place.fields.iter().chain(others).filter(|field| {
                matches!(field.role, Role::Date | Role::Done | Role::Why | Role::Next)
            });
        let style = Style { text, korean, examples: known.collect() };
        let has = |role| style.examples.iter().any(|field| field.role == role);
        let what = if head.title.is_empty() { self.what.trim() } else { more.trim() };
        let mut body = Vec::new();
        if head.date.is_none() {
            body.push(style.field(Role::Date, &Date::write(place.date(text).as_ref(), now)));
        }
        match has(Role::Done) {
            _ if what.is_empty() => {}
            true => body.push(style.field(Role::Done, what)),
            false => body.push(bullets(what)),
        }
        body.extend(reasons.map(|(role, words)| style.field(role, words)));
        let mut body = body.join(style.gap());
        // Under an entry that is itself a list item, anything not indented would be another.
        if text[place.span.clone()].starts_with("- ") {
            body = body
                .lines()
                .map(|line| format!("  {}", line.strip_prefix("  ").unwrap_or(line)))
                .collect::<Vec<_>>()
                .join("\n");
        }
        let first_line = head.rewrite(text, place.first_line.clone(), &id, &inline(title), now);
        let gap = if text[place.first_line.end..].starts_with("\n\n") && !model.text.is_empty() {
            "\n\n"
        } else {
            "\n"
        };
        if body.is_empty() { first_line } else { format!("{first_line}{gap}{body}") }
    }
}

/// A line that is already a list item, or is indented under one, stays as it is.
fn bullets(words: &str) -> String {
    let item = |line: &str| {
        let is_item = line.starts_with([' ', '\t']) || line.starts_with("- ");
        // At the margin, a date would begin a new entry.
        let is_dated = Date::find(line, 0..line.len()).is_some_and(|date| date.range.start <= 4);
        format!("{}{}{line}", if is_dated { "  " } else { "" }, if is_item { "" } else { "- " })
    };
    block(words, 0).lines().map(item).collect::<Vec<_>>().join("\n")
}

fn next_session(text: &str, log: &Progress, model: &Entry) -> String {
    let Some(id) = model.place.head.id.clone().map(|id| &text[id]) else { return String::new() };
    let prefix = id.trim_end_matches(|c: char| c.is_ascii_digit());
    match (
        log.entries.iter().filter_map(|entry| entry.place.number(text)).max(),
        id.chars().next_back(),
    ) {
        (_, Some(letter @ 'A'..='Y')) => {
            format!("{}{}", &id[..id.len() - 1], (letter as u8 + 1) as char)
        }
        (Some(highest), _) if prefix.len() < id.len() => format!(
            "{prefix}{:0width$}",
            highest.saturating_add(1),
            width = id.len() - prefix.len()
        ),
        _ => id.parse::<u64>().map_or_else(
            |_| {
                format!(
                    "{prefix}{}",
                    id[prefix.len()..].parse::<u64>().unwrap_or(1).saturating_add(1)
                )
            },
            |_| id.to_owned(),
        ),
    }
}

fn empty_table(text: &str) -> Option<Table> {
    let lines = markdown::lines(text);
    let is_log =
        |table: &Table| table.columns.contains(&Role::Date) && table.columns.contains(&Role::Done);
    (0..lines.len()).find_map(|index| Table::starting(&lines[index..], text).filter(is_log))
}
