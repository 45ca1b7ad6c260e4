//! Indexes a session's rows as they are read.

use foldhash::HashMap;
use serde::Deserialize;

use super::chain::{Context, Part, Reply, Tree};
use super::pieces::Sent;
use super::row::{self, Linked, Response, Role, Row, TitleRank};
use super::subagents::Delegations;
use super::tools;
use crate::file::{Format, Source, Span, abridge};
use crate::json::{Fields, Key, owned};
use crate::transcript::title_from;
use crate::{Entry, Locator, Moment, Outline, Piece, RecordId, Request, Subagent};

/// The forms of a record. One from `DEFERRED_TOOL` up is that tool of a preamble.
const AS_WRITTEN: u32 = 0;
const CLEARED: u32 = 1;
const PREAMBLE: u32 = 2;
const DEFERRED_TOOL: u32 = 3;

#[derive(Default)]
pub(super) struct Log {
    outline: Outline,
    tree: Tree,
    /// For each row, whether it may hold words of the user or the agent.
    speaks: Vec<bool>,
    /// The row that the next one will follow.
    leaf: Option<u32>,
    /// For each request: its first row, and its preamble if a shape was recorded.
    sent: Vec<(u32, Option<u32>)>,
    /// For each compaction, the row that it followed.
    compacted: Vec<Option<u32>>,
    responses: HashMap<Key, u32>,
    preambles: Vec<Preamble>,
    /// Preambles by the hash of a shape, and by the id of each request that used it.
    shapes: HashMap<Key, u32>,
    delegations: Delegations,
    title_rank: Option<TitleRank>,
    /// Titles that are this session's only if the row that they name turns out to be in it.
    summaries: Vec<(Key, String)>,
    awaits_summary: bool,
    turn: u32,
}

/// A recorded system prompt, with tools.
struct Preamble {
    span: Span,
    /// How many rows came before it.
    place: u32,
    has_tools: bool,
    /// For each tool, its name if it is deferred.
    deferred: Vec<Option<Key>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Whereabouts {
    session_id: Option<String>,
    agent_id: Option<String>,
    cwd: Option<String>,
    git_branch: Option<String>,
    version: Option<String>,
}

impl Log {
    fn link(
        &mut self,
        Linked { id, mut parent, is_sidechain, role, speaks, unknown }: Linked,
        span: Span,
        source: &Source,
    ) {
        // A subagent's own file has only sidechain rows; old versions mixed them into the parent's.
        if self.tree.nodes.is_empty() {
            self.outline.is_subagent = is_sidechain;
        } else if is_sidechain && !self.outline.is_subagent {
            return;
        } else if !is_sidechain && self.outline.is_subagent {
            *self = Self::default();
        }
        unknown.inspect(|kind| self.outline.note_unknown(kind, span.line));
        let is_new = self.tree.find(id).is_none();
        let moves_leaf = is_new && !matches!(role, Role::Silent { is_progress: true });
        let part = match role {
            Role::User { is_meta: true, ref answers, .. } if answers.is_empty() => Part::Addition,
            Role::User { is_prompt, answers, references, .. } => {
                self.turn += u32::from(is_prompt && is_new);
                if is_prompt && self.title_rank.is_none() {
                    let pieces = source.parse::<Sent>(span).unwrap_or_default().pieces(false);
                    self.offer_title(
                        TitleRank::FirstPrompt,
                        pieces.iter().find_map(Piece::prompt).unwrap_or_default(),
                    );
                }
                self.delegations.answered(&answers, span, source);
                Part::User { answers, references }
            }
            Role::Summary => {
                // An old or filtered log has no boundary row.
                let follows_boundary = parent
                    .and_then(|id| self.tree.find(id))
                    .is_some_and(|row| matches!(self.tree.node(row).part, Part::Boundary { .. }));
                if is_new && !std::mem::take(&mut self.awaits_summary) && !follows_boundary {
                    self.compact(None);
                    parent = None;
                }
                Part::User { answers: Vec::new(), references: Vec::new() }
            }
            Role::Assistant(response) => Part::Response(self.respond(*response, id)),
            Role::Boundary(boundary) => {
                if is_new {
                    self.compact(boundary.automatic);
                    self.awaits_summary = true;
                }
                parent = None;
                self.tree.boundary(&boundary)
            }
            Role::Command { window } => {
                window.inspect(|(model, tokens)| {
                    self.outline.report_window(model.trim_end_matches("[1m]").into(), *tokens)
                });
                Part::Addition
            }
            Role::Attachment => Part::Addition,
            Role::Snapshot { has_tools } => {
                self.add_preamble(span, has_tools, Vec::new());
                Part::Silent
            }
            Role::Clearing(ids) => Part::Clearing(ids),
            Role::Silent { .. } => Part::Silent,
        };
        let row = self.tree.add(id, parent, span, self.outline.requests.len() as u32, part);
        self.speaks.push(speaks);
        self.leaf = if moves_leaf { Some(row) } else { self.leaf };
    }

