use serde::Deserialize;
use serde_json::Value;

use super::message::{Message, Part};
use super::thread::{Thread, given_title};
use crate::file::{Format, Source, Span};
use crate::json::{Fields, owned};
use crate::{Entry, Locator, Moment, Outline, Piece, RecordId, Subagent};

pub(super) struct Export(Thread);

#[derive(Deserialize)]
pub(super) struct Document {
    info: Value,
    messages: Vec<Exported>,
}

/// Read one at a time, so that the display copies in a large export are never all in memory.
#[derive(Deserialize)]
#[serde(from = "Value")]
struct Exported(Message, Vec<Part>);

impl From<Value> for Exported {
    fn from(exported: Value) -> Self {
        if let Some(kind) = exported["type"].as_str() {
            let (message, parts) = super::message_v2::read(exported.text("id"), kind, &exported);
            return Self(message, parts);
        }
        let message = Message::read(exported["info"].text("id"), &exported["info"]);
        let parts =
            exported.list("parts").iter().map(|part| Part::read(part, message.role)).collect();
        Self(message, parts)
    }
}

impl Format for Export {
    type Row = Document;

    fn new(_: &Locator) -> Self {
        Self(Thread::default())
    }

    fn skim(record: &str) -> serde_json::Result<Document> {
        serde_json::from_str(record)
    }

    fn push(&mut self, Document { info, messages }: Document, _: Span, _: &Source) {
        let thread = &mut self.0;
        thread.outline.id = info.text("id").to_owned();
        thread.outline.title = given_title(info.text("title"));
        thread.outline.folder = owned(info.text("directory")).map(Into::into);
        thread.outline.version = owned(info.text("version"));
        thread.outline.is_subagent = info["parentID"].is_string();
        thread.reverted = owned(info["revert"].text("messageID"));
        for (place, Exported(mut message, parts)) in (0..).zip(messages) {
            if message.id.is_empty() {
                message.id = place.to_string();
            }
            let id = message.id.clone();
            thread.put_message(place, message);
            thread.put_parts(&id, parts);
        }
        thread.settle();
    }

    fn outline(&self) -> &Outline {
        &self.0.outline
    }

    fn outline_mut(&mut self) -> &mut Outline {
        &mut self.0.outline
    }

    fn entries(&self, moment: Moment) -> Vec<Entry> {
        self.0.entries(moment)
    }

    fn before_compaction(&self, index: usize) -> Vec<Entry> {
        self.0.before_compaction(index)
    }

    fn pieces(&self, record: RecordId, _: &Source) -> Vec<Piece> {
        self.0.pieces(record)
    }

    /// An export holds one session: its subagents stayed in the database.
    fn subagents(&self, _: &Locator) -> Vec<Subagent> {
        Vec::new()
    }
}
