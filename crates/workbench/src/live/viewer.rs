//! The thread that keeps the session on screen current.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use ctxpane_agents::{Change, SessionFolder};
use jiff::Timestamp;

use super::facts::Clerk;
use super::finder::Finder;
use super::watch::Watch;
use super::{Command, Parent, Publish, Scene, Start, Trend, Update};
use crate::{BlockId, Error, Listed, Locator, Moment, OpenSession, Project, Snapshot, Workbench};

const LOOK_ANYWAY: Duration = Duration::from_secs(2);
/// A database commit, or the rest of a rewritten file, can land just after its notification.
const LOOK_AGAIN: Duration = Duration::from_millis(25);
/// The trend is worked out in slices this long, so that a new line never waits for it.
const TREND_SLICE: Duration = Duration::from_millis(10);
const TREND_PUBLISHED_EVERY: Duration = Duration::from_millis(200);

pub(super) enum Event {
    Command(Command),
    Changed,
    Listed(Arc<[Listed]>),
    Stop,
}

pub(super) struct Viewer {
    workbench: Workbench,
    publish: Publish,
    watch: Watch,
    /// The session, then the subagents opened from it. The last is on screen.
    stack: Vec<View>,
    finder: Option<Finder>,
    clerk: Clerk,
    /// What is on screen.
    shown: Option<Arc<Snapshot>>,
    /// The project whose next new session takes the screen.
    following: Option<Project>,
    /// Nothing is open because there was nothing, so any session will do.
    awaits_any: bool,
    sessions: Option<Arc<[Listed]>>,
    is_stale: bool,
    trend_published: Instant,
    began: Timestamp,
}

struct View {
    open: OpenSession,
    moment: Moment,
    reading: Option<(BlockId, super::Readable)>,
    trend: Trend,
    parent: Option<Arc<Parent>>,
    stalled: Option<Arc<Error>>,
    picked_up: bool,
}

impl Viewer {
    pub fn new(workbench: Workbench, own: Sender<Event>, publish: Publish) -> Self {
        Self {
            workbench,
            publish,
            watch: Watch::new(move || drop(own.send(Event::Changed))),
            stack: Vec::new(),
            finder: None,
            clerk: Clerk::default(),
            shown: None,
            following: None,
            awaits_any: false,
            sessions: None,
            is_stale: false,
            trend_published: Instant::now(),
            began: Timestamp::now(),
        }
    }

