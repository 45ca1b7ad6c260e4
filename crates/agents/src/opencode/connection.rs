//! Reads OpenCode's database without leaving a trace in its folder.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Row};
use serde_json::Value;

use crate::Error;
use crate::file::{Stamp, repair};

/// Which generation of tables a session is in. 2.x leaves those of 1.x frozen beside its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Schema {
    V2,
    V1,
}

impl Schema {
    pub fn sessions(self) -> &'static str {
        match self {
            Self::V2 => "session_v2",
            Self::V1 => "session",
        }
    }

    /// The generations that the database has, the newer first.
    pub fn present(database: &Connection) -> Result<Vec<Self>, Error> {
        let mut present = Vec::new();
        for schema in [Self::V2, Self::V1] {
            if database.table_exists(None, schema.sessions())?
                && database.column_exists(None, schema.sessions(), "time_updated")?
            {
                present.push(schema);
            }
        }
        if present.is_empty() { Err(Error::NotATranscript) } else { Ok(present) }
    }
}

pub(super) fn connect(path: &Path) -> Result<Connection, Error> {
    // With no log, nobody has the database open, and even a read-only connection would create one.
    let mode = if stamps(path)?.1.is_some() { "mode=ro" } else { "immutable=1" };
    let mut uri = String::from("file:");
    for &byte in std::path::absolute(path)?.as_os_str().as_encoded_bytes() {
        let _ = write!(uri, "%{byte:02X}");
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let database = Connection::open_with_flags(format!("{uri}?{mode}"), flags)?;
    database.busy_timeout(Duration::from_secs(1))?;
    // One transaction, so that every query sees the same state.
    database.execute_batch("BEGIN")?;
    Ok(database)
}

/// Of the database and of its write-ahead log, which is where new rows go first.
pub(super) fn stamps(path: &Path) -> Result<(Stamp, Option<Stamp>), Error> {
    let mut log = path.canonicalize()?.into_os_string();
    log.push("-wal");
    Ok((Stamp::of(path)?, Stamp::of(&PathBuf::from(log)).ok()))
}

/// Empty where the column is null, or absent from this version's table.
pub(super) fn text(row: &Row<'_>, column: &str) -> String {
    row.get(column).unwrap_or_default()
}

pub(super) fn json(row: &Row<'_>, column: &str) -> Option<Value> {
    let mut bytes = row.get_ref(column).ok()?.as_bytes().ok()?.to_vec();
    repair(&mut bytes);
    serde_json::from_slice(&bytes).ok()
}
