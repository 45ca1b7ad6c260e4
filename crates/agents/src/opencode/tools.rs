use serde_json::Value;

use crate::json::Fields;
use crate::{Action, Call, Piece, shell};

pub(super) fn call(id: &str, tool: &str, input: &Value) -> Piece {
    let path = input.first_text(&["filePath", "path"]);
    let action = match tool {
        "read" => Action::read(path, input.number("offset"), input.number("limit")),
        "edit" | "write" | "multiedit" => Action::edit(path),
        "patch" | "apply_patch" => Action::patch(input.text("patchText")),
        "grep" | "glob" | "list" | "websearch" | "codesearch" | "webfetch" => {
            Action::search(input.first_text(&["pattern", "query", "url", "path"]))
        }
        "bash" | "shell" => shell::action(input.text("command")),
        "task" | "subagent" => Action::delegate(input.text("description")),
        "skill" => Action::Skill { name: input.first_text(&["name", "id"]).to_owned() },
        _ => Action::Other,
    };
    // An MCP tool is `server_tool`, which cannot be told from a plugin's tool or split for sure.
    Call { id: id.to_owned(), tool: tool.to_owned(), server: None, action }.with_arguments(input)
}
