//! Forks the thread in Codex's app server, compacts the fork, reads its summary and deletes it.
//! A fork that is never saved would be simpler, but gives no summary back.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::json::Fields;
use crate::rehearsal::Running;
use crate::{Refusal, Rehearsal};

const LOGIN: &str = "codex login";
const NOTHING_ELSE_RUNS: [&str; 8] =
    ["--disable", "hooks", "--disable", "plugins", "--disable", "apps", "-c", "notify=[]"];

struct Server {
    running: Running,
    calls: u64,
}

impl Server {
    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value, Refusal> {
        loop {
            match self.running.event()? {
                Some(event) if is_wanted(&event) => return Ok(event),
                Some(_) => {}
                None => return Err(self.running.failure("", LOGIN)),
            }
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        self.calls += 1;
        let id = self.calls;
        self.running
            .write(&format!("{}\n", json!({ "id": id, "method": method, "params": params })));
        let mut reply = self.until(|event| event["id"] == id && event.get("method").is_none())?;
        match reply["error"]["message"].as_str() {
            Some(message) => Err(Refusal::from_message(message, LOGIN)),
            None => Ok(reply["result"].take()),
        }
    }

    fn compact(&mut self, fork: &Value) -> Result<String, Refusal> {
        self.call("thread/compact/start", json!({ "threadId": fork["id"] }))?;
        let ended = self.until(|event| event["method"] == "turn/completed")?;
        let compacted =
            rows(fork.text("path").as_ref()).filter(|row| row["type"] == "compacted").last();
        match (ended["params"]["turn"]["error"]["message"].as_str(), compacted) {
            (None, Some(row)) if row["payload"].text("message").is_empty() => {
                Err(Refusal::Encrypted)
            }
            (None, Some(row)) => Ok(row["payload"].text("message").to_owned()),
            (message, _) => Err(Refusal::from_message(message.unwrap_or_default(), LOGIN)),
        }
    }
}

fn rows(path: &Path) -> impl Iterator<Item = Value> + use<> {
    let lines = File::open(path)
        .into_iter()
        .flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    lines.filter_map(|line| serde_json::from_str(&line).ok())
}

/// The model service that the session used, unless that is OpenAI's own.
fn provider(rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
    let first = rows(&rehearsal.locator.path).next().unwrap_or_default();
    let provider =
        first["payload"]["model_provider"].as_str().filter(|&provider| provider != "openai");
    provider.map(str::to_owned).ok_or(Refusal::Encrypted)
}

pub(super) fn check(rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
    provider(rehearsal).and(rehearsal.command("codex")).map(drop)
}

pub(super) fn run(rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
    let mut command = rehearsal.command("codex")?;
    command.arg("app-server").args(NOTHING_ELSE_RUNS);
    let mut server = Server { running: rehearsal.start(command)?, calls: 0 };
    let client = json!({ "name": "ctxpane", "version": env!("CARGO_PKG_VERSION") });
    server.call(
        "initialize",
        json!({ "clientInfo": client, "capabilities": { "experimentalApi": true } }),
    )?;
    server.running.write("{\"method\":\"initialized\"}\n");

    // An empty table of servers is merged with the settings, so each is switched off by name.
    let settings = server.call("config/read", json!({ "cwd": rehearsal.folder() }))?;
    let names = settings["config"]["mcp_servers"].as_object().into_iter().flat_map(Map::keys);
    let servers: Map<_, _> =
        names.map(|name| (name.clone(), json!({ "enabled": false }))).collect();
    let fork = json!({
        "threadId": rehearsal.outline.id,
        "excludeTurns": true,
        "model": rehearsal.outline.model,
        "modelProvider": provider(rehearsal)?,
        "config": { "mcp_servers": servers },
    });
    // Not to be cancelled until it is known which fork to delete.
    let cancel = server.running.heed(crate::Cancel::default());
    let fork = server.call("thread/fork", fork)?["thread"].take();
    server.running.heed(cancel);
    let summary = server.compact(&fork);
    server.running.allow_tidying();
    let _ = server.call("thread/delete", json!({ "threadId": fork["id"] }));
    summary
}
