//! Text that has not been saved yet, kept so that it outlives a crash.

use std::path::Path;

use rusqlite::{OptionalExtension, params};

use crate::replace::real_path;
use crate::{Error, Store, TextFile};

impl Store {
    /// `base` is the file as it was when the editing began.
    pub fn keep_draft(&self, path: &Path, base: &TextFile, text: &str) -> Result<(), Error> {
        let row = params![real_path(path)?.to_string_lossy().into_owned(), base.bytes, text];
        self.database.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", row)?;
        Ok(())
    }

    pub fn drop_draft(&self, path: &Path) -> Result<(), Error> {
        self.database
            .execute("DELETE FROM drafts WHERE path = ?", [real_path(path)?.to_string_lossy()])?;
        Ok(())
    }

    pub fn draft(&self, path: &Path) -> Result<Option<(TextFile, String)>, Error> {
        let read = |row: &rusqlite::Row<'_>| Ok((TextFile::from_bytes(row.get(0)?), row.get(1)?));
        Ok(self
            .database
            .query_row(
                "SELECT base, text FROM drafts WHERE path = ?",
                [real_path(path)?.to_string_lossy()],
                read,
            )
            .optional()?)
    }
}
