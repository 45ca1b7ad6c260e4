//! Claude Code: a file of JSON lines for each session, whose rows form a tree.

mod attachments;
mod chain;
mod log;
pub(crate) mod memory;
mod pieces;
mod rehearsal;
mod retention;
mod row;
mod subagents;
mod threshold;
mod tools;

use std::path::{Path, PathBuf};

use crate::file::{self, Follower, Signature};
use crate::{
    Agent, AgentCommands, Environment, Error, Found, Glance, Limits, Loading, Locator, Outline,
    Refusal, Rehearsal, Replies, Retention, SessionFolder, Transcript,
};

pub(crate) struct ClaudeCode;

impl Agent for ClaudeCode {
    fn id(&self) -> &'static str {
        "claude-code"
    }

    fn name(&self) -> &'static str {
        "Claude Code"
    }

    fn commands(&self) -> AgentCommands {
        AgentCommands {
            compact: "/compact",
            compact_takes_instructions: true,
            clear: "/clear",
            servers: "/mcp",
            reload: None,
        }
    }

    fn folders(&self, environment: &Environment) -> Vec<SessionFolder> {
        vec![SessionFolder { path: home(environment).join("projects"), nested: true }]
    }

    fn find(&self, environment: &Environment) -> Vec<Found> {
        file::children(&home(environment).join("projects"))
            .flat_map(|project| file::children(&project))
            .filter(|path| file::has_extension(path, "jsonl"))
            .filter_map(|path| file::found(&Self, &path))
            .collect()
    }

    fn wrote(&self, signature: &Signature) -> bool {
        let is_bookkeeping = row::BOOKKEEPING.contains(&signature.kind.as_str());
        signature.has("parentUuid") || is_bookkeeping && signature.has("sessionId")
    }

    fn open(&self, locator: &Locator) -> Result<Box<dyn Transcript>, Error> {
        Follower::<log::Log>::open(locator)
    }

    fn glance(&self, locator: &Locator) -> Result<Glance, Error> {
        Follower::<log::Log>::glance(locator)
    }

    fn instruction_file(&self) -> &'static str {
        "CLAUDE.md"
    }

    fn user_files(&self, environment: &Environment) -> Vec<PathBuf> {
        ["CLAUDE.md", "rules", "skills", "agents", "commands", "agent-memory"]
            .map(|name| home(environment).join(name))
            .into()
    }

    fn memory_folder(&self, project: &Path, environment: &Environment) -> Option<PathBuf> {
        Some(memory::folder(project, environment))
    }

    fn retention(&self, outline: &Outline, _: u64, _: &Environment) -> Retention {
        retention::retention(outline)
    }

    fn loading(
        &self,
        folder: &Path,
        project: &Path,
        outline: &Outline,
        environment: &Environment,
    ) -> Loading {
        retention::loading(folder, project, outline, environment)
    }

    fn check_rehearsal(&self, rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
        rehearsal::check(rehearsal)
    }

    fn rehearse(&self, rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
        rehearsal::run(rehearsal)
    }

    fn summary_in<'a>(&self, text: &'a str) -> &'a str {
        const OPENINGS: [&str; 2] = ["\nAnalysis:", "\nSummary:\n"];
        const CLOSINGS: [&str; 3] = [
            "\nThe messages after this summary",
            "\nIf you need specific details",
            "\nPlease continue the conversation",
        ];
        let start = OPENINGS
            .iter()
            .filter_map(|opening| text.find(opening))
            .min()
            .filter(|_| text.starts_with("This session is being continued"));
        let text = &text[start.unwrap_or(0)..];
        text[..CLOSINGS
            .iter()
            .filter_map(|closing| text.rfind(closing))
            .min()
            .unwrap_or(text.len())]
            .trim()
            .trim_start_matches("Summary:\n")
    }

    fn replies(&self) -> Replies {
        Replies {
            questions: &[tools::QUESTION],
            rejections: &[("The user doesn't want to proceed", "the user said:\n")],
        }
    }

    fn compacts_at(&self, limits: Limits, outline: &Outline, env: &Environment) -> Option<u64> {
        threshold::compacts_at(limits.window, outline.folder.as_deref(), env)
    }
}

fn home(environment: &Environment) -> PathBuf {
    environment.path("CLAUDE_CONFIG_DIR").unwrap_or_else(|| environment.home.join(".claude"))
}
