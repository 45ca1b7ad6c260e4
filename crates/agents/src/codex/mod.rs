//! Codex: a rollout of JSON lines for each thread, which is replayed to get its history.

mod messages;
mod rehearsal;
mod retention;
mod rollout;
mod row;
mod tools;

use std::path::{Path, PathBuf};

use crate::file::{self, Follower, Signature};
use crate::settings::Settings;
use crate::{
    Agent, AgentCommands, Environment, Error, Found, Glance, Limits, Loading, Locator, Outline,
    Refusal, Rehearsal, Replies, Retention, SessionFolder, Transcript,
};

pub(crate) struct Codex;

const FOLDERS: [&str; 2] = ["sessions", "archived_sessions"];

impl Agent for Codex {
    fn id(&self) -> &'static str {
        "codex"
    }

    fn name(&self) -> &'static str {
        "Codex"
    }

    fn commands(&self) -> AgentCommands {
        AgentCommands {
            compact: "/compact",
            compact_takes_instructions: false,
            clear: "/new",
            servers: "/mcp",
            reload: Some("codex resume"),
        }
    }

    fn folders(&self, environment: &Environment) -> Vec<SessionFolder> {
        FOLDERS
            .map(|name| SessionFolder { path: home(environment).join(name), nested: true })
            .into()
    }

    fn find(&self, environment: &Environment) -> Vec<Found> {
        rollouts(&home(environment)).filter_map(|path| file::found(&Self, &path)).collect()
    }

    fn wrote(&self, signature: &Signature) -> bool {
        ["session_meta", "response_item", "turn_context", "event_msg"]
            .contains(&signature.kind.as_str())
    }

    fn open(&self, locator: &Locator) -> Result<Box<dyn Transcript>, Error> {
        Follower::<rollout::Rollout>::open(locator)
    }

    fn glance(&self, locator: &Locator) -> Result<Glance, Error> {
        Follower::<rollout::Rollout>::glance(locator)
    }

    fn instruction_file(&self) -> &'static str {
        "AGENTS.md"
    }

    fn user_files(&self, environment: &Environment) -> Vec<PathBuf> {
        vec![home(environment).join("AGENTS.md"), environment.home.join(".agents/skills")]
    }

    fn retention(&self, outline: &Outline, _: u64, env: &Environment) -> Retention {
        retention::retention(outline, env)
    }

    fn loading(&self, folder: &Path, _: &Path, _: &Outline, environment: &Environment) -> Loading {
        retention::loading(folder, environment)
    }

    fn check_rehearsal(&self, rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
        rehearsal::check(rehearsal)
    }

    fn rehearse(&self, rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
        rehearsal::run(rehearsal)
    }

    fn replies(&self) -> Replies {
        Replies { questions: &["request_user_input"], rejections: &[] }
    }

    fn typed_in<'a>(&self, prompt: &'a str) -> &'a str {
        messages::request_in(prompt)
    }

    fn compacts_at(&self, limits: Limits, outline: &Outline, env: &Environment) -> Option<u64> {
        // Since 0.48 the window that Codex records is 95% of the model's.
        let is_reduced = limits.reported && outline.is_from([0, 48, 0]);
        let usual =
            (limits.window as f64 * 90.0 / if is_reduced { 95.0 } else { 100.0 }).round() as u64;
        let settings = settings(outline.folder.as_deref(), env);
        let chosen =
            settings.get("/model_auto_compact_token_limit").and_then(serde_json::Value::as_u64);
        Some(chosen.map_or(usual, |chosen| chosen.min(usual)))
    }
}

fn home(environment: &Environment) -> PathBuf {
    environment.path("CODEX_HOME").unwrap_or_else(|| environment.home.join(".codex"))
}

fn settings(project: Option<&Path>, environment: &Environment) -> Settings {
    let folders =
        project.map(|folder| folder.join(".codex")).into_iter().chain([home(environment)]);
    Settings::read(folders.map(|folder| folder.join("config.toml")))
}

fn rollouts(home: &Path) -> impl Iterator<Item = PathBuf> {
    let is_rollout =
        |path: &PathBuf| file::has_extension(path, "jsonl") || file::has_extension(path, "zst");
    FOLDERS.into_iter().flat_map(|name| file::files_under(&home.join(name), 3)).filter(is_rollout)
}

/// The rollout of another thread: beside this one, as most are, or anywhere in the same home.
fn rollout_of(thread: &str, near: &Path) -> Option<PathBuf> {
    let is_it = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path != near && !thread.is_empty() && name.contains(&format!("{thread}.jsonl"))
    };
    let home = near
        .ancestors()
        .find(|folder| FOLDERS.iter().any(|name| folder.ends_with(name)))
        .and_then(Path::parent);
    file::children(near.parent()?).find(is_it).or_else(|| rollouts(home?).find(is_it))
}
