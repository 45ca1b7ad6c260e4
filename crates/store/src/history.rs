//! Every save, as an action that can be looked at and undone.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Transaction, TransactionBehavior, params};

use crate::replace::{Staged, mode_of, real_path};
use crate::text_file::read_bytes;
use crate::{Cause, Error, Store};

/// One file's bytes before and after. `None` is no file.
#[derive(Clone, Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
    /// The permission bits for a file that is created.
    pub(crate) mode: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Action {
    /// What was done, such as `features pass`.
    pub label: String,
    /// Where the user was.
    pub folder: PathBuf,
    pub changes: Vec<Change>,
}

/// A state that a file has been in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub content: i64,
    pub time: Timestamp,
    /// `None` for a state that we found the file in, and did not write.
    pub label: Option<String>,
}

impl Change {
    pub fn new(path: impl Into<PathBuf>, before: Option<Vec<u8>>, after: Option<Vec<u8>>) -> Self {
        Self { path: path.into(), before, after, mode: None }
    }

    /// If it creates a file, that is no more open to others than `source`, whose text it takes.
    pub fn as_private_as(self, source: &Path) -> Self {
        Self { mode: mode_of(source), ..self }
    }
}

impl Store {
    /// Makes all the changes, or none if any file is not as it was expected to be.
    pub fn save(&self, action: &Action) -> Result<(), Error> {
        let _lock = self.lock()?;
        self.carry_out(action, true)
    }

    fn carry_out(&self, action: &Action, undoable: bool) -> Result<(), Error> {
        let resolve = |change: &Change| {
            let path = real_path(&change.path)?;
            Ok(Change { mode: mode_of(&path).or(change.mode), path, ..change.clone() })
        };
        let mut changes = action
            .changes
            .iter()
            .filter(|change| change.before != change.after)
            .map(resolve)
            .collect::<Result<Vec<_>, Error>>()?;
        if changes.is_empty() {
            return Ok(());
        }
        // Text reaches its new place before it leaves its old one, so a crash between files loses none.
        changes.sort_by_key(|change| {
            change.before.as_ref().map_or(0, Vec::len) as i64
                - change.after.as_ref().map_or(0, Vec::len) as i64
        });
        let staged = changes.iter().map(Staged::new).collect::<Result<Vec<_>, _>>()?;
        staged.iter().try_for_each(Staged::check)?;
        let id = self.record(action, &changes, undoable)?;
        for (done, file) in staged.into_iter().enumerate() {
            if let Err(error) = file.commit() {
                let is_reverted = changes[..done]
                    .iter()
                    .rev()
                    .all(|change| Staged::new(&change.reversed()).and_then(Staged::commit).is_ok());
                if is_reverted {
                    self.database.execute("DELETE FROM actions WHERE id = ?", [id])?;
                }
                return Err(error);
            }
        }
        Ok(())
    }

    fn record(&self, action: &Action, changes: &[Change], undoable: bool) -> Result<i64, Error> {
        let transaction =
            Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate)?;
        let row = params![
            Timestamp::now().as_millisecond(),
            action.label,
            real_path(&action.folder)?.to_string_lossy().into_owned(),
            undoable
        ];
        transaction.execute(
            "INSERT INTO actions (time, label, folder, undoable) VALUES (?, ?, ?, ?)",
            row,
        )?;
        let id = transaction.last_insert_rowid();
        for Change { path, before, after, mode } in changes {
            let put = |bytes: &Option<Vec<u8>>| {
                bytes.as_deref().map(|bytes| self.put_content(bytes)).transpose()
            };
            transaction.execute(
                "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
                params![id, path.to_string_lossy(), put(before)?, put(after)?, mode],
            )?;
        }
        transaction.commit()?;
        Ok(id)
    }

    /// Reverts the last action that was made under `folder`, or touched a file there.
    pub fn undo(&self, folder: &Path) -> Result<Action, Error> {
        let (_lock, folder) = (self.lock()?, real_path(folder)?);
        let mut query = self.database.prepare("SELECT id, label, folder, path FROM actions JOIN changes ON action = id WHERE undoable ORDER BY id DESC")?;
        let rows = query.query_map([], |row| {
            Ok((
                row.get::<_, i64>(0)?,
                row.get::<_, String>(1)?,
                [row.get::<_, String>(2)?, row.get(3)?],
            ))
        })?;
        for (id, label, places) in rows.collect::<Result<Vec<_>, _>>()? {
            if !places.iter().any(|place| Path::new(place).starts_with(&folder)) {
                continue;
            }
            let mut changes = Vec::new();
            for change in self.changes(id)? {
                // A save that was killed half-way has files that it never reached.
                match read_bytes(&change.path)? {
                    present if present == change.after => changes.push(change.reversed()),
                    present if present == change.before => {}
                    _ => return Err(Cause::Changed.at(change.path)),
                }
            }
            let reverse = Action { label: "undo".to_owned(), folder: folder.clone(), changes };
            self.carry_out(&reverse, false)?;
            self.database.execute("UPDATE actions SET undoable = FALSE WHERE id = ?", [id])?;
            if !reverse.changes.is_empty() {
                return Ok(Action { label, ..reverse });
            }
        }
        Err(Error::NothingToUndo)
    }

    fn changes(&self, action: i64) -> Result<Vec<Change>, Error> {
        let mut query = self
            .database
            .prepare("SELECT path, before, after, mode FROM changes WHERE action = ?")?;
        let get = |id: Option<i64>| id.map(|id| self.content(id)).transpose();
        let read = |row: &rusqlite::Row<'_>| {
            Ok(Change {
                path: row.get::<_, String>(0)?.into(),
                before: get(row.get(1)?)?,
                after: get(row.get(2)?)?,
                mode: row.get(3)?,
            })
        };
        query.query_and_then([action], read)?.collect()
    }

    /// Newest first.
    pub fn versions(&self, path: &Path) -> Result<Vec<Version>, Error> {
        let mut query = self.database.prepare("SELECT time, label, before, after FROM actions JOIN changes ON action = id WHERE path = ? ORDER BY id")?;
        let (mut rows, mut versions) =
            (query.query([real_path(path)?.to_string_lossy()])?, Vec::<Version>::new());
        while let Some(row) = rows.next()? {
            let time = Timestamp::from_millisecond(row.get(0)?).unwrap_or_default();
            let found = row
                .get::<_, Option<i64>>(2)?
                .filter(|&before| versions.last().is_none_or(|last| last.content != before));
            versions.extend(found.map(|content| Version { content, time, label: None }));
            let label = Some(row.get(1)?);
            versions.extend(row.get::<_, Option<i64>>(3)?.map(|content| Version {
                content,
                time,
                label,
            }));
        }
        versions.reverse();
        Ok(versions)
    }

    pub fn bytes_of(&self, version: &Version) -> Result<Vec<u8>, Error> {
        self.content(version.content)
    }
}

impl Change {
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }
}