    /// Adds the next row to its response, and returns that response's index.
    fn respond(&mut self, response: Response, row_id: Key) -> u32 {
        let (row, next) = (self.tree.nodes.len() as u32, self.tree.responses.len() as u32);
        let index = *self.responses.entry(response.id.unwrap_or(row_id)).or_insert(next);
        if index == next {
            self.tree.responses.push(Reply::default());
        }
        let reply = &mut self.tree.responses[index as usize];
        reply.rows.push(row);
        reply.calls.extend(response.calls);
        reply.largest_output = reply.largest_output.max(response.output);
        reply.is_final |= response.is_final;
        if response.prompt > 0 && reply.request.is_none() {
            reply.request = Some(self.outline.requests.len() as u32);
            let model = self.outline.use_model(&response.model);
            self.outline.requests.push(Request {
                model,
                time: response.time,
                turn: self.turn,
                ..Request::default()
            });
            self.sent.push((
                reply.rows[0],
                response.request.and_then(|id| self.shapes.get(&id).copied()),
            ));
        }
        if let Some(request) = reply.request.map(|index| &mut self.outline.requests[index as usize])
        {
            request.prompt = if response.prompt > 0 { response.prompt } else { request.prompt };
            request.output = reply.is_final.then_some(reply.largest_output);
        }
        response.servers.into_iter().for_each(|server| self.outline.call_server(server));
        self.delegations.started(response.delegations);
        index
    }

    fn add_preamble(&mut self, span: Span, has_tools: bool, deferred: Vec<Option<Key>>) -> u32 {
        self.preambles.push(Preamble {
            span,
            place: self.tree.nodes.len() as u32,
            has_tools,
            deferred,
        });
        self.preambles.len() as u32 - 1
    }

    /// The snapshot in force at `row`. Its tools are recorded only after the first response.
    fn snapshot_at(&self, row: u32) -> Option<u32> {
        let latest =
            self.preambles.partition_point(|preamble| preamble.place < row).saturating_sub(1);
        let has_tools =
            |&index: &usize| self.preambles.get(index).is_some_and(|preamble| preamble.has_tools);
        let with_tools = [latest, latest + 1, latest.saturating_sub(1)].into_iter().find(has_tools);
        let chosen = with_tools.unwrap_or(latest);
        // A session that began before snapshots were recorded has none for its early requests.
        let is_near = |first: &Preamble| {
            self.sent.partition_point(|&(sent, _)| sent < first.place)
                <= self.sent.partition_point(|&(sent, _)| sent <= row)
        };
        self.preambles.first().is_some_and(is_near).then_some(chosen as u32)
    }

    fn compact(&mut self, automatic: Option<bool>) {
        self.outline.compacted(automatic);
        self.compacted.push(self.leaf);
    }

    fn entries_of(&self, context: &Context, request: Option<(u32, Option<u32>)>) -> Vec<Entry> {
        let preamble_of =
            |(row, shape): (u32, Option<u32>)| shape.or_else(|| self.snapshot_at(row));
        let preamble = preamble_of(request.unwrap_or((u32::MAX, None)));
        let first_sent =
            self.sent.iter().position(|&request| preamble_of(request) == preamble).unwrap_or(0);
        let of_preamble = |index: u32, form, since| Entry {
            record: RecordId { index, form },
            since,
            response_to: None,
            line: self.preambles[index as usize].span.line,
        };
        let mut deferred = preamble
            .map(|index| self.preambles[index as usize].deferred.clone())
            .unwrap_or_default();
        let mut entries =
            Vec::from_iter(preamble.map(|index| of_preamble(index, PREAMBLE, first_sent as u32)));
        for index in context.rows.iter().copied() {
            let node = self.tree.node(index);
            let mut entry = Entry {
                record: RecordId { index, form: AS_WRITTEN },
                since: node.since,
                response_to: None,
                line: node.span.line,
            };
            let mut loaded = Vec::new();
            match &node.part {
                Part::Response(response) => {
                    entry.response_to = self.tree.responses[*response as usize].request
                }
                Part::User { answers, .. }
                    if answers.iter().any(|call| context.cleared.contains(call)) =>
                {
                    entry.record.form = CLEARED
                }
                Part::User { references, .. } => {
                    for (tool, name) in (0..).zip(&mut deferred).filter(|_| !references.is_empty())
                    {
                        let is_loaded = name.take_if(|name| references.contains(name)).is_some();
                        loaded.extend(
                            preamble
                                .filter(|_| is_loaded)
                                .map(|index| of_preamble(index, DEFERRED_TOOL + tool, node.since)),
                        );
                    }
                }
                Part::Addition if !context.cleared.contains(&node.id) => {}
                _ => continue,
            }
            entries.push(entry);
            entries.append(&mut loaded);
        }
        entries
    }

