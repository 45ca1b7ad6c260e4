//! Shares one budget among a request and its pieces.

use std::collections::BTreeSet;
use std::ops::Range;

use ctxpane_language::Language;
use ctxpane_redact::Finding;
use ctxpane_tokens::Counter;
use ctxpane_trim::{Brief, Mode, Row as Chosen};

use super::masker::Masker;
use super::piece::{Piece, Reading};
use super::request::Request;
use super::writer::{Outgoing, Writer};
use crate::{Accuracy, Error, Workbench};

pub const USUAL_TOKENS: u64 = 2_000;
/// Without a model, the counter that gives the highest figures: the text then fits any.
const CAUTIOUS_MODEL: &str = "claude-opus-4-7";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Tokens(u64),
    Bytes(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub mode: Mode,
    pub budget: Budget,
    pub model: Option<String>,
    pub language: Language,
    pub request: Request,
    /// Values that the user has chosen to send as they are.
    pub unmasked: BTreeSet<String>,
}

impl Order {
    pub fn new(language: Language) -> Self {
        let budget = Budget::Tokens(USUAL_TOKENS);
        Self {
            mode: Mode::Failures,
            budget,
            model: None,
            language,
            request: Request::default(),
            unmasked: BTreeSet::new(),
        }
    }
}

impl Workbench {
    pub(super) fn counter_for(&self, order: &Order) -> Counter {
        self.models.lookup(order.model.as_deref().unwrap_or(CAUTIOUS_MODEL)).counter
    }

    /// The tokens of all the pieces, and those of the text, each with whether it is exact.
    pub fn saving(
        &self,
        pieces: &mut [Piece],
        text: &str,
        order: &Order,
    ) -> Result<[(u64, bool); 2], Error> {
        let counter = self.counter_for(order);
        let is_exact = counter.accuracy() == Accuracy::Exact;
        let mut before = (0, is_exact);
        for piece in pieces {
            let (tokens, is_whole) = piece.tokens(counter)?;
            before = (before.0 + tokens, before.1 && is_whole);
        }
        Ok([before, (counter.count(text), is_exact)])
    }

    /// Never more than the budget. Without a masker, nothing is redacted.
    pub fn compose(
        &self,
        pieces: &mut [Piece],
        order: &Order,
        mut masker: Option<&mut Masker>,
    ) -> Result<Outgoing, Error> {
        let request = order.request.text(order.language);
        if let Some(masker) = masker.as_deref_mut() {
            share_findings(masker, pieces, &request)?;
        }
        pieces.iter_mut().try_for_each(|piece| piece.prepare(masker.as_deref()))?;
        let with_findings = |text: String| {
            (masker.as_ref().map(|masker| masker.detector.find(&text)).unwrap_or_default(), text)
        };
        let parts = pieces.iter().filter_map(|piece| {
            Some(Part {
                piece,
                reading: piece.reading.as_ref()?,
                title: with_findings(format!("{}:", piece.name())),
            })
        });
        let draft = Draft {
            order,
            counter: self.counter_for(order),
            parts: parts.collect(),
            request: with_findings(request),
        };
        let (Budget::Tokens(budget) | Budget::Bytes(budget)) = order.budget;
        let whole: Option<Vec<_>> =
            draft.parts.iter().map(|part| draft.whole(part, budget)).collect();
        let fits = |outgoing: &Outgoing| draft.size(&outgoing.text) <= budget;
        // The values in a text that is too long as it is are not worth storing.
        if let Some(rows) = whole.filter(|rows| fits(&draft.write(rows, masker.as_deref())))
            && let Some(outgoing) = Some(draft.finish(&rows, masker.as_deref_mut())?).filter(fits)
        {
            return Ok(outgoing);
        }
        let frame = draft.write(&vec![Vec::new(); draft.parts.len()], masker.as_deref());
        let mut room = budget.checked_sub(draft.size(&frame.text)).ok_or(Error::BudgetTooSmall)?;
        // Rows are priced one by one and before their placeholders have numbers, so the sum can be off.
        loop {
            let rows = draft.share(room, masker.as_deref());
            let outgoing = draft.finish(&rows, masker.as_deref_mut())?;
            match draft.size(&outgoing.text).checked_sub(budget) {
                Some(excess @ 1..) => {
                    room = room.checked_sub(excess).ok_or(Error::BudgetTooSmall)?
                }
                _ if outgoing.text.is_empty()
                    && draft.parts.iter().any(|part| part.reading.study.has_content()) =>
                {
                    return Err(Error::BudgetTooSmall);
                }
                _ => return Ok(Outgoing { unplaced_pins: draft.unplaced_pins(&rows), ..outgoing }),
            }
        }
    }
}

/// What is marked as sensitive in one part is so in every part.
fn share_findings(masker: &mut Masker, pieces: &mut [Piece], request: &str) -> Result<(), Error> {
    let skimmed = pieces.iter().flat_map(|piece| &piece.log.secrets);
    masker.detector.known.learn(skimmed.map(|(kind, value)| (*kind, &value[..])));
    if pieces.len() > 1 || !request.is_empty() {
        let findings = masker.detector.find(request);
        masker.detector.known.learn_from(request, &findings);
        for piece in pieces {
            piece.prepare(Some(masker))?;
            piece.reading.iter().for_each(|reading| {
                masker.detector.known.learn_from(&reading.study.excerpt.text, &reading.findings)
            });
        }
    }
    Ok(())
}

