//! Finds the entries, trying the forms from the least ambiguous to the most.

use std::ops::Range;

use super::{Decision, Decisions, Form, Place, Status, status};
use ctxpane_text::either_form;

use crate::date::{Date, is_newest_first};
use crate::markdown::{
    self, Field, Head, Line, Role, Table, fields, is_placeholder, item, plain, section, span,
};
use crate::splice::trimmed;
use crate::{folded, pattern};

pub(super) const ID: &str = r"(?i:(?:ADR|DEC|Decision|결정) ?#?[0-9]+|[A-Z]{1,8}(?:-[A-Z]{1,12})*-[0-9]+(?:-[0-9]+)*[a-z]?)|[A-UW-Z][A-Z]{0,2}[0-9]+[a-z]?";

fn leading_id(words: &str) -> Option<Range<usize>> {
    let found =
        pattern!(r"^[\[*~]*(", ID, r")([*~]*\s*(?:[-—–―:：·|.)\]]|$)|\s)").captures(words)?;
    // "S3 for storage" and "UTF-8 everywhere" are titles.
    let is_set_apart = found[2].trim() != ""
        || found[2].is_empty()
        || pattern!(r"(?i)^(ADR|DEC|D-?[0-9])").is_match(&found[1]);
    is_set_apart.then(|| found.get(1).map(|id| id.range()))?
}

impl Decisions {
    pub fn parse(text: &str) -> Self {
        let lines = markdown::lines(text);
        let reader = Reader { text, lines: &lines };
        let table = reader.rows();
        let mut places = reader.marked_headings();
        if places.is_empty() {
            places =
                table.as_ref().map_or_else(|| reader.bullets_or_topics(), |(_, rows)| rows.clone());
        }
        places.retain(|(_, place)| {
            !is_placeholder(&text[place.first_line.clone()]) || place.head.date.is_some()
        });
        let mut entries: Vec<Decision> =
            places.into_iter().map(|(line, place)| decision(text, line, place)).collect();
        status::settle(text, &mut entries);
        let dates: Vec<_> =
            entries.iter().map(|entry| entry.place.date(text).and_then(|date| date.when)).collect();
        let numbers: Vec<_> = entries
            .iter()
            .map(|entry| super::edit::number_in(entry.id.as_deref()?).map(|(_, number)| number))
            .collect();
        let preface = &text[..entries.first().map_or(text.len(), |first| first.place.span.start)];
        let empty_table = table.filter(|_| entries.is_empty()).map(|(table, _)| table);
        Self { is_newest_first: is_newest_first(&dates, &numbers, preface), entries, empty_table }
    }
}

impl Place {
    pub fn field(&self, role: Role) -> Option<Range<usize>> {
        Field::find(&self.fields, role).map(|field| field.value.clone())
    }

    pub fn date(&self, text: &str) -> Option<Date> {
        let in_field = || Date::find(text, self.field(Role::Date)?);
        self.head.date.clone().or_else(in_field).or_else(|| self.day.as_ref()?.1.date.clone())
    }
}

fn decision(text: &str, line: usize, place: Place) -> Decision {
    let words = |range: Option<Range<usize>>| {
        range.map(|range| plain(&text[range])).filter(|words| !words.is_empty())
    };
    let (id, what) = (
        words(place.head.id.clone()),
        words(place.field(Role::Decision)).or(words(place.prose.clone())),
    );
    let title =
        words(Some(place.head.title.clone())).or(what.clone()).or(id.clone()).unwrap_or_default();
    let title = status::without_marks(&title);
    Decision {
        id,
        what: what.map_or(title.clone(), |what| status::without_marks(&what)),
        title,
        why: words(place.field(Role::Why)).unwrap_or_default(),
        date: place.date(text).map(|date| date.day(text)),
        status: Status::Active,
        supersedes: Vec::new(),
        superseded_by: None,
        line,
        place,
    }
}

struct Reader<'a> {
    text: &'a str,
    lines: &'a [Line<'a>],
}

/// Each with its line number.
type Places = Vec<(usize, Place)>;

