//! A message's content to pieces. The display copy beside it, `toolUseResult`, is never sent.

use serde::Deserialize;
use serde_json::Value;

use super::{attachments, tools};
use crate::json::{Fields, between, leading_tag};
use crate::{Body, Kind, Piece, media};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Sent {
    #[serde(rename = "type")]
    kind: String,
    is_meta: Value,
    is_compact_summary: Value,
    message: Value,
    /// Of a `system` row.
    content: Value,
    attachment: Value,
    rendered: Value,
    rendered_role: Value,
}

pub(super) fn is_known_block(kind: &str) -> bool {
    let is_plain = ["text", "image", "document", "thinking", "redacted_thinking"].contains(&kind);
    is_plain || kind.ends_with("tool_use") || kind.ends_with("tool_result")
}

impl Sent {
    pub fn pieces(&self, is_cleared: bool) -> Vec<Piece> {
        if self.kind == "attachment" {
            return attachments::pieces(
                &self.attachment,
                &self.rendered,
                self.rendered_role == "system",
            );
        }
        match self.message.get("content").unwrap_or(&self.content) {
            Value::String(text) => self.text(text).into_iter().collect(),
            Value::Array(blocks) => {
                blocks.iter().flat_map(|block| self.block(block, is_cleared)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn text(&self, text: &str) -> Option<Piece> {
        let kind = match self.kind.as_str() {
            "assistant" => Kind::Reply,
            _ if self.is_compact_summary == true => Kind::Summary,
            _ => kind_of_user_text(text, self.is_meta == true),
        };
        (!text.is_empty()).then(|| Piece::text(kind, text))
    }

    fn block(&self, block: &Value, is_cleared: bool) -> Vec<Piece> {
        let call = block.text("tool_use_id");
        match block.text("type") {
            "text" => self.text(block.text("text")).into_iter().collect(),
            "thinking" if !block.text("thinking").is_empty() => {
                vec![Piece::text(Kind::Thinking, block.text("thinking"))]
            }
            "thinking" | "redacted_thinking" => vec![Piece::new(Kind::Thinking, Body::Hidden)],
            "image" | "document" => vec![Piece::new(Kind::Prompt, media_of(block))],
            "tool_result" if is_cleared => {
                vec![Piece::text(Kind::cleared(call), "[Old tool result content cleared]")]
            }
            "tool_result" => {
                result(Kind::result(call, block["is_error"] == true), &block["content"])
            }
            // What a tool on the server found is encrypted.
            kind if kind.ends_with("tool_result") => {
                vec![Piece::new(Kind::result(call, false), Body::Hidden)]
            }
            kind if kind.ends_with("tool_use") => vec![tools::call(block)],
            _ => Vec::new(),
        }
    }
}

fn media_of(block: &Value) -> Body {
    let source = &block["source"];
    match (block.text("type"), source.text("type")) {
        ("image", _) => media::image(source.text("data")),
        (_, "text") => Body::Text(source.text("data").to_owned()),
        _ => Body::Hidden,
    }
}

/// All the text of a result is one piece, and each image another.
pub(super) fn result(kind: Kind, content: &Value) -> Vec<Piece> {
    let blocks = content.as_array().map_or(&[][..], Vec::as_slice);
    let texts =
        blocks.iter().map(|block| block.first_text(&["text", "tool_name"])).chain(content.as_str());
    let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
    let media: Vec<Body> =
        blocks.iter().filter(|block| block.get("source").is_some()).map(media_of).collect();
    let text = (!text.is_empty() || media.is_empty()).then_some(Body::Text(text));
    text.into_iter().chain(media).map(|body| Piece::new(kind.clone(), body)).collect()
}

/// Much that is stored under the user's name was put there by Claude Code.
pub(super) fn kind_of_user_text(text: &str, is_meta: bool) -> Kind {
    if let Some(rest) = text.strip_prefix("Base directory for this skill: ") {
        let folder = rest.lines().next().unwrap_or_default();
        return Kind::Skill {
            name: folder.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(),
        };
    }
    match leading_tag(text) {
        Some("command-name" | "command-message") => {
            let name = between(text, "<command-name>", "</command-name>").unwrap_or("/");
            Kind::Command { name: name.to_owned() }
        }
        Some(
            tag @ ("bash-input"
            | "bash-stdout"
            | "bash-stderr"
            | "local-command-stdout"
            | "local-command-stderr"),
        ) => Kind::Command { name: tag.replace('-', " ") },
        // How a subagent or a command that ran in the background hands in its result.
        Some("task-notification") => {
            Kind::result(between(text, "<tool-use-id>", "<").unwrap_or_default(), false)
        }
        Some(
            tag @ ("system-reminder"
            | "local-command-caveat"
            | "ide_opened_file"
            | "ide_selection"
            | "teammate-message"),
        ) => Kind::Reminder(tag.to_owned()),
        _ if text.starts_with("[Request interrupted") => Kind::Reminder("interrupted".to_owned()),
        _ if is_meta => Kind::Reminder("injected".to_owned()),
        _ => Kind::Prompt,
    }
}
