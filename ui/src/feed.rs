//! What the window knows, as it arrives from the workbench's threads.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use ctxpane_workbench::live::{
    Command, Done, Errand, Monitor, Report, Scene, Start, Trend, Update,
};
use ctxpane_workbench::{Demo, Error, Listed, Workbench};

/// What the window opens on.
pub struct Launch {
    pub workbench: Workbench,
    pub start: Start,
    /// Shown instead, until the user leaves it.
    pub demo: Option<Demo>,
}

pub(crate) struct Feed {
    pub monitor: Monitor,
    pub workbench: Workbench,
    updates: Receiver<Update>,
    /// `None` until the first list has arrived.
    pub sessions: Option<Arc<[Listed]>>,
    pub scene: Option<Arc<Scene>>,
    pub trend: Arc<Trend>,
    report: Option<Arc<Report>>,
    /// What has come of errands, until the Compaction view takes it.
    pub done: Vec<Result<Done, Error>>,
    pub opening_since: Option<Instant>,
    pub error: Option<Error>,
    /// Its files are removed when it is dropped, so it comes after the monitor.
    pub demo: Option<Demo>,
}

impl Feed {
    /// `wake` is called for each update.
    pub fn new(
        workbench: &Workbench,
        start: &Start,
        demo: Option<Demo>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (workbench, start) = match &demo {
            Some(demo) => (Workbench::for_demo(demo), Start::Near(demo.project().to_owned())),
            None => (workbench.clone(), start.clone()),
        };
        let (sender, updates) = mpsc::channel();
        let monitor = Monitor::start(workbench.clone(), start, move |update| {
            if sender.send(update).is_ok() {
                wake();
            }
        });
        monitor.send(Command::Facts(Errand::Look));
        let (trend, opening_since) = (Arc::default(), Some(Instant::now()));
        Self {
            monitor,
            workbench,
            updates,
            sessions: None,
            scene: None,
            report: None,
            done: Vec::new(),
            trend,
            opening_since,
            error: None,
            demo,
        }
    }

    /// About the session on screen, if perhaps a moment behind it.
    pub fn report(&self) -> Option<&Arc<Report>> {
        let scene = self.scene.as_ref()?;
        self.report
            .as_ref()
            .filter(|report| report.outlook.snapshot.locator == scene.snapshot.locator)
    }

    pub fn receive(&mut self) {
        for update in self.updates.try_iter() {
            match update {
                Update::Sessions(sessions) => self.sessions = Some(sessions),
                Update::Opening => (self.opening_since, self.error) = (Some(Instant::now()), None),
                Update::NoSessions => self.opening_since = None,
                Update::Scene(scene) => (self.scene, self.opening_since) = (Some(scene), None),
                Update::Report(report) => self.report = Some(report),
                Update::Done(done) => self.done.push(done),
                Update::Trend(trend) => self.trend = trend,
                Update::Failed(error) => (self.error, self.opening_since) = (Some(error), None),
            }
        }
    }
}
