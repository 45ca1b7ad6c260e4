//! Changes in the file's own style, which is copied from its newest entry.

use std::ops::Range;

use jiff::ZonedDateTime;

use super::{Decision, Decisions, Form, Place, Status};
use crate::date::Date;
use crate::markdown::{self, Role, Style, Zone, block, cell, inline, place};
use crate::splice::{Splices, append};
use crate::{Error, Selector, is_korean, pattern};

const ENGLISH_MODEL: &str = "## D-000: Title\n\n- **Date**: 2000-01-01\n- **Status**: Accepted\n- **Decision**: x\n- **Why**: x\n";
const KOREAN_MODEL: &str =
    "## D-000: 제목\n\n- **날짜**: 2000-01-01\n- **상태**: 채택\n- **결정**: x\n- **이유**: x\n";

/// A part that is `None` is left as it is, or left out.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub title: Option<String>,
    pub what: Option<String>,
    pub why: Option<String>,
    pub status: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Add(Text),
    Change(Selector, Text),
    /// Adds an entry in place of an old one.
    Supersede(Selector, Text),
    /// Marks the first as replaced by the second, which is there already.
    Link(Selector, Selector),
}

impl Edit {
    pub fn apply(&self, text: &str, now: &ZonedDateTime) -> Result<String, Error> {
        let log = Decisions::parse(text);
        let mut splices = Splices::default();
        match self {
            Self::Add(new) => return Ok(log.add(text, new, now)?.0),
            Self::Change(entry, new) => {
                log.change(text, &log.entries[entry.find(&log.entries)?], new, &mut splices)?
            }
            Self::Link(old, new) => {
                log.link(text, old.find(&log.entries)?, new.find(&log.entries)?, &mut splices)?
            }
            Self::Supersede(old, new) => {
                let old = old.find(&log.entries)?;
                let (added, new) = log.add(text, new, now)?;
                let log = Decisions::parse(&added);
                log.link(&added, old + usize::from(new <= old), new, &mut splices)?;
                return Ok(splices.apply(&added));
            }
        }
        Ok(splices.apply(text))
    }
}

/// The last number in an id, and where it is.
pub(super) fn number_in(id: &str) -> Option<(Range<usize>, u64)> {
    let digits = pattern!("[0-9]+").find_iter(id).last()?;
    Some((digits.range(), digits.as_str().parse().ok()?))
}

fn filled(words: &Option<String>) -> Option<&str> {
    words.as_deref().map(str::trim).filter(|words| !words.is_empty())
}

impl Decision {
    /// Its parts as they are written, for a form to start from.
    pub fn source(&self, text: &str) -> Text {
        let place = &self.place;
        let lines = |range: Range<usize>| {
            text[range].trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
        };
        let what = place.what().filter(|what| *what != place.head.title);
        Text {
            title: Some(lines(place.head.title.clone())),
            what: what.map(lines),
            why: place.field(Role::Why).map(lines),
            status: place.field(Role::Status).map(lines),
        }
    }

    /// How other entries refer to it.
    fn reference(&self) -> String {
        self.id
            .clone()
            .unwrap_or_else(|| format!("“{}”", inline(&self.title).replace(['“', '”'], "\"")))
    }
}

impl Place {
    fn what(&self) -> Option<Range<usize>> {
        self.field(Role::Decision).or(self.prose.clone())
    }

    fn has_room_for_fields(&self) -> bool {
        matches!(self.form, Form::Heading | Form::Record)
    }

    /// Where a note in brackets goes in a row or a bullet.
    fn note_at(&self) -> usize {
        self.what().unwrap_or(self.head.title.clone()).end
    }

    fn escape(&self, words: &str) -> String {
        if matches!(self.form, Form::Row(_)) { cell(words) } else { inline(words) }
    }
}

impl Decisions {
    fn newest_first(&self) -> Vec<&Decision> {
        let mut entries = Vec::from_iter(&self.entries);
        if !self.is_newest_first {
            entries.reverse();
        }
        entries
    }

    fn style<'a>(&'a self, text: &'a str, korean: bool) -> Style<'a> {
        Style {
            text,
            korean,
            examples: self
                .newest_first()
                .into_iter()
                .flat_map(|entry| &entry.place.fields)
                .collect(),
        }
    }

    fn next_id(&self, model: Option<&str>) -> String {
        let Some((id, (digits, _))) = model.and_then(|id| Some((id, number_in(id)?))) else {
            return "1".to_owned();
        };
        let prefix = &id[..digits.start];
        let taken = self.entries.iter().filter_map(|entry| {
            entry.id.as_deref().filter(|id| id.starts_with(prefix)).and_then(number_in)
        });
        format!(
            "{prefix}{:0width$}",
            taken.map(|(_, number)| number).max().unwrap_or(0).saturating_add(1),
            width = digits.len()
        )
    }

