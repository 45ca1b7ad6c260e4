use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::{Value, json};

/// Writes a Codex rollout.
pub struct CodexLog {
    id: String,
    spent: u64,
    rows: Vec<Value>,
}

impl CodexLog {
    pub const WINDOW: u64 = 258_400;

    pub fn new(id: &str, folder: &Path, instructions: &str) -> Self {
        let mut log = Self { id: id.to_owned(), spent: 0, rows: Vec::new() };
        let meta = json!({
            "id": id,
            "cwd": folder.to_string_lossy(),
            "cli_version": "0.142.0",
            "git": { "branch": "main" },
            "base_instructions": { "text": instructions },
        });
        log.row("session_meta", meta);
        log.row("turn_context", json!({ "model": "gpt-5.5" }));
        log
    }

    /// Where Codex would keep it.
    pub fn path(&self, home: &Path) -> PathBuf {
        home.join(format!(
            ".codex/sessions/2027/01/04/rollout-2027-01-04T09-30-00-{}.jsonl",
            self.id
        ))
    }

    /// The lines written since the last call.
    pub fn take(&mut self) -> String {
        crate::lines(&mut self.rows)
    }

    pub fn row(&mut self, kind: &str, payload: Value) {
        self.rows.push(json!({ "timestamp": Timestamp::now(), "type": kind, "payload": payload }));
    }

    pub fn message(role: &str, text: &str) -> Value {
        json!({ "type": "message", "role": role, "content": [{ "type": "input_text", "text": text }] })
    }

    pub fn prompt(&mut self, text: &str) {
        self.row("response_item", Self::message("user", text));
    }

    /// `context` is the prompt size of the request that this answers.
    pub fn say(&mut self, text: &str, context: u64) {
        self.row("response_item", Self::message("assistant", text));
        self.usage(context);
    }

    pub fn run(&mut self, command: &str, output: &str, context: u64) {
        let (call, arguments) =
            (format!("call-{}", self.spent), json!({ "cmd": command }).to_string());
        self.row("response_item", json!({ "type": "function_call", "name": "exec_command", "call_id": call, "arguments": arguments }));
        self.usage(context);
        self.row(
            "response_item",
            json!({ "type": "function_call_output", "call_id": call, "output": output }),
        );
    }

    fn usage(&mut self, context: u64) {
        self.spent += context;
        let info = json!({
            "total_token_usage": { "input_tokens": self.spent },
            "last_token_usage": { "input_tokens": context, "output_tokens": 40 },
            "model_context_window": Self::WINDOW,
        });
        self.row("event_msg", json!({ "type": "token_count", "info": info }));
    }
}