    pub fn run(mut self, start: Start, events: &Receiver<Event>) {
        match start {
            Start::Near(folder) => self.open_near(&folder),
            Start::Named(name) => self.open_named(&name),
        }
        let (mut was_notified, mut looked) = (true, Instant::now());
        loop {
            self.refresh();
            if std::mem::take(&mut self.is_stale) {
                self.publish_scene();
            }
            if let Some((view, shown)) = self.stack.last_mut().zip(self.shown.as_ref()) {
                let is_idle = looked.elapsed() >= LOOK_ANYWAY;
                looked = if is_idle { Instant::now() } else { looked };
                self.clerk.report(&self.workbench, &mut view.open, shown, is_idle, &self.publish);
            }
            let wait = match (self.extend_trend(), was_notified) {
                (true, _) => Duration::ZERO,
                (false, true) => LOOK_AGAIN,
                (false, false) => LOOK_ANYWAY,
            };
            was_notified = false;
            for event in events.recv_timeout(wait).into_iter().chain(events.try_iter()) {
                match event {
                    Event::Stop => return,
                    Event::Changed => was_notified = true,
                    Event::Listed(sessions) => self.pick_up(sessions),
                    Event::Command(command) => self.obey(command),
                }
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match (command, self.stack.last_mut()) {
            (Command::Open(locator), _) => {
                // Someone who opens an old session to study it is not to be taken elsewhere.
                let listed = self
                    .sessions
                    .iter()
                    .flat_map(|all| all.iter())
                    .find(|listed| listed.locator == locator);
                let is_live = listed.is_some_and(|listed| listed.live_until() > Timestamp::now());
                self.open(&locator, is_live);
            }
            (Command::OpenNamed(name), _) => self.open_named(&name),
            (Command::OpenSubagent(locator), _) => self.open_subagent(&locator),
            (Command::Back, _) => {
                self.stack.truncate(self.stack.len().saturating_sub(1).max(1));
                self.show_top();
            }
            (Command::Facts(errand), view) => {
                return self.clerk.run(
                    errand,
                    &self.workbench,
                    view.map(|view| &mut view.open),
                    &self.publish,
                );
            }
            (Command::Find(words), _) => self.finder = Finder::new(&words),
            (Command::Go(moment), Some(view)) => view.moment = moment,
            (Command::Read(block), Some(view)) => {
                view.reading =
                    block.map(|block| (block, super::Readable::new(&view.open.text(block))));
            }
            (Command::Go(_) | Command::Read(_), None) => {}
        }
        self.is_stale = true;
    }

    fn open_near(&mut self, folder: &Path) {
        match self.workbench.newest_near(folder) {
            Some(locator) => self.open(&locator, true),
            None => {
                self.awaits_any = true;
                (self.publish)(Update::NoSessions);
            }
        }
    }

    fn open_named(&mut self, name: &OsStr) {
        match self.workbench.resolve(name) {
            Ok(locator) => self.open(&locator, Path::new(name).is_dir()),
            Err(error) => {
                if let Error::NoSessionHere { folder } = &error {
                    self.following = Some(self.workbench.project_of(folder));
                }
                (self.publish)(Update::Failed(error));
            }
        }
    }

    fn open(&mut self, locator: &Locator, follow_project: bool) {
        let Some(view) = self.load(locator) else { return };
        let folder = view.open.session.outline().folder.as_deref().filter(|_| follow_project);
        self.following = folder.map(|folder| self.workbench.project_of(folder));
        self.awaits_any = false;
        self.stack = vec![view];
        self.show_top();
    }

    fn open_subagent(&mut self, locator: &Locator) {
        if let Some(view) = self.load(locator).filter(|_| !self.stack.is_empty()) {
            self.stack.push(view);
            self.link_to_parent();
            self.show_top();
        }
    }

    fn link_to_parent(&mut self) {
        let Some(root) = self.stack.first().map(|view| view.open.session.locator.clone()) else {
            return;
        };
        let [.., above, view] = &mut self.stack[..] else { return };
        let snapshot = above.open.snapshot(above.moment);
        let run =
            snapshot.subagents.into_iter().find(|run| run.locator == view.open.session.locator);
        view.parent = run
            .map(|run| {
                let answer: Vec<String> =
                    run.answer.iter().map(|&block| above.open.text(block)).collect();
                let answer = super::Readable::new(&answer.join("\n\n"));
                Arc::new(Parent { root, title: snapshot.outline.title, run, answer })
            })
            .or(view.parent.take());
    }

    fn load(&self, locator: &Locator) -> Option<View> {
        (self.publish)(Update::Opening);
        let open = self
            .workbench
            .open(locator)
            .map_err(|error| (self.publish)(Update::Failed(error)))
            .ok()?;
        let (moment, trend) = (Moment::Now, Trend::default());
        Some(View {
            open,
            moment,
            reading: None,
            trend,
            parent: None,
            stalled: None,
            picked_up: false,
        })
    }

    fn show_top(&mut self) {
        let folder = |view: &View| {
            let path = dunce::canonicalize(&view.open.session.locator.path).ok()?;
            Some(SessionFolder { path: path.parent()?.to_owned(), nested: false })
        };
        self.watch.set(self.stack.iter().filter_map(folder));
        self.finder.iter_mut().for_each(Finder::forget);
        self.publish_scene();
        self.publish_trend();
    }

    /// Moves on to a session that has just begun in the project being followed.
    fn pick_up(&mut self, sessions: Arc<[Listed]>) {
        let earlier = self.sessions.replace(sessions.clone());
        // In the first list, only what was written since we began is news, or all if nothing is open.
        let was_there = |listed: &&Listed| {
            earlier.is_some() || !self.stack.is_empty() && listed.modified <= self.began
        };
        // A file that was listed before its first record did not tell its project.
        let listed_before = earlier
            .as_deref()
            .unwrap_or(&sessions)
            .iter()
            .filter(was_there)
            .filter(|listed| listed.project.is_some());
        let known: HashSet<&Locator> = listed_before.map(|listed| &listed.locator).collect();
        let is_wanted = |listed: &&Listed| {
            let is_open =
                self.stack.first().is_some_and(|view| view.open.session.locator == listed.locator);
            let in_project = self.following.is_some() && listed.project == self.following;
            !known.contains(&listed.locator) && !is_open && (in_project || self.awaits_any)
        };
        let is_studying = self.stack.len() > 1
            || self.stack.iter().any(|view| view.moment != Moment::Now || view.reading.is_some());
        if !is_studying && let Some(listed) = sessions.iter().find(is_wanted) {
            let replaces = !self.stack.is_empty();
            self.open(&listed.locator, true);
            self.stack.iter_mut().for_each(|view| {
                view.picked_up = replaces && view.open.session.locator == listed.locator
            });
            self.is_stale = true;
        }
    }

    fn refresh(&mut self) {
        let mut changed = false;
        for view in &mut self.stack {
            let session = &mut view.open.session;
            let result = session.refresh().map_err(Error::at(&session.locator.path));
            changed |= view.stalled.is_some() != result.is_err();
            match result.as_ref() {
                Ok(Change::None) | Err(_) => {}
                Ok(Change::Grew) => {
                    view.trend.forget_from(session.outline().requests.len());
                    changed = true;
                }
                Ok(Change::Restarted) => {
                    (view.trend, view.reading, view.open.dossier) = Default::default();
                    self.finder.iter_mut().for_each(Finder::forget);
                    changed = true;
                }
            }
            view.stalled = result.err().map(Arc::new);
        }
        if changed {
            self.link_to_parent();
            self.is_stale = true;
        }
    }

    fn publish_scene(&mut self) {
        let Some(view) = self.stack.last_mut() else { return };
        let snapshot = self.shown.insert(Arc::new(view.open.snapshot(view.moment))).clone();
        view.moment = snapshot.contents.moment;
        view.reading.take_if(|(block, _)| snapshot.contents.position(*block).is_none());
        let matches = self
            .finder
            .as_mut()
            .map(|finder| finder.matches(&view.open.session, &snapshot.contents.blocks));
        (self.publish)(Update::Scene(Arc::new(Scene {
            snapshot,
            matches,
            reading: view.reading.clone(),
            parent: view.parent.clone(),
            stalled: view.stalled.clone(),
            picked_up: view.picked_up,
        })));
        self.is_stale = false;
    }

    /// Works on the trend for one slice, and tells whether there is more to do.
    fn extend_trend(&mut self) -> bool {
        let Some(View { open, trend, .. }) = self.stack.last_mut() else { return false };
        let (began, requests) = (Instant::now(), open.session.outline().requests.len());
        let Some(mut request) = trend.next(requests) else { return false };
        let has_more = loop {
            trend.sample(&mut open.session, request);
            match trend.next(requests) {
                Some(next) if began.elapsed() < TREND_SLICE => request = next,
                next => break next.is_some(),
            }
        };
        if !has_more || self.trend_published.elapsed() > TREND_PUBLISHED_EVERY {
            self.publish_trend();
        }
        has_more
    }

    fn publish_trend(&mut self) {
        if let Some(view) = self.stack.last() {
            (self.publish)(Update::Trend(Arc::new(view.trend.clone())));
            self.trend_published = Instant::now();
        }
    }
}