    /// The new text, and the new entry's index in it.
    fn add(&self, text: &str, new: &Text, now: &ZonedDateTime) -> Result<(String, usize), Error> {
        let what = filled(&new.what).or(filled(&new.title)).ok_or(Error::EmptyText)?;
        let korean =
            is_korean(if self.entries.is_empty() { what } else { text }) || is_korean(text);
        let mut splices = Splices::default();
        let Some(&model) = self.newest_first().first() else {
            if let Some(table) = &self.empty_table {
                splices.insert(
                    table.header_end,
                    format!("\n{}", self.row(text, table, new, what, now, korean)),
                );
                return Ok((splices.apply(text), 0));
            }
            let template = template(text, korean);
            let pattern = Self::parse(&template);
            return Ok((
                append(
                    text,
                    &pattern.write(&template, &pattern.entries[0], new, what, now, korean),
                ),
                0,
            ));
        };
        let mut entry = self.write(text, model, new, what, now, korean);
        let mut spans: Vec<_> = self.entries.iter().map(|entry| entry.place.span.clone()).collect();
        if let Some((line, head)) = &model.place.day
            && head
                .date
                .as_ref()
                .and_then(|date| date.when)
                .is_none_or(|when| when.date() != now.date())
        {
            let bare = markdown::Head { title: 0..0, ..head.clone() };
            let line = if head.title.is_empty() {
                line.clone()
            } else {
                line.start..head.date.as_ref().map_or(line.end, |date| date.range.end)
            };
            spans[0].start = if self.is_newest_first { line.start } else { spans[0].start };
            entry = format!("{}\n\n{entry}", bare.rewrite(text, line, "", "", now));
        }
        place(&mut splices, text, &spans, self.is_newest_first, &entry);
        Ok((splices.apply(text), if self.is_newest_first { 0 } else { self.entries.len() }))
    }

    /// The file's word for a decision in force.
    fn accepted(&self, text: &str, korean: bool) -> String {
        let in_use = self
            .active()
            .filter_map(|entry| entry.place.field(Role::Status))
            .map(|value| &text[value]);
        let word = in_use
            .filter_map(|value| {
                pattern!(
                    r"(?i)^(accepted|approved|active|adopted|decided|채택|승인|유효|확정)(됨|\.$)?"
                )
                .find(value)
            })
            .next_back();
        word.map_or(if korean { "채택" } else { "Accepted" }, |word| word.as_str()).to_owned()
    }

    /// What each role says in a new entry.
    fn values(
        &self,
        text: &str,
        new: &Text,
        what: &str,
        now: &ZonedDateTime,
        korean: bool,
    ) -> Vec<(Role, String)> {
        let model = self.newest_first().first().copied();
        let dated = self.newest_first().into_iter().find_map(|entry| entry.place.date(text));
        vec![
            (Role::Decision, what.to_owned()),
            (Role::Why, filled(&new.why).unwrap_or_default().to_owned()),
            (Role::Date, Date::write(dated.as_ref(), now)),
            (
                Role::Status,
                filled(&new.status).map_or_else(|| self.accepted(text, korean), str::to_owned),
            ),
            (Role::Id, self.next_id(model.and_then(|model| model.id.as_deref()))),
            (Role::Title, filled(&new.title).unwrap_or(what).to_owned()),
        ]
    }

    /// Without those that an entry can do without, unless the file has a place for them.
    fn needed(
        mut values: Vec<(Role, String)>,
        new: &Text,
        has_place: impl Fn(Role) -> bool,
    ) -> Vec<(Role, String)> {
        let is_essential = |role| {
            matches!(role, Role::Decision | Role::Why | Role::Date)
                || role == Role::Status && filled(&new.status).is_some()
        };
        values
            .retain(|(role, value)| !value.is_empty() && (has_place(*role) || is_essential(*role)));
        values
    }

    fn row(
        &self,
        text: &str,
        table: &markdown::Table,
        new: &Text,
        what: &str,
        now: &ZonedDateTime,
        korean: bool,
    ) -> String {
        let what = titled(new, what, table.columns.contains(&Role::Title));
        table.row(
            Self::needed(self.values(text, new, &what, now, korean), new, |role| {
                table.columns.contains(&role)
            }),
            korean,
        )
    }

