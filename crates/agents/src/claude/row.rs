//! What the index needs from each row. This is the hot path of opening a session.

use std::fmt;

use jiff::Timestamp;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{pieces, tools};
use crate::Kind;
use crate::file::parse;
use crate::json::{self, Count, Fields, Key, Str};

/// Kinds of row that hold nothing for the model.
pub(super) const BOOKKEEPING: &[&str] = &[
    "agent-color",
    "agent-name",
    "agent-setting",
    "ai-title",
    "api-request-blob",
    "api-request-route",
    "atis-latch",
    "attribution-snapshot",
    "bridge-session",
    "call-started",
    "cost-state",
    "custom-title",
    "file-history-delta",
    "file-history-snapshot",
    "last-prompt",
    "mode",
    "permission-mode",
    "pr-link",
    "progress",
    "queue-operation",
    "summary",
    "tag",
    "task-summary",
    "tools-used",
    "worktree-state",
];

pub(super) enum Row {
    Linked(Linked),
    Title {
        rank: TitleRank,
        text: String,
        leaf: Option<Key>,
    },
    /// The system prompt and tools of some requests, and which of the tools are deferred.
    Shape {
        hash: Option<Key>,
        deferred: Vec<Option<Key>>,
    },
    Request {
        id: Option<Key>,
        shape: Option<Key>,
    },
    Bookkeeping,
    Unknown(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TitleRank {
    FirstPrompt,
    Summary,
    Generated,
    Chosen,
}

/// A row of the conversation tree.
pub(super) struct Linked {
    pub id: Key,
    pub parent: Option<Key>,
    pub is_sidechain: bool,
    pub role: Role,
    /// It may hold words of the user or the agent.
    pub speaks: bool,
    /// A kind of row or of content that we do not know.
    pub unknown: Option<String>,
}

pub(super) enum Role {
    User {
        is_prompt: bool,
        is_meta: bool,
        answers: Vec<Key>,
        references: Vec<Key>,
    },
    Summary,
    Assistant(Box<Response>),
    Attachment,
    /// The system prompt as an attachment, for versions that record no shape.
    Snapshot {
        has_tools: bool,
    },
    /// What a slash command printed, and the window that `/context` reported for a model.
    Command {
        window: Option<(String, u64)>,
    },
    Boundary(Box<Boundary>),
    /// Takes these tool results and attachments out of the context.
    Clearing(Vec<Key>),
    /// In the chain, with nothing for the model.
    Silent {
        is_progress: bool,
    },
}

pub(super) struct Response {
    pub id: Option<Key>,
    pub model: String,
    pub prompt: u64,
    pub output: u64,
    /// Early rows of a response carry a placeholder for its size.
    pub is_final: bool,
    pub time: Option<Timestamp>,
    pub request: Option<Key>,
    pub calls: Vec<Key>,
    pub delegations: Vec<String>,
    pub servers: Vec<String>,
}

pub(super) struct Boundary {
    pub automatic: Option<bool>,
    pub anchor: Option<Key>,
    pub kept: Vec<Key>,
    /// The first and the last row kept, where they are not listed one by one.
    pub segment: Option<(Key, Key)>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Raw<'a> {
    #[serde(rename = "type")]
    kind: Str<'a>,
    subtype: Str<'a>,
    uuid: Str<'a>,
    parent_uuid: Str<'a>,
    is_sidechain: Option<bool>,
    is_meta: Option<bool>,
    is_compact_summary: Option<bool>,
    timestamp: Str<'a>,
    request_ref: Str<'a>,
    message: Option<Message<'a>>,
    attachment: Option<Attachment<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    id: Str<'a>,
    model: Str<'a>,
    stop_reason: Str<'a>,
    usage: Option<Usage<'a>>,
    content: Content<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Usage<'a> {
    #[serde(rename = "type")]
    kind: Str<'a>,
    input_tokens: Count,
    cache_creation_input_tokens: Count,
    cache_read_input_tokens: Count,
    output_tokens: Count,
    iterations: Option<Vec<Usage<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Attachment<'a> {
    #[serde(rename = "type")]
    kind: Str<'a>,
    tools: Option<&'a RawValue>,
}

#[derive(Default)]
struct Content<'a> {
    /// For content that is one string: whether the user typed it.
    is_typed: bool,
    blocks: Vec<Block<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Block<'a> {
    #[serde(rename = "type")]
    kind: Str<'a>,
    id: Str<'a>,
    name: Str<'a>,
    tool_use_id: Str<'a>,
    text: Option<&'a RawValue>,
    content: Option<&'a RawValue>,
}

impl<'de: 'a, 'a> Deserialize<'de> for Content<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Content<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text or a list of blocks")
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(Content::default())
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Content { is_typed: is_typed(text), blocks: Vec::new() })
            }

            fn visit_seq<A: SeqAccess<'de>>(self, blocks: A) -> Result<Self::Value, A::Error> {
                let blocks =
                    Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(blocks))?;
                Ok(Content { is_typed: false, blocks })
            }
        }
        deserializer.deserialize_any(Either)
    }
}

