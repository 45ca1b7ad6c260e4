//! The Send view's thread: jobs go in, and events come out.

mod worker;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use ctxpane_agents::Error as Cause;
use ctxpane_demo::log;

use super::{Entry, Input, Kind, Matching, Order, Outgoing, Owner, Progress, Span, Stretch, Term};
use crate::{Error, Workbench};

pub enum Job {
    /// The view is on screen.
    Begin,
    Add(Input),
    /// A log is added, and a transcript or a folder comes back as [`Event::Session`].
    Offer(PathBuf),
    /// Text from the clipboard, or the file that it is the path of.
    Paste {
        name: String,
        text: String,
    },
    Remove(usize),
    Clear,
    Order(Order),
    /// A folder of the project whose glossary and placeholders apply.
    Project(PathBuf),
    /// `None` leaves the lines to the mode again.
    Choose {
        piece: usize,
        lines: Range<u64>,
        is_pinned: Option<bool>,
    },
    Follow(bool),
    Pause(bool),
    List {
        piece: usize,
        lines: Range<u64>,
    },
    /// From a line on, and round the end of the log.
    Find {
        piece: usize,
        words: String,
        from: u64,
        is_backwards: bool,
    },
    /// Until the pieces are cleared.
    Mask(String),
    AddTerm(Entry),
    RemoveTerm(Entry),
    Import(Owner, PathBuf),
    Export(Owner, PathBuf),
    Restore(String),
    /// The text to send, as it is after every earlier job.
    Copy,
    Save(PathBuf),
    /// Any other text, for the clipboard.
    CopyRedacted(String),
}

pub enum Event {
    Composed(Box<Composed>),
    /// `None` when everything has been read.
    Progress(Option<Progress>),
    Listing(Listing),
    Found(Option<u64>),
    Glossary(Vec<Entry>),
    Restored(String, Vec<Span>),
    /// `original` is what was to be copied, unless that was the text to send.
    Clipboard {
        text: String,
        original: Option<String>,
    },
    Saved,
    Added,
    Session(PathBuf),
    Failed(Error),
    /// So many jobs have been done, and what they changed has been sent.
    Done(usize),
}

pub struct Composed {
    /// Where it could not be made safe, there is no text at all.
    pub outgoing: Result<Outgoing, Error>,
    pub pieces: Vec<Summary>,
    /// Of the pieces and of the text, each with whether it is exact.
    pub tokens: [(u64, bool); 2],
    pub vague_reference: Option<String>,
    pub project: String,
}

pub struct Summary {
    pub name: String,
    pub lines: Option<u64>,
    pub is_file: bool,
    pub minimap: Vec<Stretch>,
    pub choices: BTreeMap<u64, bool>,
}

/// Some lines of a whole log.
#[derive(Default)]
pub struct Listing {
    pub piece: usize,
    pub lines: Vec<Listed>,
}

pub struct Listed {
    pub number: u64,
    /// Its start, if it is very long.
    pub text: String,
    pub findings: Vec<Range<usize>>,
}

/// The thread ends when this is dropped.
pub struct Desk {
    jobs: Sender<Job>,
    pub events: Receiver<Event>,
}

impl Desk {
    pub fn start(workbench: Workbench, wake: impl Fn() + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let publish = Box::new(move |event| _ = outbox.send(event).map(|()| wake()));
        std::thread::spawn(move || worker::Worker::new(workbench, publish).run(&inbox));
        Self { jobs, events }
    }

    pub fn send(&self, job: Job) {
        let _ = self.jobs.send(job);
    }
}

impl Workbench {
    /// Whether a path is something to send, and neither a folder nor an agent's transcript.
    pub fn is_log(path: &Path) -> bool {
        if path == Input::Stdin.path() {
            return true;
        }
        let is_named_as_one =
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jsonl"));
        match path.metadata() {
            Ok(file) if file.is_file() => match ctxpane_agents::identify(path) {
                Ok(_) | Err(Cause::NoSession) => false,
                Err(Cause::Empty | Cause::Damaged { .. }) => !is_named_as_one,
                Err(_) => true,
            },
            other => other.is_ok_and(|pipe| !pipe.is_dir()),
        }
    }
}

/// What fills the view in the demo.
pub fn sample() -> impl Iterator<Item = Job> {
    let terms = [
        (log::PROJECT_NAME, Matching::Words, Kind::Project),
        (log::EQUIPMENT_PATTERN, Matching::Pattern, Kind::Equipment),
        (log::FIGURE_LABEL, Matching::Figure, Kind::Figure),
    ];
    let terms = terms.map(|(text, matching, kind)| Term {
        text: text.to_owned(),
        matching,
        kind,
        phrase: None,
    });
    let input = Input::Text { name: "build.log".to_owned(), text: log::failing_log().into() };
    terms
        .into_iter()
        .map(|term| Job::AddTerm(Entry { owner: Owner::User, term }))
        .chain([Job::Add(input)])
}
