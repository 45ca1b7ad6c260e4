//! Messages to pieces. Codex puts its own context into user and developer messages, under tags.

use serde_json::Value;

use crate::json::{Fields, between, leading_tag};
use crate::{Body, Kind, Piece, media};

const PROJECT_DIVIDER: &str = "--- project-doc ---";
const SUMMARY_OPENING: &str = "Another language model started to solve this problem";
const INJECTED_TAGS: [&str; 8] = [
    "environment_context",
    "turn_aborted",
    "subagent_notification",
    "recommended_plugins",
    "hook_prompt",
    "goal_context",
    "codex_internal_context",
    "user_action",
];

pub(super) fn pieces(message: &Value) -> Vec<Piece> {
    let labels = message["internal_chat_message_metadata_passthrough"].list("content_item_kinds");
    let mut pieces = Vec::new();
    for (index, part) in message.list("content").iter().enumerate() {
        let (text, label) =
            (part.text("text"), labels.get(index).and_then(Value::as_str).unwrap_or("unknown"));
        let tag = leading_tag(text);
        let kind = match (message.text("role"), tag) {
            _ if part["type"] == "input_image" => {
                pieces.push(Piece::new(Kind::Prompt, media::image(part.text("image_url"))));
                continue;
            }
            // These only enclose an image.
            _ if text.is_empty()
                || text == "</image>"
                || tag == Some("image") && text.ends_with('>') && !text.contains('\n') =>
            {
                continue;
            }
            ("assistant", _) => Kind::Reply,
            _ if text.starts_with("# AGENTS.md instructions")
                || tag == Some("user_instructions") =>
            {
                pieces.extend(instruction_files(text));
                continue;
            }
            _ if text.starts_with(SUMMARY_OPENING) => Kind::Summary,
            _ if label == "model.base_instructions" => Kind::SystemPrompt,
            (_, Some("skills_instructions")) => Kind::SkillListing,
            (_, Some("skill")) => Kind::Skill {
                name: between(text, "<name>", "</name>").unwrap_or_default().to_owned(),
            },
            ("developer", Some("tools")) => Kind::DeferredTools,
            ("user", Some("user_shell_command")) => Kind::Command { name: "shell".to_owned() },
            ("user", _)
                if label.starts_with("user.")
                    || label == "unknown"
                        && tag.is_none_or(|tag| !INJECTED_TAGS.contains(&tag)) =>
            {
                Kind::Prompt
            }
            (role, _) => Kind::Reminder(tag.unwrap_or(role).to_owned()),
        };
        pieces.push(Piece::text(kind, text));
    }
    pieces
}

/// The user's own file comes before a divider, and the project's files after it as one text.
fn instruction_files(text: &str) -> Vec<Piece> {
    let folder = text
        .lines()
        .next()
        .and_then(|heading| heading.split_once(" for "))
        .map(|(_, folder)| folder.trim());
    let project = Kind::Instructions {
        path: folder.map_or_else(|| "AGENTS.md".to_owned(), |folder| format!("{folder}/AGENTS.md")),
    };
    match text.find(PROJECT_DIVIDER) {
        Some(at) => {
            let own = Kind::Instructions { path: "$CODEX_HOME/AGENTS.md".to_owned() };
            vec![Piece::text(own, &text[..at]), Piece::text(project, &text[at..])]
        }
        None => vec![Piece::text(project, text)],
    }
}

/// What is left of a prompt once an editor's preface is taken off.
pub(super) fn request_in(prompt: &str) -> &str {
    prompt.split_once("## My request for Codex:").map_or(prompt, |(_, request)| request)
}

pub(super) fn reasoning(item: &Value) -> Piece {
    let parts: Vec<&str> = item
        .list("summary")
        .iter()
        .chain(item.list("content"))
        .map(|part| part.text("text"))
        .collect();
    Piece::new(
        Kind::Thinking,
        if parts.is_empty() { Body::Hidden } else { Body::Text(parts.join("\n\n")) },
    )
}

/// Only OpenAI can read it. Its size is estimated as Codex does: base64, an envelope, 4 bytes a token.
pub(super) fn sealed_summary(item: &Value) -> Piece {
    const ENVELOPE_BYTES: u64 = 650;
    let bytes = item.text("encrypted_content").len() as u64 * 3 / 4;
    Piece::new(Kind::Summary, Body::Sealed(bytes.saturating_sub(ENVELOPE_BYTES) / 4))
}
