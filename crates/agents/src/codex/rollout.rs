//! Replays a rollout, remembering the history that each request sent.

use std::path::PathBuf;
use std::sync::OnceLock;

use jiff::Timestamp;
use serde_json::Value;

use super::row::{self, Info, Item, Role, Row, Usage};
use super::{Codex, messages, rollout_of, tools};
use crate::file::{self, Format, Source, Span};
use crate::history::{History, Position};
use crate::json::{Fields, owned};
use crate::transcript::title_from;
use crate::{Entry, Kind, Locator, Moment, Outline, Piece, RecordId, Request, Subagent};

const USUAL_OUTPUT_LIMIT: u64 = 40_000;
/// What a compaction that recorded only its summary kept of the user's messages.
const KEPT_PROMPT_BYTES: u32 = 80_000;
const DEEPEST_FORK: usize = 32;

#[derive(Default)]
pub(super) struct Rollout {
    outline: Outline,
    path: PathBuf,
    records: Vec<Record>,
    history: History,
    /// What each request sent.
    sent: Vec<Position>,
    /// The history that each compaction replaced.
    compacted: Vec<Position>,
    /// The history before each of the user's turns, to roll back to.
    turns: Vec<Position>,
    pending: Pending,
    totals: Option<Usage>,
    output_limit: Option<u64>,
    /// The system prompt, which is in the first line and not in the history.
    instructions: Option<Entry>,
    base: Option<Base>,
    forks_above: usize,
    spawned: Vec<Spawned>,
}

enum Record {
    Item {
        span: Span,
        role: Role,
        output_limit: u64,
    },
    Instructions(Span),
    Summary(Span),
    /// Stands for the whole history of the thread that this one was forked from.
    Base,
}

/// Usage is reported after a response's items, or before them in early versions.
#[derive(Default)]
enum Pending {
    #[default]
    Nothing,
    /// A response has begun after this history, with these items so far.
    Usage(Position, Vec<Position>),
    /// The last request's items are still to come.
    Items,
}

/// A fork does not repeat the history that it starts from.
struct Base {
    thread: String,
    end: u64,
    read: OnceLock<Option<(Box<Rollout>, Source)>>,
}

struct Spawned {
    call: String,
    thread: String,
    name: String,
    path: OnceLock<PathBuf>,
}

impl Rollout {
    fn entry(&mut self, record: Record, line: Option<u32>) -> Entry {
        self.records.push(record);
        Entry {
            record: RecordId::at(self.records.len() - 1),
            since: self.outline.requests.len() as u32,
            response_to: None,
            line,
        }
    }

    fn meta(&mut self, meta: &Value, line: Span) {
        self.outline.id = meta.text("id").to_owned();
        self.outline.folder = owned(meta.text("cwd")).map(Into::into);
        self.outline.branch = owned(meta["git"].text("branch"));
        self.outline.version = owned(meta.text("cli_version"));
        self.outline.is_subagent = meta["source"].get("subagent").is_some();
        if meta["base_instructions"].is_object() {
            self.instructions = Some(self.entry(Record::Instructions(line), line.line));
        }
        if let Some(end) = meta["history_base"].number("end_byte_offset") {
            self.base = Some(Base {
                thread: meta["history_base"].text("thread_id").to_owned(),
                end,
                read: OnceLock::new(),
            });
            let entry = self.entry(Record::Base, None);
            self.history.push(entry);
        }
    }

    fn add(&mut self, Item { span, role, server }: Item, line: Span) -> Position {
        if let Role::Unknown(kind) = &role {
            self.outline.note_unknown(kind, line.line);
        }
        server.into_iter().for_each(|server| self.outline.call_server(server));
        let output_limit = self.output_limit.unwrap_or(USUAL_OUTPUT_LIMIT);
        let entry =
            self.entry(Record::Item { span: span.inside(line), role, output_limit }, line.line);
        self.history.push(entry)
    }

    fn item(&mut self, item: Item, line: Span, source: &Source) {
        let (role, before) = (item.role.clone(), self.history.end);
        let position = self.add(item, line);
        match (role, &mut self.pending) {
            (Role::Model, Pending::Nothing) => {
                self.pending = Pending::Usage(before, vec![position])
            }
            (Role::Model, Pending::Usage(_, items)) => items.push(position),
            (Role::Model, Pending::Items) => self.assign_to_last_request(position),
            (Role::Prompt, _) => {
                self.turns.push(before);
                self.pending = Pending::Nothing;
                if self.outline.title.is_none() {
                    let pieces = self.pieces(RecordId::at(self.records.len() - 1), source);
                    self.outline.title = pieces
                        .iter()
                        .find_map(Piece::prompt)
                        .map(messages::request_in)
                        .and_then(title_from);
                }
            }
            _ => {}
        }
    }

