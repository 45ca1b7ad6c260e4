//! Writes chosen lines out, each finding as its stand-in however the line was cut.

use std::ops::Range;

use ctxpane_language::{Language, figures, say};
use ctxpane_redact::{Finding, Kind};
use ctxpane_trim::{Repeats, Row as Chosen};
use foldhash::HashMap;

use super::compose::Order;
use super::masker::Masker;
use super::piece::Reading;

/// The text to send, and what a view needs to show it.
#[derive(Debug, Default)]
pub struct Outgoing {
    pub text: String,
    pub rows: Vec<Row>,
    pub marks: Vec<Mark>,
    pub masked: Vec<Masked>,
    /// How many pinned lines the budget had no room for.
    pub unplaced_pins: usize,
}

#[derive(Debug)]
pub struct Row {
    /// Without the line's end.
    pub range: Range<usize>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// What the user wrote, and what sets the pieces apart.
    Frame,
    /// `number` is `None` until the log has been read up to it.
    Line {
        piece: usize,
        number: Option<u64>,
        is_failure: bool,
    },
    Gap {
        piece: usize,
        first: Option<u64>,
    },
}

#[derive(Debug)]
pub struct Mark {
    pub range: Range<usize>,
    /// A finding's place among the masked things. `None` is a remark of ours, such as a count.
    pub masked: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Masked {
    pub value: String,
    /// `None` where the user has switched it off.
    pub stand_in: Option<String>,
    pub times: usize,
    pub(super) finding: Finding,
}

impl Masked {
    pub fn kind(&self) -> Kind {
        self.finding.kind
    }
}

pub(super) struct Writer<'a> {
    pub outgoing: Outgoing,
    order: &'a Order,
    masker: Option<&'a Masker>,
    places: HashMap<&'a str, usize>,
    /// The end of the last finding written from the present text, which may span lines.
    hidden_until: usize,
}

impl<'a> Writer<'a> {
    pub fn new(order: &'a Order, masker: Option<&'a Masker>) -> Self {
        Self {
            outgoing: Outgoing::default(),
            order,
            masker,
            places: HashMap::default(),
            hidden_until: 0,
        }
    }

    /// Lines of ours, or of the user's with their findings.
    pub fn frame(&mut self, text: &'a str, findings: &[Finding]) {
        self.hidden_until = 0;
        for line in text.lines().filter_map(|line| text.substr_range(line)) {
            if line.end > self.hidden_until || line.is_empty() && line.end >= self.hidden_until {
                self.row(Role::Frame, |writer| writer.copy(text, line.into(), findings));
            }
        }
        self.hidden_until = 0;
    }

    pub fn mark_line(&mut self, line: &str) {
        self.row(Role::Frame, |writer| writer.outgoing.text.push_str(line));
    }

    /// `length` is the whole log's, in bytes.
    pub fn chosen(&mut self, chosen: &Chosen, piece: usize, reading: &'a Reading, length: u64) {
        let (language, excerpt) = (self.order.language, &reading.study.excerpt);
        let numbered = |number: u64| (!reading.is_glance).then_some(number);
        match chosen {
            Chosen::Gap(lines) => {
                let mark = if reading.is_glance && lines.start == 1 {
                    let next = excerpt
                        .lines
                        .get(excerpt.lines.partition_point(|line| line.number < lines.end));
                    let rest = next.map_or(0, |line| excerpt.text.len() - line.range.start);
                    say!(language, "gap-bytes", size = figures::bytes(length - rest as u64))
                } else if lines.is_empty() {
                    "…".to_owned()
                } else {
                    // Small gaps are many, so their mark is brief.
                    let count = lines.end - lines.start;
                    if count < 100 {
                        format!("… {} …", say!(language, "lines", count = count))
                    } else {
                        say!(language, "gap-lines", count = count)
                    }
                };
                self.row(Role::Gap { piece, first: numbered(lines.start) }, |writer| {
                    writer.outgoing.text.push_str(&mark)
                });
            }
            Chosen::Line { parts, .. }
                if parts.last().is_some_and(|last| last.end <= self.hidden_until)
                    && self.hidden_until > 0 => {}
            &Chosen::Line { number, ref parts, repeats, is_failure } => {
                self.row(Role::Line { piece, number: numbered(number), is_failure }, |writer| {
                    for (nth, part) in parts.iter().enumerate() {
                        if let Some(before) = nth.checked_sub(1) {
                            let size = figures::bytes((part.start - parts[before].end) as u64);
                            writer
                                .remark(&format!(" {} ", say!(language, "gap-bytes", size = size)));
                        }
                        writer.copy(&excerpt.text, part.clone(), &reading.findings);
                    }
                    repeats
                        .into_iter()
                        .for_each(|repeats| writer.remark(&count(language, repeats)));
                });
            }
        }
    }

    pub fn start_piece(&mut self) {
        self.hidden_until = 0;
    }

    fn row(&mut self, role: Role, write: impl FnOnce(&mut Self)) {
        let start = self.outgoing.text.len();
        write(self);
        self.outgoing.rows.push(Row { range: start..self.outgoing.text.len(), role });
        self.outgoing.text.push('\n');
    }

    fn remark(&mut self, words: &str) {
        let start = self.outgoing.text.len();
        self.outgoing.text.push_str(words);
        self.outgoing.marks.push(Mark { range: start..self.outgoing.text.len(), masked: None });
    }

    /// A finding that the range only touches is hidden all the same, and as a whole.
    fn copy(&mut self, text: &'a str, range: Range<usize>, findings: &[Finding]) {
        let Some(masker) = self.masker else { return self.outgoing.text.push_str(&text[range]) };
        let mut from = range.start.max(self.hidden_until);
        if from >= range.end {
            return;
        }
        let touched = &findings[findings.partition_point(|finding| finding.range.end <= from)..];
        for finding in touched.iter().take_while(|finding| finding.range.start < range.end) {
            let (value, own) = (
                &text[finding.range.clone()],
                finding.range.start.max(from)..finding.range.end.min(range.end),
            );
            let Outgoing { text: written, masked, marks, .. } = &mut self.outgoing;
            ctxpane_redact::escape(&text[from..own.start], written);
            let place = *self.places.entry(value).or_insert_with(|| {
                let stand_in =
                    (!self.order.unmasked.contains(value)).then(|| masker.stand_in(finding, value));
                masked.push(Masked {
                    value: value.to_owned(),
                    stand_in,
                    times: 0,
                    finding: finding.clone(),
                });
                masked.len() - 1
            });
            let start = written.len();
            written.push_str(masked[place].stand_in.as_deref().unwrap_or(&text[own.clone()]));
            marks.push(Mark { range: start..written.len(), masked: Some(place) });
            masked[place].times += 1;
            self.hidden_until = if masked[place].stand_in.is_some() {
                finding.range.end
            } else {
                self.hidden_until
            };
            from = own.end;
        }
        ctxpane_redact::escape(&text[from..range.end], &mut self.outgoing.text);
    }
}

fn count(language: Language, repeats: Repeats) -> String {
    let words = match repeats {
        Repeats::Same(times) => format!("× {}", figures::exact(times)),
        Repeats::Alike(times) => say!(language, "repeats-alike", count = times),
        Repeats::Scattered(times) => say!(language, "repeats-scattered", count = times),
    };
    format!(" ({words})")
}
