//! What Claude Code adds to the conversation. Newer versions record the wording that was sent;
//! for older ones the data that it was made from is the nearest we have.

use serde_json::Value;

use super::pieces::{kind_of_user_text, result};
use crate::json::Fields;
use crate::{Body, Kind, Piece, media};

pub(super) fn pieces(attachment: &Value, rendered: &Value, is_system_turn: bool) -> Vec<Piece> {
    let Some(messages) = rendered.as_array() else { return from_data(attachment) };
    let all = messages.iter().flat_map(|message| result(kind(attachment), &message["content"]));
    let (mut texts, mut pieces) = (Vec::new(), Vec::new());
    for piece in all {
        match piece.body {
            Body::Text(text) if is_system_turn => texts.push(unwrapped(&text).to_owned()),
            Body::Text(text) => texts.push(text),
            _ => pieces.push(piece),
        }
    }
    let text = texts.join("\n");
    if attachment["type"] == "instructions" {
        return by_file(&text, attachment.list("files"));
    }
    (!text.is_empty())
        .then(|| Piece::text(kind(attachment), text))
        .into_iter()
        .chain(pieces)
        .collect()
}

/// A turn with the system's role is sent without the tags that it is stored in.
fn unwrapped(text: &str) -> &str {
    let inner = text
        .strip_prefix("<system-reminder>\n")
        .and_then(|rest| rest.strip_suffix("\n</system-reminder>"));
    inner.unwrap_or(text)
}

fn kind(attachment: &Value) -> Kind {
    let path = attachment.first_text(&["filename", "path"]).to_owned();
    match attachment.text("type") {
        "skill_listing" => Kind::SkillListing,
        "agent_listing_delta" => Kind::AgentListing,
        "deferred_tools_delta" => Kind::DeferredTools,
        "invoked_skills" => {
            let names: Vec<&str> =
                attachment.list("skills").iter().map(|skill| skill.text("name")).collect();
            Kind::Skill { name: names.join(", ") }
        }
        "nested_memory" | "instructions" => Kind::Instructions { path },
        "file" => Kind::File { path },
        // A message that the user sent while the agent was busy.
        "queued_command" => {
            kind_of_user_text(attachment.text("prompt"), attachment["isMeta"] == true)
        }
        other => Kind::Reminder(other.trim_end_matches("_delta").to_owned()),
    }
}

/// Cuts the text at each file's heading. What introduces the first file goes with it.
fn by_file(text: &str, files: &[Value]) -> Vec<Piece> {
    let mut starts: Vec<(usize, &str)> = Vec::new();
    for path in files.iter().map(|file| file.text("path")) {
        let from = starts.last().map_or(0, |&(start, _)| text.ceil_char_boundary(start + 1));
        starts.extend(
            text[from..].find(&format!("Contents of {path}")).map(|found| (from + found, path)),
        );
    }
    match starts.first_mut() {
        Some(first) => first.0 = 0,
        None => starts.push((0, files.first().map_or("CLAUDE.md", |file| file.text("path")))),
    }
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);
    let piece = |(&(start, path), end): (&(usize, &str), usize)| {
        Piece::text(Kind::Instructions { path: path.to_owned() }, &text[start..end])
    };
    starts.iter().zip(ends).map(piece).collect()
}

fn from_data(attachment: &Value) -> Vec<Piece> {
    let lines = |list: &[Value], field: &str| {
        list.iter()
            .map(|line| line.as_str().unwrap_or(line.text(field)))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let content = &attachment["content"];
    let text = match attachment.text("type") {
        "instructions" | "relevant_memories" => {
            let file = |file: &Value| {
                Piece::text(
                    Kind::Instructions { path: file.text("path").to_owned() },
                    file.text("content"),
                )
            };
            return attachment
                .list("files")
                .iter()
                .chain(attachment.list("memories"))
                .map(file)
                .collect();
        }
        "file" if content["type"] == "image" => {
            return vec![Piece::new(
                kind(attachment),
                media::image(content["file"].text("base64")),
            )];
        }
        "file" => {
            let first = content["file"].number("startLine").unwrap_or(1);
            let numbered =
                |(line, index): (&str, u64)| format!("{}\t{line}\n", first.saturating_add(index));
            content["file"].text("content").lines().zip(0..).map(numbered).collect()
        }
        "nested_memory" => content.text("content").to_owned(),
        "deferred_tools_delta" | "agent_listing_delta" => lines(attachment.list("addedLines"), ""),
        "mcp_instructions_delta" => lines(attachment.list("addedBlocks"), ""),
        "invoked_skills" => lines(attachment.list("skills"), "content"),
        "hook_additional_context" => lines(attachment.list("content"), ""),
        "hook_success"
            if ["SessionStart", "UserPromptSubmit"].contains(&attachment.text("hookEvent")) =>
        {
            attachment.text("content").to_owned()
        }
        "skill_listing"
        | "selected_lines_in_ide"
        | "directory"
        | "edited_text_file"
        | "queued_command"
        | "plan_file_reference" => {
            attachment.first_text(&["content", "snippet", "prompt", "planContent"]).to_owned()
        }
        _ => String::new(),
    };
    (!text.is_empty()).then(|| Piece::text(kind(attachment), text)).into_iter().collect()
}
