//! What the index needs from each line of a rollout.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{messages, tools};
use crate::Piece;
use crate::file::{Span, parse};
use crate::json::{self, Count, Fields, Str};

pub(super) enum Row {
    Meta(Value),
    Item(Item),
    /// `output_limit` is in bytes.
    Turn {
        model: String,
        output_limit: Option<u64>,
    },
    Usage {
        time: Option<Timestamp>,
        info: Info,
    },
    Window(u64),
    /// The new history. Old versions recorded only the summary.
    Compacted(Option<Vec<Item>>),
    RolledBack(u64),
    Spawned {
        call: String,
        thread: String,
        name: String,
    },
    ServerCalled(String),
    Bookkeeping,
    Unknown(String),
}

pub(super) struct Item {
    pub span: Span,
    pub role: Role,
    pub server: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Prompt,
    Model,
    /// Where these are an item, the base instructions are one too.
    Tools,
    Other,
    Unknown(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Info {
    pub total_token_usage: Option<Usage>,
    pub last_token_usage: Option<Usage>,
    pub model_context_window: Count,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(super) struct Usage {
    pub input_tokens: Count,
    pub output_tokens: Count,
    pub reasoning_output_tokens: Count,
    total_tokens: Count,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Line<'a> {
    #[serde(default)]
    timestamp: Str<'a>,
    #[serde(default, rename = "type")]
    kind: Str<'a>,
    payload: Option<Payload<'a>>,
}

/// The fields of every kind of payload that matter, so that a long line is scanned once.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Payload<'a> {
    #[serde(rename = "type")]
    kind: Str<'a>,
    role: Str<'a>,
    name: Str<'a>,
    namespace: Str<'a>,
    info: Option<Info>,
    item: Option<Completed<'a>>,
    replacement_history: Option<Vec<&'a RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Completed<'a> {
    #[serde(rename = "type")]
    kind: Str<'a>,
    id: Str<'a>,
    server: Str<'a>,
    agent_thread_id: Str<'a>,
    agent_path: Str<'a>,
}

pub(super) fn skim(record: &str) -> serde_json::Result<Row> {
    let line: Line<'_> = serde_json::from_str(record)?;
    let payload = line.payload.unwrap_or_default();
    let whole = || serde_json::from_str::<Value>(record).map(|mut line| line["payload"].take());
    Ok(match (&*line.kind, &*payload.kind) {
        ("session_meta", _) => Row::Meta(whole()?),
        ("response_item", _) => Row::Item(item(&payload, Span::whole(record), whole)?),
        ("turn_context", _) => {
            let turn = whole()?;
            let (policy, bytes_per_token) = (&turn["truncation_policy"], 4);
            let unit = if policy["mode"] == "bytes" { 1 } else { bytes_per_token };
            Row::Turn {
                model: turn.text("model").to_owned(),
                output_limit: policy.number("limit").map(|limit| limit.saturating_mul(unit)),
            }
        }
        ("compacted", _) => {
            let one = |raw: &&RawValue| item(&parse(raw)?, Span::of(raw, record), || parse(raw));
            Row::Compacted(
                payload
                    .replacement_history
                    .map(|items| items.iter().map(one).collect())
                    .transpose()?,
            )
        }
        ("event_msg", "token_count") => payload.info.map_or(Row::Bookkeeping, |info| Row::Usage {
            time: json::time(&line.timestamp),
            info,
        }),
        ("event_msg", "task_started") => {
            Row::Window(whole()?.number("model_context_window").unwrap_or(0))
        }
        ("event_msg", "thread_rolled_back") => {
            Row::RolledBack(whole()?.number("num_turns").unwrap_or(0))
        }
        ("event_msg", "collab_agent_spawn_end") => {
            let spawn = whole()?;
            let thread = spawn.text("new_thread_id").to_owned();
            Row::Spawned { call: spawn.text("call_id").to_owned(), name: thread.clone(), thread }
        }
        ("event_msg", "item_completed") if let Some(item) = &payload.item => match &*item.kind {
            "McpToolCall" => Row::ServerCalled(item.server.to_owned()),
            "SubAgentActivity" => Row::Spawned {
                call: item.id.to_owned(),
                thread: item.agent_thread_id.to_owned(),
                name: item.agent_path.to_owned(),
            },
            _ => Row::Bookkeeping,
        },
        // Events repeat the items for display, and each usage record is repeated by an event.
        ("event_msg" | "world_state" | "token_usage_record", _) => Row::Bookkeeping,
        (kind, _) if kind.starts_with("inter_agent_communication") => Row::Bookkeeping,
        (kind, _) => Row::Unknown(kind.to_owned()),
    })
}

fn item(
    payload: &Payload<'_>,
    span: Span,
    whole: impl Fn() -> serde_json::Result<Value>,
) -> serde_json::Result<Item> {
    let role = match (&*payload.kind, &*payload.role) {
        ("message", "user")
            if messages::pieces(&whole()?)
                .iter()
                .any(|piece: &Piece| piece.kind == crate::Kind::Prompt) =>
        {
            Role::Prompt
        }
        ("message", "assistant") | ("reasoning", _) => Role::Model,
        ("additional_tools", _) => Role::Tools,
        (
            "message" | "agent_message" | "compaction" | "compaction_summary" | "ghost_snapshot",
            _,
        ) => Role::Other,
        (kind, _) if kind.ends_with("_call") => Role::Model,
        (kind, _) if kind.ends_with("_output") => Role::Other,
        (kind, _) => Role::Unknown(kind.to_owned()),
    };
    Ok(Item { span, role, server: tools::server_and_tool(&payload.namespace, &payload.name).0 })
}
