//! OpenCode: one SQLite database for all sessions, and the JSON that `opencode export` prints.

mod connection;
mod database;
mod export;
mod message;
mod message_v2;
mod rehearsal;
mod thread;
mod tools;

use std::path::{Path, PathBuf};

use crate::file::{self, Follower, Signature};
use crate::retention::down_from_repository;
use crate::settings::Settings;
use crate::{
    Agent, AgentCommands, Environment, Error, Found, Glance, Limit, Limits, Loading, Locator,
    Outline, Refusal, Rehearsal, Replies, Retention, SessionFolder, Transcript, Verbatim,
};

pub(crate) struct OpenCode;

const RESERVE: u64 = 20_000;
const LONGEST_OUTPUT: u64 = 32_000;

impl Agent for OpenCode {
    fn id(&self) -> &'static str {
        "opencode"
    }

    fn name(&self) -> &'static str {
        "OpenCode"
    }

    fn commands(&self) -> AgentCommands {
        AgentCommands {
            compact: "/compact",
            compact_takes_instructions: false,
            clear: "/new",
            servers: "/mcps",
            reload: None,
        }
    }

    fn folders(&self, environment: &Environment) -> Vec<SessionFolder> {
        let chosen = chosen_database(environment).and_then(|path| Some(path.parent()?.to_owned()));
        let path = chosen.unwrap_or_else(|| data_folder(environment));
        vec![SessionFolder { path, nested: false }]
    }

    fn find(&self, environment: &Environment) -> Vec<Found> {
        let is_database = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with("opencode") && file::has_extension(path, "db")
        };
        let databases = match chosen_database(environment) {
            Some(path) => vec![path],
            None => file::children(&data_folder(environment)).filter(is_database).collect(),
        };
        // A database that cannot be listed is offered whole, so that opening it tells why.
        let sessions = |path: &PathBuf| {
            database::find(path).unwrap_or_else(|_| file::found(&Self, path).into_iter().collect())
        };
        databases.iter().flat_map(sessions).collect()
    }

    fn wrote(&self, signature: &Signature) -> bool {
        signature.is_database || signature.has("info") && signature.has("messages")
    }

    fn open(&self, locator: &Locator) -> Result<Box<dyn Transcript>, Error> {
        if is_database(locator) {
            Ok(Box::new(database::Database::open(locator)?))
        } else {
            Follower::<export::Export>::open(locator)
        }
    }

    fn glance(&self, locator: &Locator) -> Result<Glance, Error> {
        if is_database(locator) {
            database::glance(locator)
        } else {
            Follower::<export::Export>::glance(locator)
        }
    }

    fn instruction_file(&self) -> &'static str {
        "AGENTS.md"
    }

    fn user_files(&self, environment: &Environment) -> Vec<PathBuf> {
        ["AGENTS.md", "skills", "agents", "commands"]
            .map(|name| config_folder(environment).join(name))
            .into()
    }

    fn retention(&self, outline: &Outline, compacts_at: u64, _: &Environment) -> Retention {
        let tail = Verbatim::LastTurns { tokens: (compacts_at / 4).clamp(2_000, 15_000) };
        let verbatim = if outline.is_from([1, 5, 0]) { tail } else { Verbatim::Nothing };
        Retention { verbatim, summary_tokens: 1_300, files: None, skills: None }
    }

    fn loading(&self, folder: &Path, _: &Path, _: &Outline, environment: &Environment) -> Loading {
        let folders = down_from_repository(folder);
        let is_present = |name: &&str| folders.iter().any(|at| at.join(name).is_file());
        // The first name that is found anywhere on the way hides the others.
        let name = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"]
            .into_iter()
            .find(is_present)
            .unwrap_or("AGENTS.md");
        let own = Some(config_folder(environment).join("AGENTS.md")).filter(|path| path.is_file());
        let user = own.unwrap_or_else(|| environment.home.join(".claude/CLAUDE.md"));
        let project = folders.iter().map(|at| Limit::None.on(at.join(name))).collect();
        Loading {
            is_read_again: true,
            ..Loading::new(vec![Limit::None.on(user)], project, Limit::None.on(folder.join(name)))
        }
    }

    fn check_rehearsal(&self, rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
        rehearsal::check(rehearsal)
    }

    fn rehearse(&self, rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
        rehearsal::run(rehearsal)
    }

    /// `opencode run` puts its argument in quotation marks.
    fn typed_in<'a>(&self, prompt: &'a str) -> &'a str {
        prompt
            .trim_end()
            .strip_circumfix('"', '"')
            .filter(|inner| !inner.replace("\\\"", "").contains('"'))
            .unwrap_or(prompt)
    }

    fn replies(&self) -> Replies {
        Replies {
            questions: &["question"],
            rejections: &[
                ("The user rejected permission", "following feedback: "),
                ("Error: The user rejected permission", "following feedback: "),
            ],
        }
    }

    fn compacts_at(&self, limits: Limits, outline: &Outline, env: &Environment) -> Option<u64> {
        let settings = settings(outline.folder.as_deref(), env);
        if settings.get("/compaction/auto").is_some_and(|auto| auto == false) {
            return None;
        }
        let output = limits.output.unwrap_or(LONGEST_OUTPUT).min(LONGEST_OUTPUT);
        let reserve = settings.get("/compaction/reserved").and_then(serde_json::Value::as_u64);
        Some(match limits.input.filter(|&input| input <= limits.window) {
            Some(input) => input.saturating_sub(reserve.unwrap_or(RESERVE.min(output))),
            None => limits.window.saturating_sub(output),
        })
    }
}

fn data_folder(environment: &Environment) -> PathBuf {
    let usual = || environment.home.join(".local").join("share");
    environment.path("XDG_DATA_HOME").unwrap_or_else(usual).join("opencode")
}

/// `OPENCODE_DB` may be absolute or a name in the data folder.
fn chosen_database(environment: &Environment) -> Option<PathBuf> {
    Some(data_folder(environment).join(environment.path("OPENCODE_DB")?))
}

fn is_database(locator: &Locator) -> bool {
    locator.key.is_some()
        || file::probe(&locator.path, |signature| Some(signature.is_database)).unwrap_or(false)
}

fn config_folder(environment: &Environment) -> PathBuf {
    environment
        .path("XDG_CONFIG_HOME")
        .unwrap_or_else(|| environment.home.join(".config"))
        .join("opencode")
}

fn settings(project: Option<&Path>, env: &Environment) -> Settings {
    let folders = project.map(Path::to_owned).into_iter().chain([config_folder(env)]);
    Settings::read(folders.flat_map(settings_files))
}

fn settings_files(folder: PathBuf) -> [PathBuf; 2] {
    ["opencode.jsonc", "opencode.json"].map(|name| folder.join(name))
}
