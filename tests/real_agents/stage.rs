//! One agent, set up in its sandbox with a stand-in server to talk to.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::{Deserializer, Value};

use crate::protocol::Protocol;
use crate::reply::Reply;
use crate::sandbox::Sandbox;
use crate::script::{Purpose, Script};
use crate::server::{Exchange, StandIn};
use crate::{installed, marker, mcp, process, project};

pub struct Stage {
    pub server: StandIn,
    pub sandbox: Sandbox,
    agent: PathBuf,
    environment: Vec<(&'static str, String)>,
}

impl Stage {
    pub fn new(
        name: &str,
        program: &str,
        protocol: impl Protocol + 'static,
        script: Script,
    ) -> Self {
        let agent = installed::agent(program);
        let sandbox = Sandbox::new(name);
        let server = StandIn::start(protocol, script, sandbox.requests.clone());
        Self { server, sandbox, agent, environment: Vec::new() }
    }

    /// Holds for every later run of the agent, until the variable is set again.
    pub fn set_variable(&mut self, name: &'static str, value: impl ToString) {
        self.environment.push((name, value.to_string()));
    }

    pub fn set_dummy_key(&mut self, variable: &'static str) {
        self.set_variable(variable, format!("dummy-{}", std::process::id()));
    }

    /// The MCP servers by name, as agents with JSON settings list them.
    pub fn mcp_settings(&self, entry_for_url: impl Fn(String) -> Value) -> Value {
        mcp::SERVERS
            .into_iter()
            .map(|name| (name, entry_for_url(self.server.mcp_url(name))))
            .collect()
    }

    pub fn path_of(&self, project_file: &str) -> PathBuf {
        self.sandbox.project.join(project_file)
    }

    /// Runs the agent once, and returns what it printed.
    pub fn run(&self, arguments: &[&str], replies: Vec<Reply>) -> String {
        let mut command = self.sandbox.command(&self.agent);
        command.args(arguments).envs(self.environment.clone());
        self.server.play(replies, || process::stdout_of(&mut command))
    }

    /// `ctxpane` with the agent's own variables, and the agent on its `PATH`.
    pub fn ctxpane(&self, arguments: &[&str]) -> Command {
        self.sandbox.put_on_path(&self.agent);
        let mut command = self.sandbox.command(env!("CARGO_BIN_EXE_ctxpane"));
        command.args(arguments).envs(self.environment.clone()).stdin(Stdio::null());
        command
    }

    pub fn exchanges_for(&self, purpose: Purpose) -> Vec<Arc<Exchange>> {
        self.server.exchanges().into_iter().filter(|exchange| exchange.purpose == purpose).collect()
    }

    pub fn last_request(&self) -> Arc<Exchange> {
        self.exchanges_for(Purpose::Main).pop().expect("the agent has made a request")
    }

    /// One compaction can take several requests in a row.
    pub fn compactions(&self) -> usize {
        let exchanges = self.server.exchanges();
        let runs = exchanges.chunk_by(|earlier, later| earlier.purpose == later.purpose);
        runs.filter(|run| run[0].purpose == Purpose::Summary).count()
    }

    /// A size that the context will pass when, and only when, the agent reads the log.
    pub fn limit_that_the_log_exceeds(&self) -> u64 {
        self.last_request().prompt_tokens + project::LOG_TOKENS_AT_LEAST
    }

    /// Guards against a comparison that passes only because the agent did little.
    pub fn assert_the_work_was_done(&self) {
        let requests = self.exchanges_for(Purpose::Main);
        for marker in marker::find_all(project::MUST_REACH_THE_MODEL) {
            let was_sent = requests.iter().any(|request| request.prompt.markers().contains(marker));
            assert!(was_sent, "the agent never sent {marker}");
        }
        assert!(
            requests.iter().any(|request| request.prompt.has_image()),
            "the agent never sent the image"
        );
        assert!(project::was_edited(&self.sandbox), "the agent did not make the edit");
    }
}

/// Reads the id from the first JSON value that an agent printed.
pub fn session_id(output: &str, field: &str) -> String {
    let first = Deserializer::from_str(output)
        .into_iter::<Value>()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    first[field].as_str().unwrap_or_else(|| panic!("no {field} in:\n{output}")).to_owned()
}
