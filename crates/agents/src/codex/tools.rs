use serde_json::Value;

use crate::call::split_mcp_name;
use crate::json::Fields;
use crate::{Action, Body, Call, Definition, Kind, Piece, media, shell};

/// An MCP tool is named `mcp__server__tool`, or has `mcp__server` as its namespace.
pub(super) fn server_and_tool<'a>(namespace: &str, name: &'a str) -> (Option<String>, &'a str) {
    let (server, tool) = split_mcp_name(name);
    (
        namespace
            .strip_prefix("mcp__")
            .map(|server| server.trim_end_matches('_'))
            .or(server)
            .map(str::to_owned),
        tool,
    )
}

pub(super) fn definitions(item: &Value) -> Vec<Piece> {
    let in_group = |group: &Value| {
        let tools = if group["type"] == "namespace" {
            group.list("tools")
        } else {
            std::slice::from_ref(group)
        };
        let namespace = if group["type"] == "namespace" { group.text("name") } else { "" };
        tools
            .iter()
            .map(|tool| (server_and_tool(namespace, tool.text("name")).0, Definition::of(tool)))
            .collect::<Vec<_>>()
    };
    Piece::tools(item.list("tools").iter().flat_map(in_group))
}

/// Paths are made relative to `folder`, as reads and patches spell the same file differently.
pub(super) fn call(item: &Value, folder: &str) -> Piece {
    let given = ["arguments", "input", "action"]
        .iter()
        .find_map(|key| item.get(key))
        .unwrap_or(&Value::Null);
    let parsed = given
        .as_str()
        .filter(|_| item["type"] == "function_call")
        .and_then(|json| serde_json::from_str::<Value>(json).ok());
    let arguments = parsed.as_ref().unwrap_or(given);
    let name = item["name"].as_str().unwrap_or(item.text("type").trim_end_matches("_call"));
    let (name, mut action) =
        match arguments.as_str().filter(|_| name == "exec").and_then(only_call_in) {
            Some((inner, argument)) => (inner, action(inner, &argument)),
            None => (name, action(name, arguments)),
        };
    let paths = match &mut action {
        Action::Read { path, .. } => std::slice::from_mut(path),
        Action::Edit { paths } => paths,
        _ => &mut [],
    };
    for path in paths {
        let inside = path
            .strip_prefix(folder)
            .and_then(|rest| rest.strip_prefix(['/', '\\']))
            .filter(|_| !folder.is_empty());
        *path = inside.unwrap_or(path).trim_start_matches("./").to_owned();
    }
    let (server, tool) = server_and_tool(item.text("namespace"), name);
    Call { id: item.text("call_id").to_owned(), tool: tool.to_owned(), server, action }
        .with_arguments(arguments)
}

fn action(tool: &str, arguments: &Value) -> Action {
    let given = |keys: &[&str]| arguments.as_str().unwrap_or(arguments.first_text(keys));
    match tool {
        "exec_command" | "shell_command" | "shell" | "local_shell" => match arguments
            .list("command")
        {
            [_, flag, script]
                if flag.as_str().is_some_and(|flag| ["-lc", "-c", "-Command"].contains(&flag)) =>
            {
                shell::action(script.as_str().unwrap_or_default())
            }
            [] => shell::action(given(&["cmd", "command"])),
            words => {
                shell::action(&words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "))
            }
        },
        "apply_patch" => Action::patch(given(&["input", "patch"])),
        "view_image" => Action::read(given(&["path"]), None, None),
        "web_search" => Action::search(given(&["query", "url"])),
        "spawn_agent" => Action::delegate(given(&["task_name", "message"])),
        _ => Action::Other,
    }
}

/// In code mode a call is a script. One that uses a single tool is named after it, and its first
/// string is taken for that tool's argument.
fn only_call_in(script: &str) -> Option<(&str, Value)> {
    let mut uses = script.split("tools.").skip(1).filter_map(|rest| {
        let (name, arguments) = rest.split_once('(')?;
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some((name, arguments))
    });
    let (name, arguments) = uses.next().filter(|_| uses.next().is_none())?;
    let is_key = |at: usize| {
        arguments[at + 1..].split_once('"').is_some_and(|(_, after)| after.starts_with(':'))
    };
    let quote = arguments.match_indices('"').step_by(2).map(|(at, _)| at).find(|&at| !is_key(at));
    let string = quote.and_then(|at| {
        serde_json::Deserializer::from_str(&arguments[at..]).into_iter().next()?.ok()
    });
    Some((name, string.unwrap_or_default()))
}

/// `limit` is the most bytes of text that Codex lets into the history.
pub(super) fn output(item: &Value, limit: usize) -> Vec<Piece> {
    let returned = &item["output"];
    let parts = returned.as_array().map_or(&[][..], Vec::as_slice);
    let texts = parts.iter().filter_map(|part| part["text"].as_str()).chain(returned.as_str());
    let text: String = texts.chain(returned["content"].as_str()).collect();
    let kind = Kind::result(item.text("call_id"), has_failed(&text));
    let images = parts
        .iter()
        .filter(|part| part["type"] == "input_image")
        .map(|part| media::image(part.text("image_url")));
    [Body::Text(cut_in_the_middle(text, limit))]
        .into_iter()
        .chain(images)
        .map(|body| Piece::new(kind.clone(), body))
        .collect()
}

fn has_failed(output: &str) -> bool {
    let failed = |line: &str| {
        let code =
            line.strip_prefix("Process exited with code ").or(line.strip_prefix("Exit code: "));
        code.is_some_and(|code| code != "0")
            || line.starts_with("apply_patch verification failed")
            || line == "Script failed"
    };
    output.lines().take(5).any(failed)
}

fn cut_in_the_middle(text: String, limit: usize) -> String {
    if text.len() <= limit {
        return text;
    }
    let (head, tail) =
        (text.floor_char_boundary(limit / 2), text.ceil_char_boundary(text.len() - limit / 2));
    format!("{}…{} tokens truncated…{}", &text[..head], (tail - head) / 4, &text[tail..])
}
