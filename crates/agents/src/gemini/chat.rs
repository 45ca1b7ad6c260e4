//! Replays a chat's changes, remembering the list of messages that each request sent.

use foldhash::{HashMap, HashSet};

use super::row::{self, Content, Header, Message, Row, Speaker};
use super::{Gemini, pieces, project};
use crate::file::{self, Format, Source, Span};
use crate::history::{History, Position};
use crate::json::{Fields, Key};
use crate::transcript::title_from;
use crate::{Action, Entry, Kind, Locator, Moment, Outline, Piece, RecordId, Request, Subagent};

#[derive(Default)]
pub(super) struct Chat {
    outline: Outline,
    project_hash: String,
    /// Every version of every message.
    records: Vec<Record>,
    /// The messages as they stand, by record.
    current: Vec<usize>,
    history: History,
    /// Where the first messages of `current` are in `history`; the rest changed since.
    linked: Vec<Position>,
    /// What each request sent.
    sent: Vec<Position>,
    /// The messages before the list was last replaced, and before each compaction.
    replaced: Position,
    compacted: Vec<Position>,
    known: HashMap<Key, Known>,
    turn: u32,
    subagent_calls: HashMap<String, String>,
}

#[derive(Clone)]
struct Record {
    id: Key,
    span: Span,
    from_user: bool,
    content: Content,
    calls: Vec<Option<Key>>,
}

/// What stays true of a message through all its versions.
#[derive(Clone, Copy)]
struct Known {
    since: u32,
    request: Option<u32>,
    is_snapshot: bool,
}

impl Chat {
    fn place_of(&self, id: Key) -> Option<usize> {
        self.current.iter().rposition(|&record| self.records[record].id == id)
    }

    fn put(&mut self, place: Option<usize>, record: Record) -> usize {
        let place = place.unwrap_or(self.current.len());
        self.current.resize(self.current.len().max(place + 1), 0);
        self.current[place] = self.records.len();
        self.records.push(record);
        self.linked.truncate(place);
        place
    }

    fn entry(&self, record: usize) -> Entry {
        let Record { id, span, .. } = self.records[record];
        let Known { since, request, .. } = self.known[&id];
        let since = request.map_or(since, |request| request + 1);
        Entry { record: RecordId::at(record), since, response_to: request, line: span.line }
    }

    /// The history of the first `count` messages.
    fn link(&mut self, count: usize) -> Position {
        for place in self.linked.len()..count {
            self.history.end = self.linked.last().copied().unwrap_or_default();
            let position = self.history.push(self.entry(self.current[place]));
            self.linked.push(position);
        }
        count.checked_sub(1).map(|last| self.linked[last]).unwrap_or_default()
    }

    fn message(&mut self, message: Message, line: Span, source: &Source) {
        let Message { id, speaker, mut content, tokens, .. } = message;
        match &speaker {
            Speaker::Nobody => return,
            Speaker::Unknown(kind) => return self.outline.note_unknown(kind, line.line),
            Speaker::User | Speaker::Model => {}
        }
        let from_user = speaker == Speaker::User;
        let earlier = self.known.get(&id).copied();
        let since = self.outline.requests.len() as u32;
        let mut known = earlier.unwrap_or(Known { since, request: None, is_snapshot: false });
        if from_user && content.is_snapshot && !known.is_snapshot {
            known.is_snapshot = true;
            self.outline.compacted(None);
            let standing = self.link(self.current.len());
            let replaced = std::mem::take(&mut self.replaced);
            self.compacted.push(if replaced == Position::default() { standing } else { replaced });
        }
        content.span = content.span.map(|span| span.inside(line));
        let calls = message.calls.iter().map(|(call, _)| Key::of(call)).collect();
        let record = Record { id, span: message.span.inside(line), from_user, content, calls };
        let place = self.put(earlier.and_then(|_| self.place_of(id)), record);
        self.subagent_calls
            .extend(message.calls.into_iter().filter_map(|(call, agent)| Some((agent?, call))));

        if !from_user && tokens.input.0 > 0 {
            let request = Request {
                prompt: tokens.input.0,
                output: Some(tokens.output.0 + tokens.thoughts.0),
                thinking: Some(tokens.thoughts.0),
                model: self.outline.use_model(&message.model),
                time: message.time,
                turn: self.turn,
            };
            if let Some(index) = known.request {
                let first = &mut self.outline.requests[index as usize];
                *first = Request { turn: first.turn, ..request };
            } else {
                known.request = Some(since);
                self.outline.requests.push(request);
                let sent = self.link(place);
                self.sent.push(sent);
            }
        }
        self.known.insert(id, known);
        self.learn_from(self.current[place], earlier.is_none(), source);
    }

    /// Counts the user's turns, and takes the title and the folder from the first that tell them.
    fn learn_from(&mut self, record: usize, is_new: bool, source: &Source) {
        const RECORDS_TO_SEARCH: usize = 200;
        let Record { from_user, ref content, .. } = self.records[record];
        let may_be_prompt = from_user && is_new && content.answers.is_empty();
        let may_name_folder =
            !from_user && self.outline.folder.is_none() && record < RECORDS_TO_SEARCH;
        if !may_be_prompt && !may_name_folder {
            return;
        }
        let pieces = self.pieces(RecordId::at(record), source);
        if let Some(prompt) = pieces.iter().find_map(Piece::prompt) {
            self.turn += 1;
            self.outline.title = self.outline.title.take().or_else(|| title_from(prompt));
        }
        for piece in pieces.iter().filter(|_| may_name_folder) {
            let Kind::Call(call) = &piece.kind else { continue };
            let path = match &call.action {
                Action::Read { path, .. } => Some(path),
                Action::Edit { paths } => paths.first(),
                _ => None,
            };
            let folder = path.and_then(|path| project::containing(path, &self.project_hash));
            self.outline.folder = self.outline.folder.take().or(folder);
        }
    }

