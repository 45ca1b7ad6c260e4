//! What the index needs from each record of a chat.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::pieces::{is_snapshot, parts_of};
use crate::file::{Span, parse};
use crate::json::{self, Count, Fields, Key, Str};

pub(super) enum Row {
    Message(Message),
    /// The first line, or a whole `.json` file; `$set` updates it.
    Header {
        header: Header,
        replaces: bool,
    },
    Rewind(Option<Key>),
    Patch {
        contents: Vec<(Key, Content)>,
        removed: Vec<Key>,
        order: Vec<Key>,
    },
    Unknown(String),
}

pub(super) struct Header {
    pub id: String,
    pub project_hash: String,
    pub summary: String,
    pub is_subagent: bool,
    pub messages: Option<Vec<Message>>,
}

pub(super) struct Message {
    pub id: Key,
    pub span: Span,
    pub speaker: Speaker,
    pub content: Content,
    pub model: String,
    pub time: Option<Timestamp>,
    pub tokens: Tokens,
    /// The calls whose results it carries, and the subagent that each started.
    pub calls: Vec<(String, Option<String>)>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Speaker {
    User,
    Model,
    /// A notice for the screen only.
    Nobody,
    Unknown(String),
}

#[derive(Clone, Default)]
pub(super) struct Content {
    pub span: Option<Span>,
    /// The calls that it answers.
    pub answers: Vec<Key>,
    pub is_snapshot: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tokens {
    pub input: Count,
    pub output: Count,
    pub thoughts: Count,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Raw<'a> {
    id: Str<'a>,
    #[serde(rename = "type")]
    speaker: Str<'a>,
    timestamp: Str<'a>,
    model: Str<'a>,
    content: Option<&'a RawValue>,
    tokens: Option<Tokens>,
    tool_calls: Option<Vec<RawCall<'a>>>,

    session_id: Str<'a>,
    project_hash: Str<'a>,
    summary: Str<'a>,
    kind: Str<'a>,
    messages: Option<Vec<&'a RawValue>>,
    #[serde(rename = "$set")]
    set: Option<Box<Raw<'a>>>,
    #[serde(rename = "$rewindTo")]
    rewind: Option<Str<'a>>,

    #[serde(rename = "$patch")]
    patch: Option<Box<Raw<'a>>>,
    updates: Vec<Raw<'a>>,
    remove_ids: Vec<Str<'a>>,
    order_ids: Vec<Str<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct RawCall<'a> {
    id: Str<'a>,
    agent_id: Str<'a>,
}

pub(super) fn skim(record: &str) -> serde_json::Result<Row> {
    let raw: Raw<'_> = serde_json::from_str(record)?;
    Ok(if let Some(id) = &raw.rewind {
        Row::Rewind(Key::of(id))
    } else if let Some(patch) = &raw.patch {
        let changed =
            patch.updates.iter().chain([&**patch]).filter(|update| update.content.is_some());
        let keys = |ids: &[Str<'_>]| ids.iter().filter_map(|id| Key::of(id)).collect();
        Row::Patch {
            contents: changed
                .filter_map(|raw| Some((Key::of(&raw.id)?, content(raw, record))))
                .collect(),
            removed: keys(&patch.remove_ids),
            order: keys(&patch.order_ids),
        }
    } else if let Some(set) = &raw.set {
        Row::Header { header: header(set, record)?, replaces: true }
    } else if !raw.session_id.is_empty() {
        Row::Header { header: header(&raw, record)?, replaces: false }
    } else if let Some(message) = message(&raw, Span::whole(record), record) {
        Row::Message(message)
    } else {
        let fields: serde_json::Map<String, Value> = serde_json::from_str(record)?;
        let first_key = fields.keys().next().map_or("", String::as_str);
        Row::Unknown(json::owned(&raw.speaker).unwrap_or_else(|| first_key.to_owned()))
    })
}

fn header(raw: &Raw<'_>, record: &str) -> serde_json::Result<Header> {
    let read = |listed: &&RawValue| Ok(message(&parse(listed)?, Span::of(listed, record), record));
    let all =
        |listed: &Vec<&RawValue>| listed.iter().filter_map(|one| read(one).transpose()).collect();
    Ok(Header {
        id: raw.session_id.to_owned(),
        project_hash: raw.project_hash.to_owned(),
        summary: raw.summary.to_owned(),
        is_subagent: *raw.kind == *"subagent",
        messages: raw.messages.as_ref().map(all).transpose()?,
    })
}

fn message(raw: &Raw<'_>, span: Span, record: &str) -> Option<Message> {
    let calls = raw.tool_calls.iter().flatten();
    Some(Message {
        id: Key::of(&raw.id)?,
        span,
        speaker: match &*raw.speaker {
            "user" => Speaker::User,
            "gemini" => Speaker::Model,
            "info" | "warning" | "error" => Speaker::Nobody,
            other => Speaker::Unknown(other.to_owned()),
        },
        content: content(raw, record),
        model: raw.model.to_owned(),
        time: json::time(&raw.timestamp),
        tokens: raw.tokens.unwrap_or_default(),
        calls: calls.map(|call| (call.id.to_owned(), json::owned(&call.agent_id))).collect(),
    })
}

fn content(raw: &Raw<'_>, record: &str) -> Content {
    let Some(content) = raw.content else { return Content::default() };
    let parts = parts_of(parse(content).unwrap_or_default());
    Content {
        span: Some(Span::of(content, record)),
        answers: parts
            .iter()
            .filter_map(|part| Key::of(part["functionResponse"].text("id")))
            .collect(),
        is_snapshot: parts.iter().any(|part| is_snapshot(part.text("text"))),
    }
}