impl Reader<'_> {
    /// The index, level and parts of each heading.
    fn headings(&self) -> Vec<(usize, usize, Head)> {
        let read = |(index, line): (usize, &Line<'_>)| {
            line.heading()
                .map(|(level, words)| (index, level, Head::read(self.text, words, leading_id)))
        };
        self.lines.iter().enumerate().filter_map(read).collect()
    }

    fn under_heading(&self, index: usize, head: Head) -> Place {
        let lines = section(&self.lines[index..]);
        let fields = fields(&lines[1..], self.text);
        // Everything under a subheading is labelled by it.
        let subheading = lines[1..]
            .iter()
            .find(|line| line.heading().is_some())
            .map_or(usize::MAX, |line| line.start);
        let is_labelled = |line: &Line<'_>| {
            let before = &fields[..fields.partition_point(|field| field.lead.start <= line.start)];
            line.start >= subheading
                || before.last().is_some_and(|field| line.start <= field.value.end)
        };
        let is_prose = |line: &Line<'_>| {
            line.is_prose() && !line.is_blank() && !line.is_rule() && !is_labelled(line)
        };
        let prose = lines[1..]
            .chunk_by(|a, b| is_prose(a) == is_prose(b))
            .find(|run| is_prose(&run[0]))
            .map(span);
        Place {
            form: Form::Heading,
            span: span(lines),
            first_line: lines[0].range(),
            head,
            fields,
            prose,
            day: None,
        }
    }

    /// Headings with an id or a date, and others beside them that have a decision's fields.
    fn marked_headings(&self) -> Places {
        let headings = self.headings();
        let has_one_title = headings.iter().filter(|(_, level, _)| *level == 1).count() == 1;
        let (mut places, mut day) = (Places::new(), None::<(usize, Range<usize>, Head)>);
        for (position, (index, level, head)) in headings.iter().enumerate() {
            let line = &self.lines[*index];
            if places.last().is_some_and(|(_, place)| line.start < place.span.end) {
                continue;
            }
            day.take_if(|(own, ..)| *level <= *own);
            let mut below = headings[position + 1..]
                .iter()
                .take_while(|(_, own, _)| own > level)
                .map(|(.., head)| head);
            let is_title = *level == 1 && has_one_title;
            let holds_entries = match (&head.id, head.title.is_empty()) {
                (Some(_), _) => is_title && below.any(|head| head.id.is_some()),
                (None, true) => {
                    is_title
                        || below.any(|head| Role::of(&self.text[head.title.clone()]) == Role::Other)
                }
                (None, false) => {
                    is_title || below.any(|head| head.id.is_some() || head.date.is_some())
                }
            };
            if holds_entries {
                day = head
                    .date
                    .as_ref()
                    .filter(|_| !is_title)
                    .map(|_| (*level, line.range(), head.clone()))
                    .or(day);
            } else if head.id.is_some() || head.date.is_some() || day.is_some() {
                let day = day.clone().map(|(_, line, head)| (line, head));
                places
                    .push((line.number, Place { day, ..self.under_heading(*index, head.clone()) }));
            }
        }
        let levels: Vec<usize> = places
            .iter()
            .filter_map(|(number, _)| Some(self.lines[number - 1].heading()?.0))
            .collect();
        let is_free = |at: usize| {
            places
                .binary_search_by(|(_, place)| {
                    if at < place.span.start {
                        std::cmp::Ordering::Greater
                    } else {
                        place.span.end.cmp(&at).min(std::cmp::Ordering::Equal)
                    }
                })
                .is_err()
        };
        let beside = headings.iter().filter(|(index, level, _)| {
            levels.first() == Some(level) && is_free(self.lines[*index].start)
        });
        let beside: Places = beside
            .map(|(index, _, head)| (index + 1, self.under_heading(*index, head.clone())))
            .filter(|(_, place)| self.is_topic(place) && has_reasons(place))
            .collect();
        places.extend(beside);
        places.sort_by_key(|&(line, _)| line);
        places
    }

    fn rows(&self) -> Option<(Table, Places)> {
        let (mut first, mut places) = (None, Places::new());
        for index in 0..self.lines.len() {
            let Some(table) = Table::starting(&self.lines[index..], self.text)
                .filter(|table| table.columns.contains(&Role::Decision))
            else {
                continue;
            };
            for row in self.lines[index + 2..].iter().take_while(|line| !line.cells().is_empty()) {
                let fields = table.fields(row);
                let Some(head) = self.head_from(&fields) else { continue };
                let form = Form::Row(table.clone());
                places.push((
                    row.number,
                    Place {
                        form,
                        span: row.range(),
                        first_line: row.range(),
                        head,
                        fields,
                        prose: None,
                        day: None,
                    },
                ));
            }
            first.get_or_insert(table);
        }
        Some((first?, places))
    }

    fn head_from(&self, fields: &[Field]) -> Option<Head> {
        let filled = |role| {
            Field::find(fields, role)
                .map(|field| field.value.clone())
                .filter(|value| !value.is_empty())
        };
        let id = filled(Role::Id).map(|cell| {
            leading_id(&self.text[cell.clone()])
                .map_or(cell.clone(), |id| cell.start + id.start..cell.start + id.end)
        });
        Some(Head { title: filled(Role::Title).or(filled(Role::Decision))?, id, date: None })
    }

    fn bullet(&self, index: usize, words: Range<usize>) -> Place {
        let (text, lines) = (self.text, item(&self.lines[index..]));
        let (all, whole) = (fields(lines, text), span(lines));
        let mut place = Place {
            form: Form::Bullet,
            span: whole.clone(),
            first_line: lines[0].range(),
            head: Head::read(text, words, leading_id),
            fields: Vec::new(),
            prose: None,
            day: None,
        };
        if all
            .first()
            .is_some_and(|first| first.role != Role::Other && first.lead.start == whole.start)
            && let Some(head) = self.head_from(&all)
        {
            return Place { form: Form::Record, head, fields: all, ..place };
        }
        place.fields = all
            .iter()
            .filter(|field| field.lead.start > whole.start && field.role != Role::Other)
            .cloned()
            .collect();
        let mut rest = trimmed(
            text,
            place.head.title.start
                ..place
                    .fields
                    .first()
                    .map_or(whole.end, |field| field.lead.start.max(place.head.title.start)),
        );
        // The date often closes the last line.
        let closing = text[rest.clone()]
            .strip_suffix(')')
            .and_then(|open| open.rfind('('))
            .map(|open| rest.start + open);
        if let Some((open, date)) =
            closing.and_then(|open| Some((open, Date::find(text, open..rest.end)?)))
        {
            (rest, place.head.date) = (trimmed(text, rest.start..open), Some(date));
        }
        if let Some(found) =
            pattern!(r"(?i)\s[—–·-]?\s*(why|reason|", &either_form("이유|근거"), "): ")
                .captures(&text[rest.clone()])
        {
            let label = found.get_match();
            place.fields.push(Field::bare(Role::Why, rest.start + label.end()..rest.end));
            rest.end = rest.start + label.start();
        }
        place.head.title = rest.clone();
        if let Some(found) =
            pattern!(r"^\*\*(.+?)[:：]?\*\*\s*[:：—–-]?\s*").captures(&text[rest.clone()])
        {
            place.head.title = rest.start + 2..rest.start + 2 + found[1].len();
            place.prose = Some(rest.start + found.get_match().end()..rest.end);
        }
        place
    }

    /// Not a heading about the file itself.
    fn is_topic(&self, place: &Place) -> bool {
        let about_the_file = pattern!(
            r"^(format|template|entries|(active |key )?decisions|log|index|legend|rules|how to use|related|references|결정( 목록| 기록| 사항)?$|형식|항목 형식|템플릿|목차|작성 규칙)\b"
        );
        !about_the_file.is_match(&folded(&self.text[place.head.title.clone()]))
    }

    fn bullets_or_topics(&self) -> Places {
        let top_level = self.lines.iter().enumerate().filter(|(_, line)| line.indent() == 0);
        let bullets: Places = top_level
            .filter_map(|(index, line)| Some((line.number, self.bullet(index, line.bullet()?))))
            .collect();
        let is_marked = |(_, place): &&(usize, Place)| {
            place.head.id.is_some()
                || place.head.date.is_some()
                || matches!(place.form, Form::Record)
        };
        let marked = bullets.iter().filter(is_marked).count();
        let headings = self.headings();
        let at_level = |level| {
            let own = headings.iter().filter(move |(_, own, head)| {
                *own == level && Role::of(&self.text[head.title.clone()]) == Role::Other
            });
            own.map(|(index, _, head)| (index + 1, self.under_heading(*index, head.clone())))
                .filter(|(_, place)| self.is_topic(place) && place.span.end > place.first_line.end)
                .collect::<Places>()
        };
        let mut levels = [4, 3, 2].map(at_level).into_iter().filter(|places| !places.is_empty());
        let with_reasons =
            levels.clone().find(|places| places.iter().any(|(_, place)| has_reasons(place)));
        let is_list = |places: &Places| marked * 2 > bullets.len() && marked >= places.len();
        with_reasons
            .or_else(|| levels.next_back())
            .filter(|topics| !is_list(topics))
            .unwrap_or(bullets)
    }
}

fn has_reasons(place: &Place) -> bool {
    place.field(Role::Why).is_some() || place.field(Role::Decision).is_some()
}
