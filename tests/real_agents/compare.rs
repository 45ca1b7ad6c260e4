//! Holds what `ctxpane` shows against what the stand-in server received.

use std::collections::BTreeSet;
use std::fmt::Debug;

use serde_json::Value;

use crate::prompt::{elements, text_of};
use crate::script::Purpose;
use crate::server::Exchange;
use crate::stage::Stage;
use crate::{marker, mcp, process};

/// The share of a request that may be unattributed, or by which our counts may shrink.
const TOLERANCE: f64 = 0.03;

pub struct Expected {
    pub agent: &'static str,
    /// Whether the transcript holds the system prompt and the tool definitions too.
    pub holds_the_request: bool,
    pub instruction_files: &'static [&'static str],
    /// Whether the call that writes a summary reports its usage like any other, and so has a number.
    pub summary_is_a_request: bool,
    pub compactions: usize,
}

/// Collects every difference, so that one run of the agent reports them all.
#[must_use = "differences are only reported by `finish`"]
pub struct Comparison<'a> {
    stage: &'a Stage,
    expected: &'a Expected,
    differences: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn new(stage: &'a Stage, expected: &'a Expected) -> Self {
        stage.assert_the_work_was_done();
        assert_eq!(stage.compactions(), expected.compactions, "compactions that the agent made");
        Self { stage, expected, differences: Vec::new() }
    }

    /// The session must be the only one that the agent has had so far.
    pub fn whole_session(mut self, id: &str) -> Self {
        self.listing(id);
        let mut requests = self.stage.server.exchanges();
        requests.retain(|request| match request.purpose {
            Purpose::Main => true,
            Purpose::Summary => self.expected.summary_is_a_request,
            Purpose::Subagent | Purpose::Other => false,
        });
        let sizes = || requests.iter().map(|request| request.prompt_tokens);
        let shown = self.ctxpane(&["show", id]);
        self.field("session", &shown, "agent", self.expected.agent);
        self.field("session", &shown, "model", self.stage.last_request().prompt.model.as_str());
        self.field("session", &shown, "requests", requests.len());
        self.field("session", &shown, "last_context", sizes().next_back());
        self.field("session", &shown, "peak_context", sizes().max());
        self.field("session", &shown, "compactions", self.expected.compactions);
        self.subagents(id, elements(&shown["subagents"]));
        let mut has_answer = false;
        for (number, request) in
            (1..).zip(&requests).filter(|(_, request)| request.purpose == Purpose::Main)
        {
            has_answer |= self.request(id, number, request)["subagents"][0]["returned"].is_u64();
        }
        self.require("subagent", has_answer, "no box holds its answer");
        self
    }

    /// `session` is an id or a path.
    pub fn last_request(mut self, session: &str) -> Self {
        let number = self.ctxpane(&["show", session])["requests"].as_u64().unwrap_or_default();
        self.request(session, number, &self.stage.last_request());
        self
    }

    pub fn finish(self) {
        assert!(
            self.differences.is_empty(),
            "ctxpane differs from the server:\n{}",
            self.differences.join("\n")
        );
    }

    fn listing(&mut self, id: &str) {
        let listing = self.ctxpane(&["sessions"]);
        let sessions = elements(&listing["sessions"]);
        self.equal(
            "sessions",
            "ids",
            sessions.iter().map(|session| text_of(&session["id"])).collect(),
            vec![id.to_owned()],
        );
        for session in sessions {
            self.field("sessions", session, "agent", self.expected.agent);
            self.field("sessions", session, "project", self.stage.sandbox.project.to_str());
        }
    }

    fn subagents(&mut self, session: &str, shown: &[Value]) {
        let requests = self.stage.exchanges_for(Purpose::Subagent);
        self.equal("session", "subagents", shown.len(), 1);
        for subagent in shown {
            let own = self.ctxpane(&["show", session, "--subagent", &text_of(&subagent["id"])]);
            self.field("subagent", &own, "requests", requests.len());
            self.field(
                "subagent",
                subagent,
                "last_context",
                requests.last().map(|request| request.prompt_tokens),
            );
        }
    }

    fn request(&mut self, session: &str, number: u64, sent: &Exchange) -> Value {
        let place = &format!("request {number} ({})", sent.file);
        let shown = self.ctxpane(&["show", session, "--at", &number.to_string(), "--text"]);
        let blocks = elements(&shown["blocks"]);
        self.field(place, &shown, "total", sent.prompt_tokens);
        self.equal(place, "sum of blocks", tokens_in(blocks), sent.prompt_tokens);
        self.markers(place, blocks, sent);

        let unattributed =
            tokens_in(in_category(blocks, "unattributed")) as f64 / sent.prompt_tokens as f64;
        let shrink = 1.0 - shown["scaled"].as_f64().unwrap_or(1.0);
        let measured =
            format!("{:.2}% unattributed, shrunk by {:.2}%", unattributed * 100.0, shrink * 100.0);
        println!("{} {place}: {} tokens, {measured}", self.expected.agent, sent.prompt_tokens);
        if self.expected.holds_the_request {
            self.require(place, unattributed < TOLERANCE && shrink < TOLERANCE, &measured);
            self.named_blocks(place, blocks, sent);
        }
        shown
    }

    fn markers(&mut self, place: &str, blocks: &[Value], sent: &Exchange) {
        let unrecorded = if self.expected.holds_the_request {
            BTreeSet::new()
        } else {
            sent.prompt.markers_outside_the_conversation()
        };
        let in_box = marker::find_all(blocks.iter().filter_map(|block| block["text"].as_str()));
        let in_request = sent.prompt.markers();
        for marker in
            in_box.symmetric_difference(&in_request).filter(|marker| !unrecorded.contains(*marker))
        {
            let holder = if in_box.contains(marker) { "box" } else { "request" };
            self.differences.push(format!("{place}: {marker} is only in the {holder}"));
        }
    }

    fn named_blocks(&mut self, place: &str, blocks: &[Value], sent: &Exchange) {
        let files = self.expected.instruction_files.iter().map(|&file| ("instructions", file));
        let was_sent = |server: &&str| {
            sent.prompt.tools().any(|tool| tool.contains(&format!("mcp__{server}")))
        };
        let servers = mcp::SERVERS.into_iter().filter(was_sent).map(|server| ("tools", server));
        for (category, name) in files.chain(servers) {
            let is_named =
                in_category(blocks, category).any(|block| text_of(&block["label"]).contains(name));
            self.require(place, is_named, &format!("no block of {category} is named {name}"));
        }
    }

    fn ctxpane(&self, arguments: &[&str]) -> Value {
        let mut command = self.stage.sandbox.command(env!("CARGO_BIN_EXE_ctxpane"));
        serde_json::from_str(&process::stdout_of(command.args(arguments).arg("--json"))).unwrap()
    }

    fn field(&mut self, place: &str, shown: &Value, name: &str, expected: impl Into<Value>) {
        self.equal(place, name, &shown[name], &expected.into());
    }

    fn equal<T: PartialEq + Debug>(&mut self, place: &str, name: &str, shown: T, expected: T) {
        self.require(
            place,
            shown == expected,
            &format!("{name}: shown {shown:?}, expected {expected:?}"),
        );
    }

    fn require(&mut self, place: &str, holds: bool, otherwise: &str) {
        if !holds {
            self.differences.push(format!("{place}: {otherwise}"));
        }
    }
}

fn in_category<'a>(blocks: &'a [Value], category: &'a str) -> impl Iterator<Item = &'a Value> {
    blocks.iter().filter(move |block| block["category"] == category)
}

fn tokens_in<'a>(blocks: impl IntoIterator<Item = &'a Value>) -> u64 {
    blocks.into_iter().map(|block| block["tokens"].as_u64().expect("a block has a count")).sum()
}
