use serde_json::Value;

use crate::call::split_mcp_name;
use crate::json::Fields;
use crate::{Action, Call, Definition, Kind, Piece, shell};

pub(super) const QUESTION: &str = "AskUserQuestion";

pub(super) fn delegates(tool: &str) -> bool {
    matches!(tool, "Agent" | "Task")
}

/// Its definition is in the context only once a tool search has referred to it.
pub(super) fn is_deferred(tool: &Value) -> bool {
    tool["defer_loading"] == true
}

pub(super) fn call(block: &Value) -> Piece {
    let (name, input) = (block.text("name"), &block["input"]);
    let path = input.first_text(&["file_path", "notebook_path"]);
    let action = match name {
        "Read" => Action::read(path, input.number("offset"), input.number("limit")),
        "Edit" | "MultiEdit" | "Write" | "NotebookEdit" => Action::edit(path),
        "Grep" | "Glob" | "LS" | "WebSearch" | "WebFetch" => {
            Action::search(input.first_text(&["pattern", "query", "url", "path"]))
        }
        "Bash" | "PowerShell" => shell::action(input.text("command")),
        "Skill" => Action::Skill { name: input.first_text(&["skill", "command"]).to_owned() },
        _ if delegates(name) => Action::delegate(input.text("description")),
        _ => Action::Other,
    };
    let (server, tool) = split_mcp_name(name);
    let call = Call {
        id: block.text("id").to_owned(),
        tool: tool.to_owned(),
        server: server.map(str::to_owned),
        action,
    };
    call.with_arguments(input)
}

pub(super) fn definitions<'a>(tools: impl Iterator<Item = &'a Value>) -> Vec<Piece> {
    Piece::tools(
        tools.map(|tool| {
            (split_mcp_name(tool.text("name")).0.map(str::to_owned), Definition::of(tool))
        }),
    )
}

/// The system prompt and the tools that are always sent, from a shape or a snapshot of them.
pub(super) fn preamble(row: &Value) -> Vec<Piece> {
    let recorded = row.get("shape").unwrap_or(&row["attachment"]);
    let parts = recorded
        .get("cliPrefix")
        .into_iter()
        .chain(recorded.list("system"))
        .chain(recorded.list("systemPrompt"));
    let parts: Vec<&str> = parts.map(|part| part.as_str().unwrap_or(part.text("text"))).collect();
    let tools = recorded.list("tools").iter().map(|tool| tool.get("schema").unwrap_or(tool));
    let prompt = (!parts.is_empty()).then(|| Piece::text(Kind::SystemPrompt, parts.join("\n\n")));
    prompt.into_iter().chain(definitions(tools.filter(|tool| !is_deferred(tool)))).collect()
}