    fn write(
        &self,
        text: &str,
        model: &Decision,
        new: &Text,
        what: &str,
        now: &ZonedDateTime,
        korean: bool,
    ) -> String {
        let (place, style) = (&model.place, self.style(text, korean));
        let (id, title) =
            (self.next_id(model.id.as_deref()), inline(filled(&new.title).unwrap_or(what)));
        let position = |role| place.fields.iter().position(|field| field.role == role);
        let fields = |what: &str, skipped: &[Role]| {
            let mut values = Self::needed(self.values(text, new, what, now, korean), new, |role| {
                position(role).is_some()
            });
            values.retain(|(role, _)| !skipped.contains(role));
            values.sort_by_key(|(role, _)| {
                position(*role).or((*role == Role::Decision).then_some(0)).unwrap_or(usize::MAX)
            });
            let mut written =
                Vec::from_iter(values.iter().map(|(role, value)| style.field(*role, value)));
            // Whatever followed a subheading would read as part of it.
            written.sort_by_key(|field| field.starts_with('#'));
            written
        };
        match &place.form {
            Form::Row(table) => self.row(text, table, new, what, now, korean),
            Form::Record => {
                fields(&titled(new, what, position(Role::Title).is_some()), &[]).join("\n")
            }
            Form::Bullet => {
                let is_bold = place.prose.is_some() && filled(&new.title).is_some();
                let words = if is_bold {
                    format!("**{title}**: {}", inline(what))
                } else {
                    inline(&titled(new, what, false))
                };
                let why = filled(&new.why)
                    .map(|why| format!(" {}: {}", Role::Why.label(korean), inline(why)))
                    .unwrap_or_default();
                let opening = place.first_line.start
                    ..place.head.title.start - if place.prose.is_some() { 2 } else { 0 };
                let date = place.head.date.clone().filter(|date| date.range.end <= opening.end);
                let closing = if date.is_some() {
                    String::new()
                } else {
                    format!(" ({})", Date::write(place.head.date.as_ref(), now))
                };
                let head = markdown::Head {
                    id: place.head.id.clone().filter(|id| id.end <= opening.end),
                    date,
                    title: 0..0,
                };
                format!(
                    "{}{words}{why}{closing}",
                    head.rewrite(text, opening, &id, "", now).replace("~~", "")
                )
            }
            Form::Heading => {
                let is_dated = (place.head.date.is_some() || place.day.is_some())
                    && position(Role::Date).is_none();
                let is_prose = !style.examples.iter().any(|field| field.role == Role::Decision);
                let says_more = inline(what) != title || place.head.title.is_empty();
                let skipped = [
                    is_dated.then_some(Role::Date),
                    is_prose.then_some(Role::Decision),
                    Some(Role::Id),
                    Some(Role::Title),
                ];
                let mut body = fields(what, &Vec::from_iter(skipped.into_iter().flatten()));
                if is_prose && says_more {
                    body.insert(0, block(what, 0));
                }
                let heading = place
                    .head
                    .rewrite(text, place.first_line.clone(), &id, &title, now)
                    .replace("~~", "");
                let gap =
                    if text[place.first_line.end..].starts_with("\n\n") { "\n\n" } else { "\n" };
                if body.is_empty() {
                    heading
                } else {
                    format!("{heading}{gap}{}", body.join(style.gap()))
                }
            }
        }
    }

    /// Replaces a field's value, or gives the entry that field.
    fn set(
        &self,
        text: &str,
        place: &Place,
        role: Role,
        value: &str,
        splices: &mut Splices,
    ) -> Result<(), Error> {
        let style = self.style(text, is_korean(text));
        match (markdown::Field::find(&place.fields, role), &place.form) {
            (Some(field), _) if field.lead.is_empty() => {
                splices.replace(field.value.clone(), place.escape(value))
            }
            (Some(field), _) => {
                let lead = &text[field.lead.clone()];
                let gap = if lead.ends_with([' ', '\n', '：']) {
                    ""
                } else if lead.starts_with('#') {
                    "\n"
                } else {
                    " "
                };
                splices.replace(field.value.clone(), format!("{gap}{}", Style::value(lead, value)));
            }
            (None, _) if value.trim().is_empty() => {}
            (None, Form::Row(_)) => return Err(Error::NoColumn),
            (None, Form::Bullet) => splices.insert(
                place.span.end,
                format!("\n  - {}: {}", role.label(style.korean), inline(value)),
            ),
            (None, Form::Record) => {
                splices.insert(place.span.end, format!("\n{}", style.field(role, value)))
            }
            // Under a last subheading it would read as part of that.
            (None, Form::Heading)
                if role == Role::Status
                    || text[place.first_line.end..place.span.end].contains("\n#") =>
            {
                let field = style.field(role, value);
                let gap =
                    if text[place.first_line.end..].starts_with("\n\n") { "\n\n" } else { "\n" };
                let next = text[place.first_line.end..place.span.end].trim_start();
                let joins = style.gap() == "\n"
                    && place
                        .fields
                        .first()
                        .is_some_and(|first| first.lead.start == place.span.end - next.len());
                match (next.is_empty(), field.starts_with('#')) {
                    (false, false) => splices.insert(
                        place.span.end - next.len(),
                        format!("{field}{}", if joins { "\n" } else { "\n\n" }),
                    ),
                    _ => splices.insert(place.span.end, format!("{gap}{field}")),
                }
            }
            (None, Form::Heading) => splices
                .insert(place.span.end, format!("{}{}", style.gap(), style.field(role, value))),
        }
        Ok(())
    }

