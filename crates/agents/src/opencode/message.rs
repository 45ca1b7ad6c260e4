//! Messages and parts as OpenCode 1.x stores them, which is also the form 2.x is turned into.

use serde_json::Value;

use super::tools;
use crate::json::{Count, Fields, owned};
use crate::{Body, Kind, Piece, media};

#[derive(Default)]
pub(super) struct Message {
    pub id: String,
    pub created: i64,
    pub role: Role,
    pub model: String,
    pub tokens: Tokens,
    /// The user message that an assistant message answers.
    pub parent: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    User,
    Assistant,
    /// A response that ended in an error, which OpenCode does not send again.
    Failed,
    Summary {
        complete: bool,
    },
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tokens {
    pub prompt: u64,
    pub thinking: Option<u64>,
    pub response: u64,
}

#[derive(Default)]
pub(super) struct Part {
    pub said: Vec<Piece>,
    /// What a tool returned, which is sent after all the calls of its message.
    pub returned: Vec<Piece>,
    pub notes: Notes,
}

#[derive(Default)]
pub(super) struct Notes {
    /// When the result was pruned, in milliseconds.
    pub cleared: Option<i64>,
    pub compaction: Option<CompactionRequest>,
    /// The session that a `task` call started, and that call's id.
    pub subagent: Option<(String, String)>,
    pub unknown_kind: Option<String>,
}

pub(super) struct CompactionRequest {
    pub automatic: bool,
    /// The first message that is kept word for word.
    pub tail: Option<String>,
}

impl Tokens {
    pub fn of(message: &Value) -> Self {
        let count = |group: &Value, name| group.number(name).unwrap_or(0).min(Count::LARGEST);
        let (tokens, cache) = (&message["tokens"], &message["tokens"]["cache"]);
        let prompt = count(tokens, "input") + count(cache, "read") + count(cache, "write");
        let thinking = count(tokens, "reasoning");
        // Whether `output` includes the reasoning differs between versions; `total` always does.
        let response = count(tokens, "total").checked_sub(prompt);
        Self {
            prompt,
            thinking: (thinking > 0).then_some(thinking),
            response: response.unwrap_or(count(tokens, "output") + thinking),
        }
    }
}

impl Message {
    pub fn read(id: &str, info: &Value) -> Self {
        let error = &info["error"];
        let role = match info.text("role") {
            "assistant" if info["summary"] == true => {
                Role::Summary { complete: !info.text("finish").is_empty() && error.is_null() }
            }
            "assistant" if error.is_null() || error["name"] == "MessageAbortedError" => {
                Role::Assistant
            }
            "assistant" => Role::Failed,
            _ => Role::User,
        };
        Self {
            id: id.to_owned(),
            created: info["time"]["created"].as_i64().unwrap_or_default(),
            role,
            model: info["modelID"].as_str().unwrap_or(info["model"].text("modelID")).to_owned(),
            tokens: Tokens::of(info),
            parent: info.text("parentID").to_owned(),
        }
    }
}

impl Part {
    pub fn saying(piece: Piece) -> Self {
        Self { said: vec![piece], ..Self::default() }
    }

    pub fn unknown(kind: &str) -> Self {
        let notes = Notes { unknown_kind: Some(kind.to_owned()), ..Notes::default() };
        Self { notes, ..Self::default() }
    }

    pub fn read(part: &Value, role: Role) -> Self {
        let text = part.text("text");
        match part.text("type") {
            "text" if text.is_empty() || part["ignored"] == true => Self::default(),
            "text" => Self::saying(match role {
                Role::User if part["synthetic"] == true => Piece::reminder("synthetic", text),
                Role::User => Piece::text(Kind::Prompt, text),
                Role::Summary { .. } => Piece::text(Kind::Summary, text),
                Role::Assistant | Role::Failed => Piece::text(Kind::Reply, text),
            }),
            "reasoning" if text.is_empty() => {
                Self::saying(Piece::new(Kind::Thinking, Body::Hidden))
            }
            "reasoning" => Self::saying(Piece::text(Kind::Thinking, text)),
            "file" => file(part, Kind::Prompt).map(Self::saying).unwrap_or_default(),
            "tool" => Self::tool(part.text("callID"), part.text("tool"), &part["state"]),
            "compaction" => {
                let (automatic, tail) = (part["auto"] == true, owned(part.text("tail_start_id")));
                let compaction = Some(CompactionRequest { automatic, tail });
                Self { notes: Notes { compaction, ..Notes::default() }, ..Self::default() }
            }
            "step-start" | "step-finish" | "patch" | "snapshot" | "agent" | "subtask" | "retry" => {
                Self::default()
            }
            kind => Self::unknown(kind),
        }
    }

    pub fn tool(call: &str, tool: &str, state: &Value) -> Self {
        let output = state["output"].as_str().or(state["error"].as_str());
        let output = output.or(state["error"]["message"].as_str());
        let kind = Kind::result(call, state["status"] == "error");
        let mut returned = Vec::from_iter(output.map(|text| Piece::text(kind.clone(), text)));
        let attached = state.list("attachments").iter().chain(state.list("content"));
        returned.extend(attached.filter_map(|item| match item["text"].as_str() {
            Some(text) => Some(Piece::text(kind.clone(), text)),
            None => file(item, kind.clone()),
        }));
        let child = owned(state["metadata"].first_text(&["sessionId", "sessionID"]));
        let notes = Notes {
            cleared: state["time"]["compacted"].as_i64(),
            subagent: child.map(|session| (session, call.to_owned())),
            ..Notes::default()
        };
        Self { said: vec![tools::call(call, tool, &state["input"])], returned, notes }
    }
}

/// A text file or a folder reaches the model as a synthetic text part instead.
pub(super) fn file(part: &Value, kind: Kind) -> Option<Piece> {
    let (media_type, data) = (part.text("mime"), part.first_text(&["url", "uri", "data"]));
    let is_sent = !matches!(media_type, "text/plain" | "application/x-directory");
    is_sent.then(|| Piece::new(kind, media::attachment(media_type, data)))
}
