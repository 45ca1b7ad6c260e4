//! The operations that the command line, the window and the tray share.

mod catalogue;
pub mod compaction;
mod count;
mod error;
pub mod files;
pub mod live;
mod project;
mod resolve;
pub mod send;
mod snapshot;
mod stamp;
mod subagents;
pub mod wording;

use std::path::PathBuf;
use std::sync::Arc;

use ctxpane_tokens::ModelTable;

pub use catalogue::{Listed, by_project};
pub use count::Counted;
pub use ctxpane_agents::{
    AGENTS, Action, Agent, Compaction, Environment, Flaw, Kind, Locator, Moment, Outline, Problem,
    Request,
};
pub use ctxpane_context::{
    Advice, Basis, Block, BlockId, Category, ContextBox, Finding, Headroom, RECALL_MARK, Remedy,
    Shape, Shares, Window, WindowSource,
};
pub use ctxpane_demo::{Demo, Playback};
pub use ctxpane_tokens::Accuracy;
pub use error::Error;
pub use project::Project;
pub use snapshot::{OpenSession, Snapshot};
pub use subagents::SubagentRun;

#[derive(Clone)]
pub struct Workbench {
    environment: Environment,
    models: Arc<ModelTable>,
    /// Why the user's model table was passed over, if it was.
    pub models_error: Option<Arc<Error>>,
}

impl Workbench {
    pub fn new(environment: Environment) -> Self {
        let (models, models_error) = match model_table(&environment) {
            Ok(models) => (models, None),
            Err(error) => (ModelTable::built_in(), Some(Arc::new(error))),
        };
        Self { environment, models: Arc::new(models), models_error }
    }

    /// Sees the demo's invented sessions and nothing else.
    pub fn for_demo(demo: &Demo) -> Self {
        Self::new(Environment::isolated(demo.home()))
    }

    /// Each agent's name, with a folder in which its sessions are looked for.
    pub fn places(&self) -> Vec<(&'static str, String)> {
        let place = |agent: &'static dyn Agent| {
            let folders = agent.folders(&self.environment).into_iter();
            folders.map(move |folder| (agent.name(), self.abbreviate(&folder.path)))
        };
        AGENTS.into_iter().flat_map(place).collect()
    }

    /// A path to show, with `~` for the home folder.
    pub fn abbreviate(&self, path: &std::path::Path) -> String {
        let home = Some(&self.environment.home).filter(|home| home.parent().is_some());
        let short = home
            .and_then(|home| path.strip_prefix(home).ok())
            .map(|rest| PathBuf::from("~").join(rest));
        ctxpane_text::one_line(&short.as_deref().unwrap_or(path).to_string_lossy(), 500)
    }
}

/// ctxpane's own folder: `CTXPANE_HOME`, or the system's usual place for settings.
fn own_folder(environment: &Environment) -> PathBuf {
    let home = &environment.home;
    let usual = cfg_select! {
        windows => environment.path("APPDATA").unwrap_or_else(|| home.join(r"AppData\Roaming")),
        target_os = "macos" => home.join("Library/Application Support"),
        _ => environment.path("XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config")),
    };
    environment.path("CTXPANE_HOME").unwrap_or_else(|| usual.join("ctxpane"))
}

fn model_table(environment: &Environment) -> Result<ModelTable, Error> {
    let path = own_folder(environment).join("models.toml");
    if !path.exists() {
        return Ok(ModelTable::built_in());
    }
    let invalid = |reason: String| Error::ModelTable { path: path.clone(), reason };
    let bytes = std::fs::read(&path).map_err(|error| invalid(error.to_string()))?;
    ModelTable::with_overrides(&ctxpane_text::decode(&bytes).text)
        .map_err(|error| invalid(error.to_string()))
}
