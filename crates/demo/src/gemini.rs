use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::{Value, json};

/// Writes a Gemini CLI chat.
pub struct GeminiLog {
    id: String,
    written: usize,
    rows: Vec<Value>,
}

impl GeminiLog {
    pub fn new(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            written: 0,
            rows: vec![json!({ "sessionId": id, "projectHash": "0" })],
        }
    }

    /// Where Gemini CLI would keep it, and the file in which it names the project's folder.
    pub fn paths(&self, home: &Path) -> (PathBuf, PathBuf) {
        let project = home.join(".gemini/tmp").join(&self.id);
        (project.join(format!("chats/session-{}.jsonl", self.id)), project.join(".project_root"))
    }

    /// The lines written since the last call.
    pub fn take(&mut self) -> String {
        crate::lines(&mut self.rows)
    }

    /// Returns the message's id.
    pub fn prompt(&mut self, text: &str) -> String {
        self.message(json!({ "type": "user", "content": [{ "text": text }] }))
    }

    /// `context` is the prompt size of the request that this answers.
    pub fn say(&mut self, text: &str, context: u64) {
        self.respond(text, json!([]), context);
    }

    pub fn run(&mut self, command: &str, output: &str, context: u64) {
        let id = format!("call-{}", self.written);
        let result =
            json!([{ "functionResponse": { "id": id, "response": { "output": output } } }]);
        let call = json!({ "id": id, "name": "run_shell_command", "args": { "command": command }, "result": result });
        self.respond("", json!([call]), context);
    }

    fn respond(&mut self, text: &str, calls: Value, context: u64) {
        let tokens = json!({ "input": context, "output": 40 });
        self.message(json!({ "type": "gemini", "model": "gemini-3-pro", "content": text, "toolCalls": calls, "tokens": tokens }));
    }

    fn message(&mut self, mut message: Value) -> String {
        self.written += 1;
        let id = format!("message-{}", self.written);
        (message["id"], message["timestamp"]) = (json!(id), json!(Timestamp::now()));
        self.rows.push(message);
        id
    }
}