fn is_typed(text: &str) -> bool {
    pieces::kind_of_user_text(text, false) == Kind::Prompt
}

pub(super) fn skim(record: &str) -> serde_json::Result<Row> {
    let raw: Raw<'_> = match serde_json::from_str(record) {
        Ok(raw) => raw,
        // A kind of row that we do not know may use our field names for other things.
        Err(error) if error.is_data() => {
            let row: Value = serde_json::from_str(record)?;
            let is_ours = ["user", "assistant", "attachment", ""].contains(&row.text("type"));
            return if is_ours { Err(error) } else { Ok(unlinked(row.text("type"), &row)) };
        }
        Err(error) => return Err(error),
    };
    let Some(id) = Key::of(&raw.uuid) else {
        let has_news = ["ai-title", "custom-title", "summary"].contains(&&*raw.kind)
            || !BOOKKEEPING.contains(&&*raw.kind);
        return Ok(if has_news {
            unlinked(&raw.kind, &serde_json::from_str(record)?)
        } else {
            Row::Bookkeeping
        });
    };
    let mut unknown = None;
    let role = match (&*raw.kind, &raw.message, &raw.attachment) {
        ("user", ..) if raw.is_compact_summary == Some(true) => Role::Summary,
        ("user", Some(message), _) => user(&message.content, raw.is_meta == Some(true)),
        // A synthetic row stands for an error, and was neither received nor sent.
        ("assistant", Some(message), _) if *message.model != *"<synthetic>" => {
            Role::Assistant(Box::new(response(&raw, message)))
        }
        ("attachment", _, Some(attached)) if *attached.kind == *"prompt_snapshot" => {
            Role::Snapshot { has_tools: attached.tools.is_some() }
        }
        ("attachment", ..) => Role::Attachment,
        ("system", ..)
            if ["compact_boundary", "microcompact_boundary", "local_command"]
                .contains(&&*raw.subtype) =>
        {
            system(&serde_json::from_str(record)?)
        }
        (kind, ..) => {
            let is_known =
                ["user", "assistant", "system"].contains(&kind) || BOOKKEEPING.contains(&kind);
            unknown = (!is_known).then(|| kind.to_owned());
            Role::Silent { is_progress: kind == "progress" }
        }
    };
    let blocks = raw.message.iter().flat_map(|message| &message.content.blocks);
    let unknown = unknown.or_else(|| {
        blocks
            .map(|block| &*block.kind)
            .find(|kind| !pieces::is_known_block(kind))
            .map(str::to_owned)
    });
    Ok(Row::Linked(Linked {
        id,
        parent: Key::of(&raw.parent_uuid),
        is_sidechain: raw.is_sidechain == Some(true),
        speaks: speaks(&raw),
        role,
        unknown,
    }))
}

fn speaks(raw: &Raw<'_>) -> bool {
    const REPLY_OPENINGS: [&str; 3] = ["\"The user", "\"User has answered", "\"Your questions"];
    let is_reply = |content: &RawValue| {
        let start = &content.get()[..content.get().floor_char_boundary(48)];
        REPLY_OPENINGS.iter().any(|opening| start.contains(opening))
    };
    let holds_words = |block: &Block<'_>| {
        block.text.is_some()
            || *block.name == *tools::QUESTION
            || block.content.is_some_and(is_reply)
    };
    match (&raw.message, &raw.attachment) {
        (Some(message), _) => {
            message.content.blocks.is_empty() || message.content.blocks.iter().any(holds_words)
        }
        (_, attached) => {
            attached.as_ref().is_some_and(|attached| *attached.kind == *"queued_command")
        }
    }
}

