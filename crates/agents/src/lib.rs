//! Where each coding agent keeps its sessions, and how to read them.
//!
//! Everything particular to an agent is in its folder, behind [`Agent`] and [`Transcript`].
//! Nothing here writes to an agent's files or counts tokens.

mod agent;
mod call;
mod environment;
mod error;
mod file;
mod history;
mod json;
mod media;
mod piece;
mod rehearsal;
mod retention;
mod settings;
mod shell;
mod speech;
mod transcript;

mod claude;
mod codex;
mod gemini;
mod opencode;

use std::path::Path;

pub use agent::{Agent, AgentCommands, Found, Glance, Limits, Locator, SessionFolder};
pub use call::{Action, Call};
pub use claude::memory::{MEMORY_LINES, MEMORY_UTF16_UNITS};
pub use environment::Environment;
pub use error::Error;
pub use piece::{Body, Definition, Kind, Outcome, Piece};
pub use rehearsal::{Cancel, Refusal, Rehearsal};
pub use retention::{Limit, Loaded, Loading, Quota, Retention, Verbatim};
pub use speech::{Replies, Speech};
pub use transcript::{
    Change, Compaction, Entry, Flaw, Moment, Outline, Problem, RecordId, Request, Subagent,
    Transcript,
};

pub static AGENTS: [&dyn Agent; 4] =
    [&claude::ClaudeCode, &codex::Codex, &gemini::Gemini, &opencode::OpenCode];

/// Tells from a file's content which agent wrote it.
pub fn identify(path: &Path) -> Result<Locator, Error> {
    let agent = file::probe(path, |sign| AGENTS.into_iter().find(|agent| agent.wrote(sign)))?;
    Ok(Locator::file(agent, path))
}
