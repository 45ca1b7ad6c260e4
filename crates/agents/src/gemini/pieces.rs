//! A message's parts, as the Gemini API names them, to pieces.

use serde_json::{Value, json};

use crate::json::{Fields, leading_tag};
use crate::{Action, Body, Call, Kind, Piece, media, shell};

const FILE_FENCES: [&str; 2] = ["--- Content from referenced files ---", "--- End of content ---"];

/// Content is a string, one part, or a list of either.
pub(super) fn parts_of(content: Value) -> Vec<Value> {
    match content {
        Value::Array(parts) => parts.into_iter().flat_map(parts_of).collect(),
        Value::String(text) => vec![json!({ "text": text })],
        Value::Object(_) => vec![content],
        _ => Vec::new(),
    }
}

pub(super) fn is_snapshot(text: &str) -> bool {
    text.contains("</state_snapshot>")
}

pub(super) fn user(parts: &[Value]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    // What `@file` brings in, and what a tool returns beside its text, follows as further parts.
    let mut owner = Kind::Prompt;
    for part in parts {
        let text = part.text("text");
        if let Some(response) = part.get("functionResponse") {
            owner = Kind::result(response.text("id"), false);
            pieces.extend(result(response.text("id"), response));
        } else if let Some(media) = media_of(part) {
            pieces.push(Piece::new(owner.clone(), media));
        } else if is_snapshot(text) {
            pieces.push(Piece::text(Kind::Summary, text));
        } else if let Some(tag @ ("session_context" | "hook_context")) = leading_tag(text) {
            pieces.extend(injected(tag, text));
        } else if let Some(path) = text.trim().strip_prefix("Content from @") {
            owner = Kind::File { path: path.trim_end_matches(':').to_owned() };
        } else if !text.is_empty() && !FILE_FENCES.contains(&text.trim()) {
            pieces.push(Piece::text(owner.clone(), text));
        }
    }
    pieces
}

/// The first message of a session holds the folder listing and the project's instruction files.
fn injected(tag: &str, text: &str) -> Vec<Piece> {
    let mut rest = text;
    let (mut own, mut files) = (String::new(), Vec::new());
    while let Some((before, after)) = rest.split_once("--- Context from: ")
        && let Some((path, body)) = after.split_once(" ---")
        && let Some((body, after)) =
            body.split_once(&format!("--- End of Context from: {path} ---"))
    {
        own.push_str(before);
        files.push(Piece::text(Kind::Instructions { path: path.to_owned() }, body));
        rest = after;
    }
    [Piece::reminder(tag, own + rest)].into_iter().chain(files).collect()
}

pub(super) fn model(message: &Value, parts: &[Value]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for part in parts {
        if let Some(called) = part.get("functionCall") {
            pieces.push(call(called));
        } else if let Some(media) = media_of(part) {
            pieces.push(Piece::new(Kind::Reply, media));
        } else if part["thought"] != true && !part.text("text").is_empty() {
            pieces.push(Piece::text(Kind::Reply, part.text("text")));
        }
    }
    if !parts.iter().any(|part| part.get("functionCall").is_some()) {
        pieces.extend(message.list("toolCalls").iter().map(call));
    }
    pieces
}

/// The result that a model message keeps beside one of its calls.
pub(super) fn recorded_result(called: &Value) -> Vec<Piece> {
    let id = called.text("id");
    let piece = |part: &Value| match part.get("functionResponse") {
        Some(response) if [id, ""].contains(&response.text("id")) => result(id, response),
        Some(_) => Vec::new(),
        None => {
            let body = media_of(part).unwrap_or_else(|| Body::Text(part.text("text").to_owned()));
            vec![Piece::new(Kind::result(id, false), body)]
        }
    };
    parts_of(called["result"].clone()).iter().flat_map(piece).collect()
}

fn result(id: &str, response: &Value) -> Vec<Piece> {
    let returned = &response["response"];
    let text = returned["output"].as_str().or(returned["error"].as_str());
    let text = text.map_or_else(|| returned.to_string(), str::to_owned);
    let is_masked = leading_tag(&text) == Some("tool_output_masked");
    let kind = if is_masked {
        Kind::cleared(id)
    } else {
        Kind::result(id, returned.get("error").is_some())
    };
    let media = response.list("parts").iter().filter_map(media_of);
    [Body::Text(text)].into_iter().chain(media).map(|body| Piece::new(kind.clone(), body)).collect()
}

fn media_of(part: &Value) -> Option<Body> {
    let media = part.get("inlineData").or(part.get("fileData"))?;
    Some(media::attachment(media.text("mimeType"), media.text("data")))
}

fn call(called: &Value) -> Piece {
    let (name, arguments) = (called.text("name"), &called["args"]);
    let path = arguments.first_text(&["file_path", "absolute_path"]);
    let action = match name {
        "read_file" => {
            let first = arguments
                .number("start_line")
                .or(arguments.number("offset").map(|n| n.saturating_add(1)));
            let to_end = arguments
                .number("end_line")
                .map(|last| last.saturating_sub(first.unwrap_or(1)).saturating_add(1));
            Action::read(path, first, to_end.or(arguments.number("limit")))
        }
        "replace" | "write_file" => Action::edit(path),
        "glob"
        | "grep_search"
        | "search_file_content"
        | "list_directory"
        | "read_many_files"
        | "google_web_search"
        | "web_fetch" => {
            Action::search(arguments.first_text(&["pattern", "query", "dir_path", "path"]))
        }
        "run_shell_command" => shell::action(arguments.text("command")),
        "invoke_agent" | "delegate_to_agent" => Action::delegate(arguments.text("agent_name")),
        "activate_skill" => Action::Skill { name: arguments.text("name").to_owned() },
        _ => Action::Other,
    };
    // Gemini CLI forbids `_` in a server's name, so that this split is safe.
    let served = name.strip_prefix("mcp_").and_then(|rest| rest.split_once('_'));
    let (server, tool) =
        served.map_or((None, name), |(server, tool)| (Some(server.to_owned()), tool));
    Call { id: called.text("id").to_owned(), tool: tool.to_owned(), server, action }
        .with_arguments(arguments)
}