fn unlinked(kind: &str, row: &Value) -> Row {
    let title = |rank, field| Row::Title {
        rank,
        text: row.text(field).to_owned(),
        leaf: Key::of(row.text("leafUuid")),
    };
    match kind {
        "custom-title" => title(TitleRank::Chosen, "customTitle"),
        "ai-title" => title(TitleRank::Generated, "aiTitle"),
        "summary" => title(TitleRank::Summary, "summary"),
        "api-request" => {
            Row::Request { id: Key::of(row.text("id")), shape: Key::of(row.text("shapeHash")) }
        }
        "api-request-shape" => {
            let deferred =
                |tool: &Value| Key::of(tool.text("name")).filter(|_| tools::is_deferred(tool));
            Row::Shape {
                hash: Key::of(row.text("shapeHash")),
                deferred: row["shape"].list("tools").iter().map(deferred).collect(),
            }
        }
        _ if BOOKKEEPING.contains(&kind) => Row::Bookkeeping,
        _ => Row::Unknown(kind.to_owned()),
    }
}

fn user(content: &Content<'_>, is_meta: bool) -> Role {
    const LONGEST_REFERENCE_LIST: usize = 16 * 1024;
    let answers: Vec<Key> =
        content.blocks.iter().filter_map(|block| Key::of(&block.tool_use_id)).collect();
    let mut texts = content.blocks.iter().filter_map(|block| parse::<Str<'_>>(block.text?).ok());
    let is_prompt =
        !is_meta && answers.is_empty() && (content.is_typed || texts.any(|text| is_typed(&text)));
    let may_refer = |raw: &&RawValue| {
        raw.get().starts_with('[')
            && raw.get().len() < LONGEST_REFERENCE_LIST
            && raw.get().contains("tool_reference")
    };
    let lists = content
        .blocks
        .iter()
        .filter_map(|block| parse::<Vec<Value>>(block.content.filter(may_refer)?).ok());
    let references = lists.flatten().filter_map(|item| Key::of(item.text("tool_name"))).collect();
    Role::User { is_prompt, is_meta, answers, references }
}

fn response(raw: &Raw<'_>, message: &Message<'_>) -> Response {
    // After a server-side call the top level adds up several passes; the last one is the context.
    let usage = message.usage.as_ref().map(|usage| {
        usage.iterations.iter().flatten().rfind(|pass| *pass.kind == *"message").unwrap_or(usage)
    });
    let calls = || message.content.blocks.iter().filter(|block| *block.kind == *"tool_use");
    Response {
        id: Key::of(&message.id),
        model: message.model.to_owned(),
        prompt: usage.map_or(0, |usage| {
            usage.input_tokens.0
                + usage.cache_creation_input_tokens.0
                + usage.cache_read_input_tokens.0
        }),
        output: usage.map_or(0, |usage| usage.output_tokens.0),
        is_final: !message.stop_reason.is_empty(),
        time: json::time(&raw.timestamp),
        request: Key::of(&raw.request_ref),
        calls: calls().filter_map(|call| Key::of(&call.id)).collect(),
        delegations: calls()
            .filter(|call| tools::delegates(&call.name))
            .map(|call| call.id.to_owned())
            .collect(),
        servers: calls()
            .filter_map(|call| Some(crate::call::split_mcp_name(&call.name).0?.to_owned()))
            .collect(),
    }
}

fn system(row: &Value) -> Role {
    let keys =
        |list: &[Value]| list.iter().filter_map(|id| Key::of(id.as_str()?)).collect::<Vec<_>>();
    match row.text("subtype") {
        "compact_boundary" => {
            let about = &row["compactMetadata"];
            let (listed, segment) = (&about["preservedMessages"], &about["preservedSegment"]);
            Role::Boundary(Box::new(Boundary {
                automatic: about["trigger"].as_str().map(|trigger| trigger != "manual"),
                anchor: Key::of(listed.text("anchorUuid")).or(Key::of(segment.text("anchorUuid"))),
                kept: keys(listed.list("uuids")),
                segment: Key::of(segment.text("headUuid")).zip(Key::of(segment.text("tailUuid"))),
            }))
        }
        "microcompact_boundary" => {
            let about = &row["microcompactMetadata"];
            Role::Clearing(
                [keys(about.list("compactedToolIds")), keys(about.list("clearedAttachmentUUIDs"))]
                    .concat(),
            )
        }
        _ => {
            let usage = &row["contextUsage"];
            Role::Command {
                window: usage
                    .number("raw_max_tokens")
                    .map(|tokens| (usage.text("model").to_owned(), tokens)),
            }
        }
    }
}