    fn change(
        &self,
        text: &str,
        entry: &Decision,
        new: &Text,
        splices: &mut Splices,
    ) -> Result<(), Error> {
        let place = &entry.place;
        if let Some(title) = &new.title {
            let title = Some(place.escape(title))
                .filter(|title| !title.is_empty())
                .ok_or(Error::EmptyText)?;
            splices.replace(
                place.head.title.clone(),
                if place.head.title.is_empty() { format!(" {title}") } else { title },
            );
        }
        match (&new.what, place.field(Role::Decision), &place.prose) {
            (None, ..) => {}
            // The title and the decision are the same words here, and both are being given.
            (Some(what), Some(own), _) if own == place.head.title && new.title.is_some() => {
                splices.insert(own.end, format!(": {}", place.escape(what)))
            }
            (Some(what), None, Some(prose)) => splices.replace(
                prose.clone(),
                if place.has_room_for_fields() { block(what, 0) } else { inline(what) },
            ),
            (Some(what), ..) => self.set(text, place, Role::Decision, what, splices)?,
        }
        for (role, value) in [(Role::Why, &new.why), (Role::Status, &new.status)] {
            value.as_ref().map(|value| self.set(text, place, role, value, splices)).transpose()?;
        }
        Ok(())
    }

    fn link(&self, text: &str, old: usize, new: usize, splices: &mut Splices) -> Result<(), Error> {
        let (Some(earlier), Some(later)) = (self.entries.get(old), self.entries.get(new)) else {
            return Err(Error::EntryGone);
        };
        if earlier.status == Status::Superseded || later.status == Status::Superseded || old == new
        {
            return Err(Error::AlreadySuperseded);
        }
        let korean = is_korean(text);
        let (by, of) = (later.reference(), earlier.reference());
        let mark =
            if korean { format!("대체됨 → {by}") } else { format!("Superseded by {by}") };
        if earlier.place.has_room_for_fields() || earlier.place.field(Role::Status).is_some() {
            self.set(text, &earlier.place, Role::Status, &mark, splices)?;
        } else {
            splices.insert(earlier.place.note_at(), format!(" ({})", earlier.place.escape(&mark)));
        }
        if later.place.has_room_for_fields() {
            let already = later
                .place
                .field(Role::Supersedes)
                .map(|value| format!("{}, ", &text[value]))
                .unwrap_or_default();
            self.set(text, &later.place, Role::Supersedes, &(already + &of), splices)
        } else {
            let mark = if korean { format!("{of} 대체") } else { format!("supersedes {of}") };
            splices.insert(later.place.note_at(), format!(" ({})", later.place.escape(&mark)));
            Ok(())
        }
    }
}

/// Where a title has no place of its own, it leads the decision.
fn titled(new: &Text, what: &str, has_place: bool) -> String {
    filled(&new.title)
        .filter(|title| !has_place && *title != what)
        .map_or(what.to_owned(), |title| format!("{title}: {what}"))
}

/// One entry to copy the style of: the pattern that an empty log gives, or else ours.
fn template(text: &str, korean: bool) -> String {
    let lines = markdown::lines(text);
    let fenced = lines
        .chunk_by(|a, b| a.zone == b.zone)
        .filter(|run| run[0].zone == Zone::Code && run.len() > 2);
    let candidates = fenced.map(|run| &text[markdown::span(&run[1..run.len() - 1])]).chain([text]);
    let filled_in = |pattern: &str| {
        pattern!(r"\{?YYYY-MM-DD\}?")
            .replace_all(pattern, "2000-01-01")
            .replace("NNNN", "0000")
            .replace("NNN", "000")
            .replace("XXX", "000")
    };
    let is_usable = |pattern: &String| {
        Decisions::parse(pattern).entries.first().is_some_and(|entry| {
            matches!(entry.place.form, Form::Heading) && !entry.place.fields.is_empty()
        })
    };
    candidates
        .map(filled_in)
        .find(is_usable)
        .unwrap_or_else(|| (if korean { KOREAN_MODEL } else { ENGLISH_MODEL }).to_owned())
}
