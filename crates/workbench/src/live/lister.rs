//! The thread that keeps the list of sessions current.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use ctxpane_agents::AGENTS;

use super::watch::Watch;
use super::{Publish, Update, viewer};
use crate::catalogue::Catalogue;
use crate::{Listed, Workbench};

/// Enough to fill the rail while the rest are read.
const FIRST_BATCH: usize = 40;
/// Agents write in bursts, and one listing serves a whole burst.
const SETTLE: Duration = Duration::from_millis(150);
const LOOK_ANYWAY: Duration = Duration::from_secs(30);

pub(super) enum Event {
    Changed,
    Stop,
}

pub(super) struct Lister {
    workbench: Workbench,
    own: Sender<Event>,
    viewer: Sender<viewer::Event>,
    publish: Publish,
}

impl Lister {
    pub fn new(
        workbench: Workbench,
        own: Sender<Event>,
        viewer: Sender<viewer::Event>,
        publish: Publish,
    ) -> Self {
        Self { workbench, own, viewer, publish }
    }

    pub fn run(self, events: &Receiver<Event>) {
        let Self { workbench, own, viewer, publish } = self;
        let mut catalogue = Catalogue::default();
        let found = workbench.find();
        publish(Update::Sessions(
            catalogue.list(&workbench, &found[..found.len().min(FIRST_BATCH)]).into(),
        ));

        let mut watch = Watch::new(move || drop(own.send(Event::Changed)));
        let mut last: Option<Arc<[Listed]>> = None;
        loop {
            watch.set(AGENTS.iter().flat_map(|agent| agent.folders(&workbench.environment)));
            let began = Instant::now();
            let sessions: Arc<[Listed]> = catalogue.list(&workbench, &workbench.find()).into();
            if last.as_ref() != Some(&sessions) {
                publish(Update::Sessions(sessions.clone()));
                let _ = viewer.send(viewer::Event::Listed(sessions.clone()));
                last = Some(sessions);
            }
            // However many sessions there are, listing takes only a small share of one core.
            let pause = (began.elapsed() * 20).clamp(SETTLE, Duration::from_secs(2));
            let first = events.recv_timeout(LOOK_ANYWAY);
            if !matches!(first, Ok(Event::Stop)) {
                std::thread::sleep(pause);
            }
            if first.into_iter().chain(events.try_iter()).any(|event| matches!(event, Event::Stop))
            {
                return;
            }
        }
    }
}
