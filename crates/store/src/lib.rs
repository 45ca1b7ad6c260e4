//! ctxpane's database, and the one safe way to save a user's file.

mod database;
mod drafts;
mod facts;
mod history;
mod key;
mod replace;
mod text_file;
mod vault;

use std::io;
use std::path::PathBuf;

pub use database::Store;
pub use facts::FactChoice;
pub use history::{Action, Change, Version};
pub use text_file::{LARGEST_MEGABYTES, TextFile};
pub use vault::Vault;

#[derive(Debug)]
pub enum Error {
    /// Nothing was written.
    File {
        path: PathBuf,
        cause: Cause,
    },
    Database(rusqlite::Error),
    /// A later version of ctxpane has changed the database's form.
    NewerDatabase,
    NothingToUndo,
    /// The key to the placeholders and the glossary is not where it was put, or is another.
    KeyLost {
        place: Option<PathBuf>,
    },
    Keychain(String),
    /// Something sealed does not open with the right key.
    Tampered,
}

#[derive(Debug)]
pub enum Cause {
    Io(io::Error),
    Missing,
    NotAFile,
    TooLarge,
    Binary,
    /// It is no longer what the change was made against.
    Changed,
    ReadOnly,
    DanglingLink,
    /// Replacing it would part it from its other names.
    HardLinked,
    /// Writing its text back would not give the same bytes.
    Damaged {
        encoding: &'static str,
    },
    Unwritable {
        character: char,
        encoding: &'static str,
    },
}

impl Cause {
    pub fn at(self, path: impl Into<PathBuf>) -> Error {
        Error::File { path: path.into(), cause: self }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error)
    }
}

fn io_at(path: &std::path::Path) -> impl Fn(io::Error) -> Error {
    move |error| Cause::Io(error).at(path)
}
