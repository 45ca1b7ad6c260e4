//! The thread that does the desk's reading, counting and saving, one job at a time and in order.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use ctxpane_agents::SessionFolder;

use super::Desk;
use crate::Workbench;
use crate::live::watch::Watch;
use crate::stamp::{Stamp, stamp};

const LOOK_ANYWAY: Duration = Duration::from_secs(3);
/// One look serves a burst of writes.
const SETTLE: Duration = Duration::from_millis(40);

/// Runs on the desk's own thread, with what a job found.
pub(super) type Reply = Box<dyn FnOnce(&mut Desk) + Send>;

enum Message {
    Job(Box<dyn FnOnce(&Workbench) -> Reply + Send>),
    Watch(Vec<PathBuf>),
    Changed,
    Stop,
}

pub(super) struct Worker {
    messages: Sender<Message>,
    pub replies: Receiver<Reply>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn start(workbench: Workbench, wake: impl Fn() + Send + 'static) -> Self {
        let ((messages, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        let own = messages.clone();
        let reply = move |reply| _ = outbox.send(reply).map(|()| wake());
        Self {
            messages,
            replies,
            thread: Some(std::thread::spawn(move || serve(&workbench, own, &inbox, reply))),
        }
    }

    pub fn run(&self, job: impl FnOnce(&Workbench) -> Reply + Send + 'static) {
        let _ = self.messages.send(Message::Job(Box::new(job)));
    }

    /// The desk is told when any of these files, or a folder that holds one, changes.
    pub fn watch(&self, files: Vec<PathBuf>) {
        let _ = self.messages.send(Message::Watch(files));
    }
}

impl Drop for Worker {
    /// A save that has been asked for is finished before the program ends.
    fn drop(&mut self) {
        let _ = (self.messages.send(Message::Stop), self.thread.take().map(JoinHandle::join));
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| stamp(path)).collect()
}

fn serve(
    workbench: &Workbench,
    own: Sender<Message>,
    inbox: &Receiver<Message>,
    reply: impl Fn(Reply),
) {
    let mut watch = Watch::new(move || drop(own.send(Message::Changed)));
    let (mut paths, mut seen, mut wait) = (Vec::new(), Vec::new(), LOOK_ANYWAY);
    loop {
        match inbox.recv_timeout(wait) {
            Ok(Message::Job(job)) => reply(job(workbench)),
            Ok(Message::Changed) => wait = SETTLE,
            Ok(Message::Watch(files)) => {
                let real = files.iter().filter_map(|file| dunce::canonicalize(file).ok());
                let mut folders: Vec<PathBuf> = files
                    .iter()
                    .cloned()
                    .chain(real)
                    .filter_map(|file| Some(file.parent()?.to_owned()))
                    .collect();
                folders.sort();
                folders.dedup();
                watch.set(
                    folders.iter().map(|path| SessionFolder { path: path.clone(), nested: false }),
                );
                let wanted = [files, folders].concat();
                // The stamps of a new list are unknown, so one more look follows, and nothing is missed.
                if wanted != paths {
                    (paths, seen, wait) = (wanted, Vec::new(), SETTLE);
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                wait = LOOK_ANYWAY;
                if std::mem::replace(&mut seen, stamps(&paths)) != seen {
                    reply(Box::new(Desk::refresh));
                }
            }
            Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
