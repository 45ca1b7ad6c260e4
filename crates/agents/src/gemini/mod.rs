//! Gemini CLI: a JSON-lines log of changes to a list of messages, or one JSON object before 0.39.

mod chat;
mod pieces;
mod project;
mod row;

use std::path::{Path, PathBuf};

use crate::file::{self, Follower, Signature};
use crate::retention::down_from_repository;
use crate::settings::Settings;
use crate::{
    Agent, AgentCommands, Environment, Error, Found, Glance, Limit, Limits, Loading, Locator,
    Outline, Replies, Retention, SessionFolder, Transcript, Verbatim,
};

pub(crate) struct Gemini;

impl Agent for Gemini {
    fn id(&self) -> &'static str {
        "gemini"
    }

    fn name(&self) -> &'static str {
        "Gemini CLI"
    }

    fn commands(&self) -> AgentCommands {
        AgentCommands {
            compact: "/compress",
            compact_takes_instructions: false,
            clear: "/clear",
            servers: "/mcp",
            reload: Some("gemini --resume"),
        }
    }

    fn folders(&self, environment: &Environment) -> Vec<SessionFolder> {
        vec![SessionFolder { path: home(environment).join("tmp"), nested: true }]
    }

    fn find(&self, environment: &Environment) -> Vec<Found> {
        // Resuming a `.json` session copies it into a `.jsonl` beside it.
        let is_current = |path: &PathBuf| {
            file::has_extension(path, "jsonl")
                || file::has_extension(path, "json") && !path.with_extension("jsonl").exists()
        };
        file::children(&home(environment).join("tmp"))
            .flat_map(|project| file::children(&project.join("chats")))
            .filter(is_current)
            .filter_map(|path| file::found(&Self, &path))
            .collect()
    }

    fn wrote(&self, signature: &Signature) -> bool {
        signature.has("projectHash") || signature.kind == "gemini"
    }

    fn open(&self, locator: &Locator) -> Result<Box<dyn Transcript>, Error> {
        Follower::<chat::Chat>::open(locator)
    }

    fn glance(&self, locator: &Locator) -> Result<Glance, Error> {
        Follower::<chat::Chat>::glance(locator)
    }

    fn instruction_file(&self) -> &'static str {
        "GEMINI.md"
    }

    fn user_files(&self, environment: &Environment) -> Vec<PathBuf> {
        ["GEMINI.md", "skills"].map(|name| home(environment).join(name)).into()
    }

    fn memory_folder(&self, project: &Path, environment: &Environment) -> Option<PathBuf> {
        let is_it = |own: &PathBuf| {
            project::recorded_beside(&own.join("chats")).is_some_and(|root| root == project)
        };
        Some(file::children(&home(environment).join("tmp")).find(is_it)?.join("memory"))
    }

    fn retention(&self, _: &Outline, _: u64, _: &Environment) -> Retention {
        Retention {
            verbatim: Verbatim::LastShare(0.3),
            summary_tokens: 1_500,
            files: None,
            skills: None,
        }
    }

    fn loading(
        &self,
        folder: &Path,
        project: &Path,
        _: &Outline,
        environment: &Environment,
    ) -> Loading {
        let (name, own) = (self.instruction_file(), home(environment));
        let memory =
            self.memory_folder(project, environment).map(|memory| memory.join("MEMORY.md"));
        let user = [own.join(name)].into_iter().chain(memory).map(|path| Limit::None.on(path));
        let project =
            down_from_repository(folder).into_iter().map(|at| Limit::None.on(at.join(name)));
        Loading {
            import_depth: 5,
            ..Loading::new(user.collect(), project.collect(), Limit::None.on(folder.join(name)))
        }
    }

    fn replies(&self) -> Replies {
        Replies { questions: &["ask_user"], rejections: &[("Plan rejected", "User feedback: ")] }
    }

    fn compacts_at(&self, limits: Limits, outline: &Outline, env: &Environment) -> Option<u64> {
        let project = outline.folder.iter().map(|folder| folder.join(".gemini"));
        let settings =
            Settings::read(project.chain([home(env)]).map(|at| at.join("settings.json")));
        let share = settings.get("/model/compressionThreshold").and_then(serde_json::Value::as_f64);
        Some((limits.window as f64 * share.unwrap_or(0.5).clamp(0.0, 1.0)) as u64)
    }
}

fn home(environment: &Environment) -> PathBuf {
    environment.path("GEMINI_CLI_HOME").unwrap_or_else(|| environment.home.clone()).join(".gemini")
}
