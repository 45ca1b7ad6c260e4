//! The stand-in for a model service: it records each request, counts it, and answers from a script.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Request, Response, Server};

use crate::mcp;
use crate::prompt::Prompt;
use crate::protocol::{Body, Completion, Protocol};
use crate::reply::Reply;
use crate::script::{Purpose, Script};

const MCP_PATH: &str = "/mcp/";

/// One request to the model.
pub struct Exchange {
    /// Where its body is kept, in the folder of requests.
    pub file: String,
    pub purpose: Purpose,
    pub prompt: Prompt,
    pub prompt_tokens: u64,
}

pub struct StandIn {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

impl StandIn {
    pub fn start(
        protocol: impl Protocol + 'static,
        script: Script,
        requests_folder: PathBuf,
    ) -> Self {
        let state = State {
            protocol: Box::new(protocol),
            script,
            requests_folder,
            exchanges: Vec::new(),
            unscripted: 0,
        };
        let stand_in = Self {
            server: Arc::new(Server::http("127.0.0.1:0").unwrap()),
            state: Arc::new(state.into()),
        };
        let (server, state) = (Arc::clone(&stand_in.server), Arc::clone(&stand_in.state));
        thread::spawn(move || {
            server.incoming_requests().for_each(|request| serve(request, &state));
        });
        stand_in
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn mcp_url(&self, server: &str) -> String {
        format!("{}{MCP_PATH}{server}", self.url())
    }

    /// Runs `agent`, which must make exactly one main-thread request for each reply.
    pub fn play(&self, replies: Vec<Reply>, agent: impl FnOnce() -> String) -> String {
        self.state().script.main_thread = replies.into();
        let output = agent();
        let state = self.state();
        let (unused, unscripted) = (state.script.main_thread.len(), state.unscripted);
        assert!(
            unused + unscripted == 0,
            "{unused} replies unused, {unscripted} requests unscripted:\n{output}"
        );
        output
    }

    pub fn exchanges(&self) -> Vec<Arc<Exchange>> {
        self.state().exchanges.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("the stand-in server panicked")
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn serve(mut request: Request, state: &Mutex<State>) {
    let url = request.url().to_owned();
    let answer = match (
        serde_json::from_reader::<_, Value>(request.as_reader()),
        url.strip_prefix(MCP_PATH),
    ) {
        // MCP clients take this to mean that the server offers no event stream.
        (Err(_), _) => Err(405),
        (Ok(message), Some(server)) => {
            mcp::answer(server, &message).map(|answer| Body::json(&answer)).ok_or(202)
        }
        (Ok(body), None) => state.lock().unwrap().answer(&url, &body).ok_or(404),
    };
    let response = match answer {
        Ok(body) => Response::from_string(body.text)
            .with_header(Header::from_bytes("Content-Type", body.content_type).unwrap()),
        Err(status) => Response::from_string("").with_status_code(status),
    };
    // An agent that is exiting may already have hung up.
    request.respond(response).ok();
}

struct State {
    protocol: Box<dyn Protocol>,
    script: Script,
    requests_folder: PathBuf,
    exchanges: Vec<Arc<Exchange>>,
    unscripted: usize,
}

impl State {
    fn answer(&mut self, url: &str, body: &Value) -> Option<Body> {
        let prompt = self.protocol.read(url, body)?;
        let prompt_tokens = prompt.tokens();
        if let Some(count) = self.protocol.count_only(url, prompt_tokens) {
            return Some(count);
        }
        let purpose = self.script.purpose_of(&prompt);
        // An error would only make the agent retry; this ends its turn, and `play` reports it.
        let reply = self.script.reply_for(purpose).unwrap_or_else(|| {
            self.unscripted += 1;
            Reply::say("The script has ended.")
        });
        let (number, counter) = (self.exchanges.len() + 1, prompt.counter());
        let completion = Completion {
            number,
            model: &prompt.model,
            reply: &reply,
            prompt_tokens,
            thinking_tokens: reply.thinking_tokens(counter),
            visible_tokens: reply.visible_tokens(counter),
        };
        let answer = self.protocol.write(url, &completion);
        self.record(
            Exchange { file: format!("{number:03}.json"), purpose, prompt, prompt_tokens },
            body,
        );
        Some(answer)
    }

    fn record(&mut self, exchange: Exchange, body: &Value) {
        fs::write(self.requests_folder.join(&exchange.file), format!("{body:#}")).unwrap();
        self.exchanges.push(Arc::new(exchange));
        let row = |exchange: &Arc<Exchange>| {
            let kind = format!("{:?}", exchange.purpose).to_lowercase();
            json!({"file": exchange.file, "kind": kind, "prompt_tokens": exchange.prompt_tokens})
        };
        let usage: Value = self.exchanges.iter().map(row).collect();
        fs::write(self.requests_folder.join("usage.json"), format!("{usage:#}")).unwrap();
    }
}
