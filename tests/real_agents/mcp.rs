//! Two small MCP servers, spoken over streamable HTTP.

use serde_json::{Value, json};

/// Scenarios call a tool of the first, and never one of the second.
pub const SERVERS: [&str; 2] = ["tickets", "wiki"];
pub const RESULT: &str = "MARK-TICKET The ticket is open.";

pub fn lookup_arguments() -> Value {
    json!({"key": "SHOP-1"})
}

/// Notifications get no answer.
pub fn answer(server: &str, message: &Value) -> Option<Value> {
    let id = message.get("id")?;
    let result = match message["method"].as_str()? {
        "initialize" => json!({
            "protocolVersion": message["params"]["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": server, "version": "1.0.0"},
            "instructions": format!("MARK-SERVER-{} Keys look like SHOP-1.", server.to_uppercase()),
        }),
        "tools/list" => {
            json!({"tools": (["lookup", "history", "archive"].map(|name| tool(server, name)))})
        }
        "tools/call" => json!({"content": [{"type": "text", "text": RESULT}]}),
        "ping" => json!({}),
        _ => {
            return Some(
                json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32601, "message": "Method not found"}}),
            );
        }
    };
    Some(json!({"jsonrpc": "2.0", "id": id, "result": result}))
}

fn tool(server: &str, name: &str) -> Value {
    json!({
        "name": name,
        "description": format!("Runs {name} on one entry of the shop's {server}."),
        "inputSchema": {"type": "object", "properties": {"key": {"type": "string"}}, "required": ["key"]},
    })
}