    fn assign_to_last_request(&mut self, item: Position) {
        let requests = self.outline.requests.len() as u32;
        if let Some(entry) = self.history.entry_mut(item) {
            (entry.response_to, entry.since) = (requests.checked_sub(1), requests);
        }
    }

    fn usage(&mut self, time: Option<Timestamp>, info: &Info) {
        let model = self.outline.model.clone().unwrap_or_default();
        self.outline.report_window(model.clone(), info.model_context_window.0);
        let is_repeat =
            std::mem::replace(&mut self.totals, info.total_token_usage) == info.total_token_usage;
        let Some(usage) =
            info.last_token_usage.filter(|usage| usage.input_tokens.0 > 0 && !is_repeat)
        else {
            return;
        };
        self.outline.requests.push(Request {
            prompt: usage.input_tokens.0,
            output: Some(usage.output_tokens.0),
            thinking: Some(usage.reasoning_output_tokens.0),
            model,
            time,
            turn: self.turns.len() as u32,
        });
        if let Pending::Usage(sent, items) = std::mem::take(&mut self.pending) {
            self.sent.push(sent);
            // Tools that ran before the usage was written are in the next request, not in this one.
            let later: Vec<Position> = self
                .history
                .back_from(self.history.end)
                .take_while(|&position| position != sent)
                .collect();
            for position in later {
                self.history
                    .entry_mut(position)
                    .into_iter()
                    .for_each(|entry| entry.since = self.sent.len() as u32);
            }
            items.into_iter().for_each(|item| self.assign_to_last_request(item));
        } else {
            self.sent.push(self.history.end);
            self.pending = Pending::Items;
        }
    }

    fn compacted(&mut self, replacement: Option<Vec<Item>>, line: Span) {
        self.outline.compacted(None);
        self.pending = Pending::Nothing;
        let old = std::mem::take(&mut self.history.end);
        self.compacted.push(old);
        if let Some(items) = replacement {
            return items.into_iter().for_each(|item| _ = self.add(item, line));
        }
        let (mut kept, mut room) = (Vec::new(), Some(KEPT_PROMPT_BYTES));
        for entry in self.history.entries(old).into_iter().rev() {
            if let Record::Item { span, role: Role::Prompt, .. } =
                self.records[entry.record.index as usize]
            {
                room = room.and_then(|room| room.checked_sub(span.bytes));
                kept.extend(room.map(|_| entry));
            }
        }
        let summary = self.entry(Record::Summary(line), line.line);
        kept.into_iter().rev().chain([summary]).for_each(|entry| _ = self.history.push(entry));
    }

    fn base(&self) -> Option<&(Box<Self>, Source)> {
        let base = self.base.as_ref().filter(|_| self.forks_above < DEEPEST_FORK)?;
        let read = || {
            let path = rollout_of(&base.thread, &self.path)?;
            let mut rollout = Box::new(Self {
                path: path.clone(),
                forks_above: self.forks_above + 1,
                ..Self::default()
            });
            let source = file::read_start(&mut *rollout, &path, base.end).ok()?;
            Some((rollout, source))
        };
        base.read.get_or_init(read).as_ref()
    }

    /// A record's form is how many forks back it was written.
    fn with_base(&self, entry: Entry) -> Vec<Entry> {
        let Record::Base = self.records[entry.record.index as usize] else { return vec![entry] };
        let inherited = |Entry { record, .. }| Entry {
            record: RecordId { form: record.form + 1, ..record },
            ..entry
        };
        self.base()
            .map(|(base, _)| base.entries(Moment::Now))
            .unwrap_or_default()
            .into_iter()
            .map(inherited)
            .collect()
    }

    fn entries_to(&self, end: Position) -> Vec<Entry> {
        let own = self.history.entries(end);
        let brings_instructions = |entry: &Entry| match self.records[entry.record.index as usize] {
            Record::Base => self.base().is_some(),
            ref record => matches!(record, Record::Item { role: Role::Tools, .. }),
        };
        let instructions = self.instructions.filter(|_| !own.iter().any(brings_instructions));
        instructions.into_iter().chain(own).flat_map(|entry| self.with_base(entry)).collect()
    }

