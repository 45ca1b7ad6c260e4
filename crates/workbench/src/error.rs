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
    Demo(std::io::Error),
    ModelTable {
        path: PathBuf,
        reason: String,
    },
}

impl Error {
    pub(crate) fn at<E: Into<ctxpane_agents::Error>>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause: cause.into() }
    }
}
