use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::file::Signature;
use crate::{
    Environment, Error, Loading, Outline, Refusal, Rehearsal, Replies, Retention, Transcript,
};

/// One coding agent.
pub trait Agent: Sync {
    /// The name used on the command line and in JSON.
    fn id(&self) -> &'static str;
    fn name(&self) -> &'static str;
    fn commands(&self) -> AgentCommands;

    /// The folders that hold its sessions, whether or not they exist yet.
    fn folders(&self, environment: &Environment) -> Vec<SessionFolder>;
    /// Its top-level sessions, found without reading transcripts.
    fn find(&self, environment: &Environment) -> Vec<Found>;
    /// Whether a record of this shape is one of its own.
    fn wrote(&self, signature: &Signature) -> bool;

    fn open(&self, locator: &Locator) -> Result<Box<dyn Transcript>, Error>;
    /// Enough for a list of sessions, at a cost that does not grow with the file.
    fn glance(&self, locator: &Locator) -> Result<Glance, Error>;

    /// The instruction file that it looks for in a project.
    fn instruction_file(&self) -> &'static str;
    /// Files and folders outside any project whose Markdown it loads for every one.
    fn user_files(&self, environment: &Environment) -> Vec<PathBuf>;
    /// Where it keeps its own memory of a project, if it does.
    fn memory_folder(&self, _project: &Path, _environment: &Environment) -> Option<PathBuf> {
        None
    }

    /// The size at which it compacts by itself, or `None` where the user has turned that off.
    fn compacts_at(&self, limits: Limits, outline: &Outline, env: &Environment) -> Option<u64>;
    /// What it keeps when it compacts at that size.
    fn retention(&self, outline: &Outline, compacts_at: u64, env: &Environment) -> Retention;
    /// What it loads for a session that runs in `folder`, which belongs to the repository `project`.
    fn loading(
        &self,
        folder: &Path,
        project: &Path,
        outline: &Outline,
        environment: &Environment,
    ) -> Loading;
    /// Has the agent summarise a copy of a session.
    fn rehearse(&self, _rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
        Err(Refusal::Unsupported)
    }
    /// What can be told without starting it. Call this before `rehearse`.
    fn check_rehearsal(&self, _rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
        Err(Refusal::Unsupported)
    }

    fn replies(&self) -> Replies;
    /// A summary without the agent's standing words around it.
    fn summary_in<'a>(&self, text: &'a str) -> &'a str {
        text
    }
    /// A prompt without what an editor put around it.
    fn typed_in<'a>(&self, prompt: &'a str) -> &'a str {
        prompt
    }
}

pub struct SessionFolder {
    pub path: PathBuf,
    /// Sessions lie in subfolders too.
    pub nested: bool,
}

/// What the user types into the agent.
#[derive(Clone, Copy, Debug)]
pub struct AgentCommands {
    pub compact: &'static str,
    pub compact_takes_instructions: bool,
    pub clear: &'static str,
    /// Shows the MCP servers in use.
    pub servers: &'static str,
    /// Has a running session read its instruction files again, where a compaction does not.
    pub reload: Option<&'static str>,
}

/// A model's limits in tokens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub window: u64,
    /// The window is the figure in the transcript, which an agent may already have reduced.
    pub reported: bool,
    pub input: Option<u64>,
    pub output: Option<u64>,
}

/// Where one session is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Locator {
    pub agent: &'static dyn Agent,
    pub path: PathBuf,
    /// Which session, in a file that holds several.
    pub key: Option<String>,
}

impl Locator {
    pub fn file(agent: &'static dyn Agent, path: &Path) -> Self {
        Self { agent, path: path.to_owned(), key: None }
    }

    pub fn open(&self) -> Result<Box<dyn Transcript>, Error> {
        self.agent.open(self)
    }
}

pub struct Found {
    pub locator: Locator,
    pub modified: Timestamp,
    /// With `modified`, tells whether an earlier glance still holds.
    pub bytes: u64,
}

/// An outline in which only the last request and compaction are sure to be present.
pub struct Glance(pub Outline);

impl PartialEq for dyn Agent {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for dyn Agent {}

impl Hash for dyn Agent {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for dyn Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
