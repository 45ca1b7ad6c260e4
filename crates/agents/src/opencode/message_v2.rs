//! OpenCode 2.x keeps a message and its parts in one row.

use serde_json::Value;

use super::message::{self, CompactionRequest, Message, Part, Role, Tokens};
use crate::json::Fields;
use crate::{Kind, Piece};

pub(super) fn read(id: &str, kind: &str, data: &Value) -> (Message, Vec<Part>) {
    let text = data.text("text");
    let (role, parts) = match kind {
        "user" => {
            let files = data.list("files").iter();
            let files = files.filter_map(|file| message::file(file, Kind::Prompt));
            let pieces = std::iter::once(Piece::text(Kind::Prompt, text)).chain(files);
            (Role::User, pieces.map(Part::saying).collect())
        }
        "assistant" => (Role::Assistant, data.list("content").iter().map(content).collect()),
        "compaction" => {
            let summary = [data.text("summary"), data.text("recent")].join("\n\n");
            let mut part = Part::saying(Piece::text(Kind::Summary, summary.trim_end()));
            let automatic = data["reason"] == "auto";
            part.notes.compaction = Some(CompactionRequest { automatic, tail: None });
            (Role::Summary { complete: data["status"] == "completed" }, vec![part])
        }
        "system" | "synthetic" => (Role::User, vec![Part::saying(Piece::reminder(kind, text))]),
        "skill" => {
            let skill = Kind::Skill { name: data.text("name").to_owned() };
            (Role::User, vec![Part::saying(Piece::text(skill, text))])
        }
        "shell" => {
            let text = [data.text("command"), data["output"].text("output")].join("\n");
            let command = Kind::Command { name: "shell".to_owned() };
            (Role::User, vec![Part::saying(Piece::text(command, text))])
        }
        _ if kind.ends_with("-switched") => (Role::User, Vec::new()),
        _ => (Role::User, vec![Part::unknown(kind)]),
    };
    let message = Message {
        id: id.to_owned(),
        created: data["time"]["created"].as_i64().unwrap_or_default(),
        role,
        model: data["model"].text("id").to_owned(),
        tokens: Tokens::of(data),
        parent: String::new(),
    };
    (message, parts)
}

fn content(item: &Value) -> Part {
    match item.text("type") {
        "tool" => Part::tool(item.text("id"), item.text("name"), &item["state"]),
        _ => Part::read(item, Role::Assistant),
    }
}
