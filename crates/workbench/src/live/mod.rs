//! Follows sessions as they are written, on threads of its own.

mod facts;
mod finder;
mod lister;
mod trend;
mod viewer;
pub(crate) mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

pub use facts::{Done, Errand, Report};
pub use trend::Trend;

use crate::{BlockId, Error, Listed, Locator, Moment, Snapshot, SubagentRun, Workbench};

/// What to show first.
#[derive(Clone, Debug)]
pub enum Start {
    /// This folder's newest session, or else the newest of all.
    Near(PathBuf),
    /// A transcript or an id, which is kept to, or a folder, whose project is.
    Named(OsString),
}

pub enum Command {
    Open(Locator),
    /// As for [`Start::Named`].
    OpenNamed(OsString),
    OpenSubagent(Locator),
    /// From a subagent to the session that started it.
    Back,
    Go(Moment),
    Find(String),
    Read(Option<BlockId>),
    Facts(Errand),
}

pub enum Update {
    Sessions(Arc<[Listed]>),
    /// A session is being read, which may take a moment.
    Opening,
    NoSessions,
    Scene(Arc<Scene>),
    Trend(Arc<Trend>),
    /// It follows the scene that it is about.
    Report(Arc<Report>),
    Done(Result<Done, Error>),
    /// What was on screen, if anything, is still being followed.
    Failed(Error),
}

/// A snapshot, with the answers to what the user asked of it.
#[derive(Debug)]
pub struct Scene {
    pub snapshot: Arc<Snapshot>,
    /// The places of the blocks that hold the words looked for.
    pub matches: Option<Vec<usize>>,
    pub reading: Option<(BlockId, Readable)>,
    pub parent: Option<Arc<Parent>>,
    /// Why the file cannot be followed just now. The snapshot is its last good state.
    pub stalled: Option<Arc<Error>>,
    /// It took the place of an earlier session of the project without being asked for.
    pub picked_up: bool,
}

/// A block's text.
#[derive(Clone, Debug)]
pub struct Readable {
    pub whole: Arc<str>,
    pub without_secrets: Arc<str>,
}

impl Readable {
    pub const HIDDEN: &str = "••••••••";

    fn new(text: &str) -> Self {
        let whole = ctxpane_text::printable(text);
        let without_secrets =
            ctxpane_redact::blank(&whole, &ctxpane_redact::secrets(&whole), Self::HIDDEN).into();
        Self { whole: whole.into(), without_secrets }
    }
}

/// The session above a subagent.
#[derive(Debug)]
pub struct Parent {
    pub root: Locator,
    pub title: Option<String>,
    pub run: SubagentRun,
    pub answer: Readable,
}

/// The threads end when this is dropped.
pub struct Monitor {
    viewer: Sender<viewer::Event>,
    lister: Sender<lister::Event>,
}

type Publish = Arc<dyn Fn(Update) + Send + Sync>;

impl Monitor {
    pub fn start(
        workbench: Workbench,
        start: Start,
        publish: impl Fn(Update) + Send + Sync + 'static,
    ) -> Self {
        let publish: Publish = Arc::new(publish);
        let (viewer, viewer_events) = mpsc::channel();
        let (lister, lister_events) = mpsc::channel();
        let listing =
            lister::Lister::new(workbench.clone(), lister.clone(), viewer.clone(), publish.clone());
        let own = viewer.clone();
        std::thread::spawn(move || {
            viewer::Viewer::new(workbench, own, publish).run(start, &viewer_events)
        });
        std::thread::spawn(move || listing.run(&lister_events));
        Self { viewer, lister }
    }

    pub fn send(&self, command: Command) {
        // The thread outlives this handle unless it has panicked, which it reports itself.
        let _ = self.viewer.send(viewer::Event::Command(command));
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        let _ = (self.viewer.send(viewer::Event::Stop), self.lister.send(lister::Event::Stop));
    }
}
