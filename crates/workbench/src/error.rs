use std::path::{Path, PathBuf};

/// What went wrong, as data: [`crate::wording::error`] puts it into the user's language.
#[derive(Debug)]
pub enum Error {
    /// A transcript, or a file to count, cannot be read.
    File {
        path: PathBuf,
        cause: ctxpane_agents::Error,
    },
    Binary {
        path: PathBuf,
    },
    NoSessionHere {
        folder: PathBuf,
    },
    UnknownSession {
        name: String,
    },
    AmbiguousSession {
        name: String,
        ids: Vec<String>,
    },
    NoSuchRequest {
        asked: usize,
        requests: usize,
    },
    UnknownSubagent {
        name: String,
    },
    Document {
        path: PathBuf,
        cause: ctxpane_documents::Error,
    },
    Store(ctxpane_store::Error),
    NoSuchVersion {
        asked: usize,
        versions: usize,
    },
    NothingToHandOff,
    NoSuchFact {
        name: String,
    },
    NoSuchBlock {
        asked: usize,
        blocks: usize,
    },
    /// The agent would not load lines that were added to this instruction file.
    NotLoaded {
        path: PathBuf,
        is_utf8: bool,
    },
    LinkedOut {
        path: PathBuf,
    },
    EmptyFact,
    FactTooLong,
    /// The folder that a session ran in is not on this machine.
    NoProject {
        folder: PathBuf,
    },
    Rehearsal {
        agent: &'static dyn ctxpane_agents::Agent,
        cause: ctxpane_agents::Refusal,
    },
    BadTerm(ctxpane_redact::BadTerm),
    NoSuchTerm {
        text: String,
    },
    Glossary {
        path: PathBuf,
        reason: String,
    },
    /// What the user wrote does not fit by itself, or not one line does.
    BudgetTooSmall,
    NotCopied(Box<Error>),
    /// A fault of ours stopped the work.
    Interrupted,
    Demo(std::io::Error),
    ModelTable {
        path: PathBuf,
        reason: String,
    },
}

impl From<ctxpane_store::Error> for Error {
    fn from(error: ctxpane_store::Error) -> Self {
        Self::Store(error)
    }
}

impl Error {
    /// Whether a save found that someone else had written first.
    pub(crate) fn is_outside_change(&self) -> bool {
        matches!(
            self,
            Self::Store(ctxpane_store::Error::File { cause: ctxpane_store::Cause::Changed, .. })
        )
    }

    pub(crate) fn at<E: Into<ctxpane_agents::Error>>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause: cause.into() }
    }
}
