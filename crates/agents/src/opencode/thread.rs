//! A session's messages, which change in place, and the context that they make.

use std::collections::BTreeMap;

use foldhash::HashMap;
use jiff::Timestamp;

use super::message::{CompactionRequest, Message, Notes, Part, Role};
use crate::transcript::title_from;
use crate::{Entry, Flaw, Kind, Locator, Moment, Outline, Piece, RecordId, Request, Subagent};

const CLEARED: u32 = 1;

#[derive(Default)]
pub(super) struct Thread {
    pub outline: Outline,
    /// The first message that a pending undo hides.
    pub reverted: Option<String>,
    pub broken_rows: usize,
    messages: HashMap<String, Stored>,
    records: Vec<Vec<Piece>>,
    /// Message ids in order, each with the number of requests before it.
    order: Vec<(String, u32)>,
    /// For each request, its place in `order`.
    requests: Vec<usize>,
}

#[derive(Default)]
struct Stored {
    place: i64,
    message: Message,
    parts: BTreeMap<String, StoredPart>,
}

struct StoredPart {
    said: usize,
    returned: usize,
    notes: Notes,
}

impl Thread {
    /// Adds a message or replaces it, keeping its parts. Messages sort by `place`, then by id.
    pub fn put_message(&mut self, place: i64, message: Message) {
        let stored = self.messages.entry(message.id.clone()).or_default();
        (stored.place, stored.message) = (place, message);
    }

    pub fn role_of(&self, message: &str) -> Option<Role> {
        Some(self.messages.get(message)?.message.role)
    }

    pub fn put_part(&mut self, message: &str, id: &str, part: Part) {
        self.remove_part(message, id);
        if let Some(stored) = self.messages.get_mut(message) {
            let said = self.records.len();
            self.records.extend([part.said, part.returned]);
            stored
                .parts
                .insert(id.to_owned(), StoredPart { said, returned: said + 1, notes: part.notes });
        }
    }

    /// Sets all of a message's parts, in the order given.
    pub fn put_parts(&mut self, message: &str, parts: impl IntoIterator<Item = Part>) {
        for (index, part) in parts.into_iter().enumerate() {
            self.put_part(message, &format!("{index:08}"), part);
        }
    }

    pub fn remove_part(&mut self, message: &str, id: &str) {
        if let Some(part) =
            self.messages.get_mut(message).and_then(|stored| stored.parts.remove(id))
        {
            self.records[part.said..=part.returned].fill(Vec::new());
        }
    }

    pub fn remove_message(&mut self, id: &str) {
        self.messages.remove(id);
    }

    /// Brings the order and the outline up to date with the messages.
    pub fn settle(&mut self) {
        let mut sorted: Vec<&Stored> = self.messages.values().collect();
        sorted.sort_by_key(|stored| (stored.place, &stored.message.id));
        let outline = &mut self.outline;
        (outline.requests, outline.compactions) = Default::default();
        outline
            .problems
            .retain(|problem| problem.first_line.is_some() || problem.flaw == Flaw::NotUtf8);
        (0..self.broken_rows).for_each(|_| outline.note(Flaw::Broken, None));
        (self.order, self.requests) = Default::default();
        let (mut turn, mut automatic) = (0, None);
        for (place, stored) in sorted.into_iter().enumerate() {
            let Message { id, role, model, tokens, created, .. } = &stored.message;
            self.order.push((id.clone(), outline.requests.len() as u32));
            automatic = stored.compaction().map(|request| request.automatic).or(automatic);
            for kind in stored.parts.values().filter_map(|part| part.notes.unknown_kind.as_ref()) {
                outline.note_unknown(kind, None);
            }
            let mut said = stored.parts.values().flat_map(|part| &self.records[part.said]);
            if let Some(prompt) = said.find_map(Piece::prompt) {
                turn += 1;
                outline.title = outline.title.take().or_else(|| title_from(prompt));
            }
            let model = if model.is_empty() { "".into() } else { outline.use_model(model) };
            match role {
                Role::Summary { complete: true } => outline.compacted(automatic),
                Role::Assistant | Role::Failed if tokens.prompt > 0 => {
                    self.requests.push(place);
                    outline.requests.push(Request {
                        prompt: tokens.prompt,
                        output: Some(tokens.response),
                        thinking: tokens.thinking,
                        model,
                        time: Timestamp::from_millisecond(*created).ok(),
                        turn,
                    });
                }
                _ => {}
            }
        }
    }