struct Part<'a> {
    piece: &'a Piece,
    reading: &'a Reading,
    title: (Vec<Finding>, String),
}

struct Draft<'a> {
    order: &'a Order,
    counter: Counter,
    parts: Vec<Part<'a>>,
    request: (Vec<Finding>, String),
}

impl Draft<'_> {
    fn size(&self, text: &str) -> u64 {
        match self.order.budget {
            Budget::Tokens(_) => self.counter.count(text),
            Budget::Bytes(_) => text.len() as u64,
        }
    }

    /// Roughly.
    fn in_bytes(&self, size: u64) -> u64 {
        size.saturating_mul(if matches!(self.order.budget, Budget::Tokens(_)) { 3 } else { 1 })
    }

    /// A piece as it is, if it is anywhere near short enough.
    fn whole(&self, part: &Part<'_>, room: u64) -> Option<Vec<Chosen>> {
        let study = &part.reading.study;
        let is_near = study.excerpt.text.len() as u64 / 8 <= self.in_bytes(room);
        (is_near && self.order.mode != Mode::Pinned).then(|| study.whole(&part.piece.choices))?
    }

    /// Each piece gets an equal share, and what a short one does not use goes to the longer ones.
    fn share(&self, mut room: u64, masker: Option<&Masker>) -> Vec<Vec<Chosen>> {
        let price = |part: &Part<'_>, rows: &[Chosen]| {
            let mut writer = Writer::new(self.order, masker);
            rows.iter().for_each(|row| writer.chosen(row, 0, part.reading, part.piece.log.length));
            self.size(&writer.outgoing.text)
        };
        let choose = |part: &Part<'_>, budget: u64| {
            let whole = self
                .whole(part, budget)
                .filter(|rows| self.parts.len() > 1 && price(part, rows) <= budget);
            let longest_line_bytes =
                (self.in_bytes(budget) / 4).clamp(budget.min(160), 2_000) as usize;
            let brief = Brief {
                mode: self.order.mode,
                budget,
                longest_line_bytes,
                choices: &part.piece.choices,
            };
            whole.unwrap_or_else(|| {
                part.reading.study.choose(&brief, |row| price(part, std::slice::from_ref(row)))
            })
        };
        let mut places: Vec<usize> = (0..self.parts.len()).collect();
        if places.len() > 1 {
            places.sort_by_cached_key(|&place| {
                price(&self.parts[place], &choose(&self.parts[place], room))
            });
        }
        let mut rows = vec![Vec::new(); places.len()];
        for (nth, &place) in places.iter().enumerate() {
            rows[place] = choose(&self.parts[place], room / (places.len() - nth) as u64);
            room = room.saturating_sub(price(&self.parts[place], &rows[place]));
        }
        rows
    }

    /// With the placeholders that the vault has given out.
    fn finish(&self, rows: &[Vec<Chosen>], masker: Option<&mut Masker>) -> Result<Outgoing, Error> {
        let trial = self.write(rows, masker.as_deref());
        let Some(masker) = masker else { return Ok(trial) };
        let hidden = trial.masked.iter().filter(|masked| masked.stand_in.is_some());
        masker.issue(hidden.map(|masked| (&masked.finding, &masked.value[..])))?;
        Ok(self.write(rows, Some(masker)))
    }

    fn write(&self, rows: &[Vec<Chosen>], masker: Option<&Masker>) -> Outgoing {
        let mut writer = Writer::new(self.order, masker);
        writer.frame(&self.request.1, &self.request.0);
        let is_framed = !self.request.1.is_empty() || self.parts.len() > 1;
        for (place, (part, rows)) in self.parts.iter().zip(rows).enumerate() {
            let fence = is_framed.then(|| fence(&part.reading.study.excerpt.text, rows));
            if !writer.outgoing.text.is_empty() {
                writer.mark_line("");
            }
            if self.parts.len() > 1 {
                writer.frame(&part.title.1, &part.title.0);
            }
            fence.iter().for_each(|fence| writer.mark_line(fence));
            writer.start_piece();
            rows.iter()
                .for_each(|row| writer.chosen(row, place, part.reading, part.piece.log.length));
            fence.iter().for_each(|fence| writer.mark_line(fence));
        }
        writer.outgoing
    }

    fn unplaced_pins(&self, rows: &[Vec<Chosen>]) -> usize {
        let unplaced = |(part, rows): (&Part<'_>, &Vec<Chosen>)| {
            let placed: BTreeSet<u64> = rows
                .iter()
                .filter_map(|row| {
                    if let Chosen::Line { number, .. } = row { Some(*number) } else { None }
                })
                .collect();
            let pinned = part
                .piece
                .choices
                .iter()
                .filter(|&(line, &is_pinned)| is_pinned && !placed.contains(line));
            pinned.filter(|&(&line, _)| part.reading.study.has_line(line)).count()
        };
        self.parts.iter().zip(rows).map(unplaced).sum()
    }
}

/// Longer than any run of backticks within, so that a log cannot end its own block.
fn fence(text: &str, rows: &[Chosen]) -> String {
    let parts = rows
        .iter()
        .flat_map(|row| if let Chosen::Line { parts, .. } = row { &parts[..] } else { &[] });
    let runs = parts.flat_map(|part: &Range<usize>| text[part.clone()].split(|c| c != '`'));
    "`".repeat(runs.map(str::len).max().unwrap_or(0).max(2) + 1)
}