    fn item_pieces(&self, item: &Value, output_limit: u64) -> Vec<Piece> {
        match item.text("type") {
            "message" => messages::pieces(item),
            "reasoning" => vec![messages::reasoning(item)],
            "compaction" | "compaction_summary" => vec![messages::sealed_summary(item)],
            "additional_tools" | "tool_search_output" => tools::definitions(item),
            "agent_message" => {
                let author =
                    self.spawned.iter().find(|spawned| spawned.name == item.text("author"));
                let kind = author.map_or_else(
                    || Kind::Reminder("agent message".to_owned()),
                    |author| Kind::result(&author.call, false),
                );
                vec![Piece::text(
                    kind,
                    item.list("content").iter().map(|part| part.text("text")).collect::<String>(),
                )]
            }
            kind if kind.ends_with("_call") => {
                vec![tools::call(
                    item,
                    self.outline
                        .folder
                        .as_ref()
                        .and_then(|folder| folder.to_str())
                        .unwrap_or_default(),
                )]
            }
            // Codex allows a fifth more than the model's limit.
            kind if kind.ends_with("_output") => {
                tools::output(item, output_limit.saturating_add(output_limit / 5) as usize)
            }
            _ => Vec::new(),
        }
    }
}

impl Format for Rollout {
    type Row = Row;

    fn new(locator: &Locator) -> Self {
        Self { path: locator.path.clone(), ..Self::default() }
    }

    fn skim(record: &str) -> serde_json::Result<Row> {
        row::skim(record)
    }

    fn push(&mut self, row: Row, line: Span, source: &Source) {
        match row {
            // A copied history brings its own first line along.
            Row::Meta(meta) if self.outline.id.is_empty() => self.meta(&meta, line),
            Row::Item(item) => self.item(item, line, source),
            Row::Turn { model, output_limit } => {
                self.outline.use_model(&model);
                self.output_limit = output_limit;
                if matches!(self.pending, Pending::Items) {
                    self.pending = Pending::Nothing;
                }
            }
            Row::Usage { time, info } => self.usage(time, &info),
            Row::Window(tokens) if self.outline.windows.is_empty() => {
                self.outline.report_window("".into(), tokens)
            }
            Row::Compacted(replacement) => self.compacted(replacement, line),
            Row::RolledBack(turns) => {
                let kept = self.turns.len().saturating_sub(turns as usize);
                self.history.end = self.turns.drain(kept..).next().unwrap_or(self.history.end);
                self.pending = Pending::Nothing;
            }
            Row::Spawned { call, thread, name }
                if self.spawned.iter().all(|known| known.thread != thread) =>
            {
                self.spawned.push(Spawned { call, thread, name, path: OnceLock::new() });
            }
            Row::ServerCalled(server) => self.outline.call_server(server),
            Row::Meta(_) | Row::Window(_) | Row::Spawned { .. } | Row::Bookkeeping => {}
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
        self.entries_to(if let Moment::Request(index) = moment {
            self.sent[index]
        } else {
            self.history.end
        })
    }

    fn before_compaction(&self, index: usize) -> Vec<Entry> {
        self.entries_to(self.compacted[index])
    }

    fn may_speak(&self, id: RecordId, source: &Source) -> bool {
        /// Longer than any answer to a question.
        const LONGEST_ANSWER: u32 = 4 << 10;
        let record = self.records.get(id.index as usize).filter(|_| id.form == 0);
        match record {
            Some(Record::Item { span, role: Role::Other, .. }) if span.bytes > LONGEST_ANSWER => {
                let start = source.read(span.start, 200).unwrap_or_default();
                memchr::memmem::find(&start, b"_output\"").is_none()
            }
            _ => true,
        }
    }

    fn pieces(&self, id: RecordId, source: &Source) -> Vec<Piece> {
        if let Some(form) = id.form.checked_sub(1) {
            return self
                .base()
                .map(|(base, source)| base.pieces(RecordId { form, ..id }, source))
                .unwrap_or_default();
        }
        match self.records[id.index as usize] {
            Record::Item { span, output_limit, .. } => {
                let item = source.value(span);
                self.item_pieces(item.get("payload").unwrap_or(&item), output_limit)
            }
            Record::Instructions(line) => vec![Piece::text(
                Kind::SystemPrompt,
                source.value(line)["payload"]["base_instructions"].text("text"),
            )],
            Record::Summary(line) => {
                vec![Piece::text(Kind::Summary, source.value(line)["payload"].text("message"))]
            }
            Record::Base => Vec::new(),
        }
    }

    fn subagents(&self, _: &Locator) -> Vec<Subagent> {
        let subagent = |spawned: &Spawned| {
            let path =
                spawned.path.get().cloned().or_else(|| rollout_of(&spawned.thread, &self.path))?;
            let locator = Locator::file(&Codex, spawned.path.get_or_init(|| path));
            Some(Subagent { id: spawned.thread.clone(), locator, call: Some(spawned.call.clone()) })
        };
        self.spawned.iter().filter_map(subagent).collect()
    }
}