    fn at(&self, place: usize) -> &Stored {
        &self.messages[&self.order[place].0]
    }

    fn place_of(&self, id: &str) -> Option<usize> {
        self.order.iter().rposition(|(own, _)| own == id)
    }

    pub fn entries(&self, moment: Moment) -> Vec<Entry> {
        let (end, time) = match moment {
            Moment::Request(index) => {
                (self.requests[index], self.at(self.requests[index]).message.created)
            }
            Moment::Now => {
                let reverted = self.reverted.as_deref().and_then(|id| self.place_of(id));
                (reverted.unwrap_or(self.order.len()), i64::MAX)
            }
        };
        self.entries_before(end, time)
    }

    pub fn before_compaction(&self, index: usize) -> Vec<Entry> {
        let summary = (0..self.order.len()).filter(|&place| self.is_summary(place)).nth(index);
        summary
            .map(|place| self.entries_before(place, self.at(place).message.created))
            .unwrap_or_default()
    }

    fn is_summary(&self, place: usize) -> bool {
        self.at(place).message.role == Role::Summary { complete: true }
    }

    fn entries_before(&self, end: usize, time: i64) -> Vec<Entry> {
        let places: Vec<usize> = match (0..end).rfind(|&place| self.is_summary(place)) {
            None => (0..end).collect(),
            Some(summary) => {
                let asked = self.place_of(&self.at(summary).message.parent).unwrap_or(summary);
                let tail = self.at(asked).compaction().and_then(|request| request.tail.as_deref());
                let kept = tail.and_then(|id| self.place_of(id)).unwrap_or(asked)..asked;
                [summary].into_iter().chain(kept).chain(summary + 1..end).collect()
            }
        };
        places.into_iter().flat_map(|place| self.entries_of(place, time)).collect()
    }

    fn entries_of(&self, place: usize, time: i64) -> Vec<Entry> {
        let (stored, before) = (self.at(place), self.order[place].1);
        if matches!(stored.message.role, Role::Failed | Role::Summary { complete: false }) {
            return Vec::new();
        }
        let response_to = (self.requests.get(before as usize) == Some(&place)).then_some(before);
        let since = before + u32::from(response_to.is_some());
        let entry = |index: usize, form, response_to| {
            let record = RecordId { index: index as u32, form };
            (!self.records[index].is_empty()).then_some(Entry {
                record,
                since,
                response_to,
                line: None,
            })
        };
        let said = stored.parts.values().map(|part| entry(part.said, 0, response_to));
        let returned = stored.parts.values().map(|part| {
            let is_cleared = part.notes.cleared.is_some_and(|cleared| cleared <= time);
            entry(part.returned, if is_cleared { CLEARED } else { 0 }, None)
        });
        said.chain(returned).flatten().collect()
    }

    pub fn pieces(&self, record: RecordId) -> Vec<Piece> {
        let pieces = &self.records[record.index as usize];
        match pieces.first() {
            Some(Piece { kind: Kind::Result { call, .. }, .. }) if record.form == CLEARED => {
                vec![Piece::text(Kind::cleared(call), "[Old tool result content cleared]")]
            }
            _ => pieces.clone(),
        }
    }

    /// The sessions that this one started, as they would be found beside it in a database.
    pub fn subagents(&self, database: &Locator) -> Vec<Subagent> {
        let parts = (0..self.order.len()).flat_map(|place| self.at(place).parts.values());
        let subagent = |(id, call): &(String, String)| Subagent {
            id: id.clone(),
            locator: Locator { key: Some(id.clone()), ..database.clone() },
            call: Some(call.clone()),
        };
        parts.filter_map(|part| part.notes.subagent.as_ref()).map(subagent).collect()
    }
}

impl Stored {
    fn compaction(&self) -> Option<&CompactionRequest> {
        self.parts.values().find_map(|part| part.notes.compaction.as_ref())
    }
}

/// A session keeps this kind of name until the model has given it one.
pub(super) fn given_title(title: &str) -> Option<String> {
    title_from(title).filter(|title| !title.starts_with("New session - "))
}