    fn offer_title(&mut self, rank: TitleRank, text: &str) {
        if Some(rank) >= self.title_rank
            && let Some(title) = title_from(text)
        {
            (self.title_rank, self.outline.title) = (Some(rank), Some(title));
        }
    }
}

impl Format for Log {
    type Row = Row;

    fn new(_: &Locator) -> Self {
        Self::default()
    }

    fn skim(record: &str) -> serde_json::Result<Row> {
        row::skim(&abridge(record))
    }

    fn push(&mut self, row: Row, span: Span, source: &Source) {
        match row {
            Row::Linked(linked) => self.link(linked, span, source),
            Row::Title { rank: TitleRank::Summary, text, leaf } => {
                self.summaries.extend(leaf.map(|leaf| (leaf, text)))
            }
            Row::Title { rank, text, .. } => self.offer_title(rank, &text),
            Row::Shape { hash: Some(hash), deferred } if !self.shapes.contains_key(&hash) => {
                let preamble = self.add_preamble(span, true, deferred);
                self.shapes.insert(hash, preamble);
            }
            Row::Request { id: Some(id), shape: Some(hash) }
                if let Some(&preamble) = self.shapes.get(&hash) =>
            {
                self.shapes.insert(id, preamble);
            }
            Row::Shape { .. } | Row::Request { .. } | Row::Bookkeeping => {}
            Row::Unknown(kind) => self.outline.note_unknown(&kind, span.line),
        }
    }

    fn settle(&mut self, source: &Source) {
        let own: Vec<_> =
            self.summaries.extract_if(.., |(leaf, _)| self.tree.find(*leaf).is_some()).collect();
        own.iter().for_each(|(_, text)| self.offer_title(TitleRank::Summary, text));
        let read =
            |row: u32| source.parse::<Whereabouts>(self.tree.node(row).span).unwrap_or_default();
        let (Some(last), outline) = (self.leaf.map(read), &mut self.outline) else { return };
        // The agent may change folder as it works; the project is where it started.
        outline.folder = outline.folder.take().or_else(|| read(0).cwd.or(last.cwd).map(Into::into));
        let id = last.agent_id.filter(|_| outline.is_subagent).or(last.session_id);
        outline.id = id.unwrap_or_else(|| std::mem::take(&mut outline.id));
        outline.branch =
            last.git_branch.as_deref().and_then(owned).filter(|branch| branch != "HEAD");
        outline.version = last.version;
    }

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn outline_mut(&mut self) -> &mut Outline {
        &mut self.outline
    }

    fn entries(&self, moment: Moment) -> Vec<Entry> {
        let (context, request) = match moment {
            Moment::Request(index) => {
                (self.tree.before(self.sent[index].0), Some(self.sent[index]))
            }
            Moment::Now => (self.tree.through(self.leaf), self.sent.last().copied()),
        };
        self.entries_of(&context, request)
    }

    fn before_compaction(&self, index: usize) -> Vec<Entry> {
        let request = self.outline.compactions[index].after.checked_sub(1);
        self.entries_of(
            &self.tree.through(self.compacted[index]),
            request.map(|last| self.sent[last]),
        )
    }

    fn may_speak(&self, RecordId { index, form }: RecordId, _: &Source) -> bool {
        form == AS_WRITTEN && self.speaks[index as usize]
    }

    fn pieces(&self, RecordId { index, form }: RecordId, source: &Source) -> Vec<Piece> {
        let preamble = || source.value(self.preambles[index as usize].span);
        match form {
            AS_WRITTEN | CLEARED => source
                .parse::<Sent>(self.tree.node(index).span)
                .unwrap_or_default()
                .pieces(form == CLEARED),
            PREAMBLE => tools::preamble(&preamble()),
            _ => tools::definitions(
                preamble()["shape"].list("tools").get((form - DEFERRED_TOOL) as usize).into_iter(),
            ),
        }
    }

    fn subagents(&self, locator: &Locator) -> Vec<Subagent> {
        self.delegations.subagents(&locator.path, self.outline.is_subagent)
    }
}
