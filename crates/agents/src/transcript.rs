use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;

use crate::{Error, Locator, Piece};

/// One session, indexed. Text stays on disk until a record's pieces are asked for.
pub trait Transcript: Send + Sync {
    /// Reads what was written since the last call.
    fn refresh(&mut self) -> Result<Change, Error>;
    fn outline(&self) -> &Outline;
    /// The records in the context window at that moment, in the order sent.
    fn entries(&self, moment: Moment) -> Vec<Entry>;
    /// The records in the window just before one of the outline's compactions.
    fn before_compaction(&self, index: usize) -> Vec<Entry>;
    /// False only where it is sure that [`Piece::speech`] would find none. Far cheaper than `pieces`.
    fn may_speak(&self, _record: RecordId) -> bool {
        true
    }
    /// Empty if the file has been replaced since the last refresh.
    fn pieces(&self, record: RecordId) -> Vec<Piece>;
    fn subagents(&self) -> Vec<Subagent>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Grew,
    /// The file was cut short or replaced: earlier record ids mean nothing now.
    Restarted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// What the request with this index sent.
    Request(usize),
    /// After everything written so far.
    Now,
}

/// Names content that never changes: when an agent rewrites a record, its id changes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId {
    pub(crate) index: u32,
    /// Which form of the record, such as a tool result after it was cleared.
    pub(crate) form: u32,
}

impl RecordId {
    pub(crate) fn at(index: usize) -> Self {
        Self { index: index as u32, form: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub record: RecordId,
    /// The index of the first request that can have sent it.
    pub since: u32,
    /// The index of the request whose response it is part of.
    pub response_to: Option<u32>,
    /// Where it is in the file, from 1, if the file has a record a line.
    pub line: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub id: String,
    pub title: Option<String>,
    /// The working directory that the agent recorded.
    pub folder: Option<PathBuf>,
    pub branch: Option<String>,
    pub version: Option<String>,
    /// The model last chosen, which is known before its first request for some agents.
    pub model: Option<Arc<str>>,
    pub is_subagent: bool,
    /// Model calls of this thread that reported a prompt size, rewound ones included.
    pub requests: Vec<Request>,
    pub compactions: Vec<Compaction>,
    /// Window sizes that the agent reported, with the model that each is for, oldest first.
    pub windows: Vec<(Arc<str>, u64)>,
    /// MCP servers whose tools were called, each with the number of requests made by then.
    pub servers_called: Vec<(String, usize)>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The reported prompt size, cached tokens included.
    pub prompt: u64,
    /// The reported size of the response with its thinking, once that is final.
    pub output: Option<u64>,
    /// The part of `output` that was thinking, where the agent reports it.
    pub thinking: Option<u64>,
    pub model: Arc<str>,
    pub time: Option<Timestamp>,
    /// How many prompts the user had sent.
    pub turn: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Compaction {
    /// How many requests came before it.
    pub after: usize,
    /// `None` where the agent does not record who started it.
    pub automatic: Option<bool>,
}

/// Records that could not be taken as they are, counted by cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub flaw: Flaw,
    pub count: usize,
    pub first_line: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Not JSON, or not of the shape that its kind has.
    Broken,
    /// Loaded, with question marks for the bytes that are not UTF-8.
    NotUtf8,
    TooLong,
    UnknownKind(String),
}

#[derive(Clone, Debug)]
pub struct Subagent {
    pub id: String,
    pub locator: Locator,
    /// The tool call that started it, where the agent records that.
    pub call: Option<String>,
}

impl Outline {
    /// Whether the agent that wrote it is at least that version. One of unknown age counts as new.
    pub(crate) fn is_from(&self, version: [u32; 3]) -> bool {
        let numbers = |own: &str| {
            own.split(['.', '-']).map_while(|part| part.parse().ok()).collect::<Vec<u32>>()
        };
        self.version
            .as_deref()
            .map(numbers)
            .filter(|own| !own.is_empty())
            .is_none_or(|own| own[..] >= version[..])
    }

    /// A file full of different unknown kinds must not fill memory, or the screen.
    const MOST_PROBLEMS: usize = 32;

    pub(crate) fn note(&mut self, flaw: Flaw, line: Option<u32>) {
        let flaw = match flaw {
            Flaw::UnknownKind(_) if self.problems.len() >= Self::MOST_PROBLEMS => {
                Flaw::UnknownKind("…".to_owned())
            }
            flaw => flaw,
        };
        match self.problems.iter_mut().find(|problem| problem.flaw == flaw) {
            Some(problem) => problem.count += 1,
            None => self.problems.push(Problem { flaw, count: 1, first_line: line }),
        }
    }

    pub(crate) fn note_unknown(&mut self, kind: &str, line: Option<u32>) {
        self.note(Flaw::UnknownKind(ctxpane_text::one_line(kind, 40)), line);
    }

    /// Sets the current model, sharing the name between its requests.
    pub(crate) fn use_model(&mut self, name: &str) -> Arc<str> {
        let current = self.model.take().filter(|model| **model == *name);
        self.model.insert(current.unwrap_or_else(|| name.into())).clone()
    }

    pub(crate) fn report_window(&mut self, model: Arc<str>, tokens: u64) {
        let report = (model, tokens);
        if tokens > 0 && self.windows.last() != Some(&report) {
            self.windows.push(report);
        }
    }

    pub(crate) fn call_server(&mut self, server: String) {
        if !self.servers_called.iter().any(|(known, _)| *known == server) {
            self.servers_called.push((server, self.requests.len()));
        }
    }

    pub(crate) fn compacted(&mut self, automatic: Option<bool>) {
        self.compactions.push(Compaction { after: self.requests.len(), automatic });
    }

    /// Whether a compaction has replaced what the last request sent.
    pub fn just_compacted(&self) -> bool {
        self.compactions.last().is_some_and(|compaction| compaction.after == self.requests.len())
    }
}

/// A prompt or an agent's own title, as the name of a session.
pub(crate) fn title_from(text: &str) -> Option<String> {
    Some(ctxpane_redact::opening(text, 80)).filter(|title| !title.is_empty())
}