    fn with_results(&self, messages: &[Entry]) -> Vec<Entry> {
        let record = |entry: &Entry| &self.records[entry.record.index as usize];
        // A result can stand both beside its call and in the user turn that follows.
        let answered: HashSet<&Key> =
            messages.iter().flat_map(|entry| &record(entry).content.answers).collect();
        let with_results = |entry: &Entry| {
            let mut entries = vec![*entry];
            for (form, call) in (1..).zip(&record(entry).calls) {
                if call.is_none_or(|call| !answered.contains(&call)) {
                    let record = RecordId { form, ..entry.record };
                    entries.push(Entry { record, response_to: None, ..*entry });
                }
            }
            entries
        };
        messages.iter().flat_map(with_results).collect()
    }

    fn header(&mut self, header: Header, replaces: bool, line: Span, source: &Source) {
        if !header.id.is_empty() {
            self.outline.id = header.id;
        }
        if !header.project_hash.is_empty() {
            self.project_hash = header.project_hash;
        }
        self.outline.is_subagent |= header.is_subagent;
        self.outline.title = title_from(&header.summary).or(self.outline.title.take());
        if let Some(messages) = header.messages {
            if replaces {
                self.replaced = self.link(self.current.len());
                (self.current, self.linked) = Default::default();
            }
            messages.into_iter().for_each(|message| self.message(message, line, source));
            self.replaced = Position::default();
        }
    }

    fn patch(&mut self, contents: Vec<(Key, Content)>, removed: &[Key], order: &[Key], line: Span) {
        for (id, mut content) in contents {
            if let Some(place) = self.place_of(id) {
                content.span = content.span.map(|span| span.inside(line));
                let record = Record { content, ..self.records[self.current[place]].clone() };
                self.put(Some(place), record);
            }
        }
        if !removed.is_empty() || !order.is_empty() {
            let removed: HashSet<&Key> = removed.iter().collect();
            let ranks: HashMap<&Key, usize> = order.iter().zip(0..).collect();
            self.current.retain(|&record| !removed.contains(&self.records[record].id));
            // Messages that the order leaves out stay in front.
            self.current.sort_by_key(|&record| ranks.get(&self.records[record].id));
            self.linked.clear();
        }
    }
}

impl Format for Chat {
    type Row = Row;

    fn new(locator: &Locator) -> Self {
        let folder = project::recorded_beside(&locator.path);
        Self { outline: Outline { folder, ..Outline::default() }, ..Self::default() }
    }

    fn skim(record: &str) -> serde_json::Result<Row> {
        row::skim(record)
    }

    fn push(&mut self, row: Row, line: Span, source: &Source) {
        match row {
            Row::Message(message) => self.message(message, line, source),
            Row::Header { header, replaces } => self.header(header, replaces, line, source),
            Row::Patch { contents, removed, order } => self.patch(contents, &removed, &order, line),
            Row::Rewind(id) => {
                let kept = id.and_then(|id| self.place_of(id)).unwrap_or(0);
                self.current.truncate(kept);
                self.linked.truncate(kept);
            }
            Row::Unknown(kind) => self.outline.note_unknown(&kind, line.line),
        }
    }

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn outline_mut(&mut self) -> &mut Outline {
        &mut self.outline
    }

    fn entries(&self, moment: Moment) -> Vec<Entry> {
        self.with_results(&match moment {
            Moment::Request(index) => self.history.entries(self.sent[index]),
            Moment::Now => self.current.iter().map(|&record| self.entry(record)).collect(),
        })
    }

    fn before_compaction(&self, index: usize) -> Vec<Entry> {
        self.with_results(&self.history.entries(self.compacted[index]))
    }

    fn pieces(&self, id: RecordId, source: &Source) -> Vec<Piece> {
        let record = &self.records[id.index as usize];
        if let Some(call) = id.form.checked_sub(1) {
            let message = source.value(record.span);
            return message
                .list("toolCalls")
                .get(call as usize)
                .map(pieces::recorded_result)
                .unwrap_or_default();
        }
        let parts = pieces::parts_of(
            record.content.span.map(|span| source.value(span)).unwrap_or_default(),
        );
        if record.from_user {
            pieces::user(&parts)
        } else {
            pieces::model(&source.value(record.span), &parts)
        }
    }

    fn subagents(&self, locator: &Locator) -> Vec<Subagent> {
        let subagent = |path: std::path::PathBuf| {
            let id = path.file_stem()?.to_str()?.to_owned();
            let call = self.subagent_calls.get(&id).cloned();
            Some(Subagent { id, locator: Locator::file(&Gemini, &path), call })
        };
        file::beside(&locator.path, &self.outline.id).filter_map(subagent).collect()
    }
}
