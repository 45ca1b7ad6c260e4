use std::io;

/// Why a session cannot be read at all. The caller knows the path.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no such file")]
    Missing,
    #[error("the file is empty")]
    Empty,
    #[error("not a transcript of a known agent")]
    NotATranscript,
    #[error("the JSON ends early or is damaged at line {line}")]
    Damaged { line: usize },
    #[error("larger than {megabytes} MB")]
    TooLarge { megabytes: u64 },
    #[error("the database holds no such session")]
    NoSession,
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}
