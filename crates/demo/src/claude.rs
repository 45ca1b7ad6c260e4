use std::path::{Path, PathBuf};

use ctxpane_tokens::{Counter, ModelTable};
use jiff::Timestamp;
use serde_json::{Value, json};

/// Writes a Claude Code transcript. Its usage is the count of what has been written to it.
pub struct ClaudeLog {
    /// The prompt size that the next response reports.
    pub context: u64,
    /// The row that the next one follows. Setting an earlier one rewinds the session.
    pub leaf: Option<String>,
    id: String,
    agent: Option<String>,
    folder: PathBuf,
    model: String,
    counter: Counter,
    /// Rows that are sent again after a compaction.
    standing: Vec<(Value, u64)>,
    preamble: u64,
    rows: Vec<Value>,
    written: usize,
}

impl ClaudeLog {
    pub fn new(id: &str, folder: &Path, model: &str) -> Self {
        Self {
            context: 0,
            leaf: None,
            id: id.to_owned(),
            agent: None,
            folder: folder.to_owned(),
            model: model.to_owned(),
            counter: ModelTable::built_in().lookup(model).counter,
            standing: Vec::new(),
            preamble: 0,
            rows: Vec::new(),
            written: 0,
        }
    }

    pub fn subagent(&self, id: &str) -> Self {
        Self { agent: Some(id.to_owned()), ..Self::new(&self.id, &self.folder, &self.model) }
    }

    /// Where Claude Code would keep it.
    pub fn path(&self, home: &Path) -> PathBuf {
        let name = self.folder.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let session = home.join(".claude/projects").join(name).join(&self.id);
        match &self.agent {
            Some(agent) => session.join(format!("subagents/agent-{agent}.jsonl")),
            None => session.with_added_extension("jsonl"),
        }
    }

    /// The lines written since the last call.
    pub fn take(&mut self) -> String {
        crate::lines(&mut self.rows)
    }

    /// Links a row into the conversation, and returns its id.
    pub fn row(&mut self, mut row: Value) -> String {
        self.written += 1;
        let id = format!("row-{}", self.written);
        row["parentUuid"] = json!(self.leaf.replace(id.clone()));
        row["uuid"] = json!(id);
        row["isSidechain"] = json!(self.agent.is_some());
        if let Some(agent) = &self.agent {
            row["agentId"] = json!(agent);
        }
        row["sessionId"] = json!(self.id);
        row["cwd"] = json!(self.folder.to_string_lossy());
        row["version"] = json!("2.1.202");
        row["gitBranch"] = json!("main");
        row["timestamp"] = json!(format!("{:.3}", Timestamp::now()));
        self.rows.push(row);
        id
    }

    pub fn title(&mut self, title: &str) {
        self.rows.push(json!({ "type": "ai-title", "aiTitle": title, "sessionId": self.id }));
    }

    pub fn preamble(&mut self, system_prompt: &str, tools: &[Value]) {
        let definitions: u64 = tools.iter().map(|tool| self.counter.count(&tool.to_string())).sum();
        self.preamble =
            self.counter.count(system_prompt) + definitions + self.counter.tools_preamble();
        self.context += self.preamble;
        let snapshot =
            json!({ "type": "prompt_snapshot", "systemPrompt": [system_prompt], "tools": tools });
        self.row(json!({ "type": "attachment", "attachment": snapshot }));
    }

    pub fn instructions(&mut self, path: &str, text: &str) {
        self.stand(
            json!({ "type": "instructions", "files": [{ "path": path, "content": text }] }),
            text,
        );
    }

    pub fn skills(&mut self, listing: &str) {
        self.stand(json!({ "type": "skill_listing", "content": listing }), listing);
    }

    fn stand(&mut self, attachment: Value, text: &str) {
        let (row, tokens) =
            (json!({ "type": "attachment", "attachment": attachment }), self.counter.count(text));
        self.standing.push((row.clone(), tokens));
        self.context += tokens;
        self.row(row);
    }

    pub fn prompt(&mut self, text: &str) {
        self.context += self.counter.count(text) + self.counter.turn_frame();
        self.row(json!({ "type": "user", "message": { "role": "user", "content": text } }));
    }

    pub fn say(&mut self, text: &str) {
        self.respond(&[json!({ "type": "text", "text": text })], 0);
    }

    /// One row a block, as Claude Code splits a response. Returns the rows' ids.
    pub fn respond(&mut self, blocks: &[Value], hidden_thinking: u64) -> Vec<String> {
        let size = |block: &Value| match block["input"].as_object() {
            Some(input) => {
                let plain =
                    |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let values: u64 =
                    input.values().map(|value| self.counter.count(&plain(value))).sum();
                values + self.counter.call_frame(input.len())
            }
            None => self.counter.count(block["text"].as_str().unwrap_or_default()),
        };
        let output = blocks.iter().map(size).sum::<u64>() + hidden_thinking;
        let cached = self.context / 10 * 9;
        let message = json!({
            "id": format!("msg-{}", self.written),
            "model": self.model,
            "stop_reason": "end_turn",
            "usage": { "input_tokens": self.context - cached, "cache_read_input_tokens": cached, "output_tokens": output },
        });
        self.context += output;
        let thinking = (hidden_thinking > 0)
            .then(|| json!({ "type": "thinking", "thinking": "", "signature": "c2lnbmVk" }));
        let write = |block: &Value| {
            let mut message = message.clone();
            message["content"] = json!([block]);
            self.row(json!({ "type": "assistant", "message": message }))
        };
        thinking.iter().chain(blocks).map(write).collect()
    }

    /// A block for [`Self::respond`], and the id by which a result answers it.
    pub fn call(&mut self, tool: &str, input: Value) -> (Value, String) {
        self.written += 1;
        let id = format!("toolu-{}", self.written);
        (json!({ "type": "tool_use", "id": id, "name": tool, "input": input }), id)
    }

    /// `agent` names the subagent whose answer this is.
    pub fn result(&mut self, call: &str, output: &str, agent: Option<&str>) {
        self.context += self.counter.count(output) + self.counter.result_frame(1);
        let block = json!({ "type": "tool_result", "tool_use_id": call, "content": output });
        let message = json!({ "role": "user", "content": [block] });
        self.row(
            json!({ "type": "user", "message": message, "toolUseResult": { "agentId": agent } }),
        );
    }

    /// A request that calls one tool, and the result. Returns the call's id.
    pub fn use_tool(&mut self, tool: &str, input: Value, output: &str) -> String {
        let (call, id) = self.call(tool, input);
        self.respond(&[call], 0);
        self.result(&id, output, None);
        id
    }

    pub fn compact(&mut self, summary: &str) {
        self.leaf = None;
        let about = json!({ "trigger": "auto", "preTokens": self.context });
        self.row(
            json!({ "type": "system", "subtype": "compact_boundary", "compactMetadata": about }),
        );
        self.context = self.preamble + self.counter.count(summary) + self.counter.turn_frame();
        self.row(json!({ "type": "user", "isCompactSummary": true, "message": { "role": "user", "content": summary } }));
        for (row, tokens) in self.standing.clone() {
            self.context += tokens;
            self.row(row);
        }
    }
}
