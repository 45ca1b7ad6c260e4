//! Follows one session in the database, reading again only the rows that changed.

use std::path::Path;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use super::connection::{Schema, connect, json, stamps, text};
use super::message::{Message, Part};
use super::thread::{Thread, given_title};
use super::{OpenCode, message_v2};
use crate::file::Stamp;
use crate::json::{Fields, owned};
use crate::{
    Change, Entry, Error, Found, Glance, Locator, Moment, Outline, Piece, RecordId, Subagent,
    Transcript,
};

pub(super) struct Database {
    locator: Locator,
    stamps: (Stamp, Option<Stamp>),
    stamped_at: Instant,
    read_at: Instant,
    thread: Thread,
    messages: Revisions,
    parts: Revisions,
    broken: HashSet<String>,
}

/// For each row id: its message, when it was updated and how long it is.
type Revisions = HashMap<String, (String, i64, i64)>;

pub(super) fn find(path: &Path) -> Result<Vec<Found>, Error> {
    let database = connect(path)?;
    let (mut found, mut seen) = (Vec::new(), HashSet::default());
    for schema in Schema::present(&database)? {
        // A session's own time moves when a turn starts; its newest message's while it runs.
        let newest = match schema {
            Schema::V2 => "session_message WHERE session_id = s.id ORDER BY seq DESC",
            Schema::V1 => "message WHERE session_id = s.id ORDER BY time_created DESC",
        };
        let mut query = database.prepare(&format!(
            "SELECT id, max(time_updated, coalesce((SELECT time_updated FROM {newest} LIMIT 1), 0))
             FROM {} s WHERE parent_id IS NULL ORDER BY 2 DESC",
            schema.sessions()
        ))?;
        for row in query.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get(1)?)))? {
            let (id, updated) = row?;
            if seen.insert(id.clone()) {
                let locator = Locator { agent: &OpenCode, path: path.to_owned(), key: Some(id) };
                let modified = Timestamp::from_millisecond(updated).unwrap_or_default();
                found.push(Found { locator, modified, bytes: 0 });
            }
        }
    }
    Ok(found)
}

/// With no session named, the newest.
fn with_key(locator: &Locator) -> Result<Locator, Error> {
    if locator.key.is_some() {
        return Ok(locator.clone());
    }
    let newest =
        find(&locator.path)?.into_iter().min_by_key(|found| -found.modified.as_millisecond());
    Ok(newest.ok_or(Error::NoSession)?.locator)
}

pub(super) fn glance(locator: &Locator) -> Result<Glance, Error> {
    let locator = with_key(locator)?;
    let (database, mut thread) = (connect(&locator.path)?, Thread::default());
    let schema = read_session(&database, &locator, &mut thread)?;
    let latest = match schema {
        Schema::V2 => "SELECT * FROM session_message WHERE session_id = ? ORDER BY seq DESC",
        Schema::V1 => "SELECT * FROM message WHERE session_id = ? ORDER BY time_created DESC",
    };
    let mut query = database.prepare(&format!("{latest} LIMIT 12"))?;
    let mut rows = query.query([&locator.key])?;
    while let Some(row) = rows.next()? {
        put_message(&mut thread, schema, row);
    }
    thread.settle();
    Ok(Glance(thread.outline))
}

fn read_session(
    database: &Connection,
    locator: &Locator,
    thread: &mut Thread,
) -> Result<Schema, Error> {
    for schema in Schema::present(database)? {
        let query = format!("SELECT * FROM {} WHERE id = ?", schema.sessions());
        let read = |row: &Row<'_>| {
            thread.outline.id = text(row, "id");
            thread.outline.title = given_title(&text(row, "title"));
            thread.outline.folder = owned(&text(row, "directory")).map(Into::into);
            thread.outline.version = owned(&text(row, "version"));
            thread.outline.is_subagent = !text(row, "parent_id").is_empty();
            thread.reverted = json(row, "revert").and_then(|undo| owned(undo.text("messageID")));
            Ok(())
        };
        if database.query_row(&query, [&locator.key], read).optional()?.is_some() {
            return Ok(schema);
        }
    }
    Err(Error::NoSession)
}

/// `None` where the row's JSON is broken.
fn put_message(thread: &mut Thread, schema: Schema, row: &Row<'_>) -> Option<()> {
    let (id, data) = (text(row, "id"), json(row, "data")?);
    match schema {
        Schema::V1 => thread.put_message(row.get("time_created").ok()?, Message::read(&id, &data)),
        Schema::V2 => {
            let (message, parts) = message_v2::read(&id, &text(row, "type"), &data);
            thread.remove_message(&id);
            thread.put_message(row.get("seq").ok()?, message);
            thread.put_parts(&id, parts);
        }
    }
    Some(())
}

fn put_part(thread: &mut Thread, row: &Row<'_>) -> Option<()> {
    let message = text(row, "message_id");
    let part = Part::read(&json(row, "data")?, thread.role_of(&message)?);
    thread.put_part(&message, &text(row, "id"), part);
    Some(())
}

impl Database {
    pub fn open(locator: &Locator) -> Result<Self, Error> {
        let mut database = Self {
            locator: with_key(locator)?,
            stamps: stamps(&locator.path)?,
            stamped_at: Instant::now(),
            read_at: Instant::now(),
            thread: Thread::default(),
            messages: Revisions::default(),
            parts: Revisions::default(),
            broken: HashSet::default(),
        };
        database.read()?;
        Ok(database)
    }

    /// A commit shows only once the log is synced, which leaves no mark on the file. So a change
    /// is read again and again, at doubling intervals, for as long as a busy disk may take.
    fn is_due_again(&self) -> bool {
        const SLOWEST_SYNC: Duration = Duration::from_secs(10);
        let waited = self.read_at - self.stamped_at;
        waited < SLOWEST_SYNC && self.read_at.elapsed() >= waited
    }

    /// Whether anything in this session changed.
    fn read(&mut self) -> Result<bool, Error> {
        let database = connect(&self.locator.path)?;
        let heading = |thread: &Thread| (thread.outline.title.clone(), thread.reverted.clone());
        let before = heading(&self.thread);
        let schema = read_session(&database, &self.locator, &mut self.thread)?;

        let table = if schema == Schema::V2 { "session_message" } else { "message" };
        let messages = self.revisions(&database, table, "id")?;
        for id in self.messages.keys().filter(|id| !messages.contains_key(*id)) {
            self.thread.remove_message(id);
        }
        let stale = changed(&self.messages, &messages);
        self.load(&database, table, stale, |thread, row| put_message(thread, schema, row))?;

        let mut parts = Revisions::default();
        if schema == Schema::V1 {
            parts = self.revisions(&database, "part", "message_id")?;
            for (id, (message, ..)) in self.parts.iter().filter(|(id, _)| !parts.contains_key(*id))
            {
                self.thread.remove_part(message, id);
            }
            self.load(&database, "part", changed(&self.parts, &parts), put_part)?;
        }
        self.broken.retain(|id| messages.contains_key(id) || parts.contains_key(id));
        self.thread.broken_rows = self.broken.len();
        self.thread.settle();
        let same =
            messages == self.messages && parts == self.parts && before == heading(&self.thread);
        (self.messages, self.parts) = (messages, parts);
        Ok(!same)
    }

    fn revisions(
        &self,
        database: &Connection,
        table: &str,
        message: &str,
    ) -> Result<Revisions, Error> {
        let mut query = database.prepare(&format!(
            "SELECT id, {message}, time_updated, octet_length(data) FROM {table} WHERE session_id = ?"
        ))?;
        let revision = |row: &Row<'_>| Ok((row.get(0)?, (row.get(1)?, row.get(2)?, row.get(3)?)));
        Ok(query.query_map([&self.locator.key], revision)?.collect::<Result<_, _>>()?)
    }

    fn load(
        &mut self,
        database: &Connection,
        table: &str,
        ids: Vec<&str>,
        put: impl Fn(&mut Thread, &Row<'_>) -> Option<()>,
    ) -> Result<(), Error> {
        let mut query = database.prepare(&format!("SELECT * FROM {table} WHERE id = ?"))?;
        for id in ids {
            match query.query_row([id], |row| Ok(put(&mut self.thread, row)))? {
                Some(()) => self.broken.remove(id),
                None => self.broken.insert(id.to_owned()),
            };
        }
        Ok(())
    }
}

fn changed<'a>(old: &Revisions, new: &'a Revisions) -> Vec<&'a str> {
    let differs = |(id, revision): &(&String, _)| old.get(*id) != Some(*revision);
    new.iter().filter(differs).map(|(id, _)| id.as_str()).collect()
}

impl Transcript for Database {
    fn refresh(&mut self) -> Result<Change, Error> {
        let (stamps, now) = (stamps(&self.locator.path)?, Instant::now());
        if stamps == self.stamps && !self.is_due_again() {
            return Ok(Change::None);
        }
        // A read that failed half-way must not leave the order pointing at removed messages.
        let changed = self.read().inspect_err(|_| self.thread.settle())?;
        if stamps != self.stamps {
            (self.stamps, self.stamped_at) = (stamps, now);
        }
        self.read_at = now;
        Ok(if changed { Change::Grew } else { Change::None })
    }

    fn outline(&self) -> &Outline {
        &self.thread.outline
    }

    fn entries(&self, moment: Moment) -> Vec<Entry> {
        self.thread.entries(moment)
    }

    fn before_compaction(&self, index: usize) -> Vec<Entry> {
        self.thread.before_compaction(index)
    }

    fn pieces(&self, record: RecordId) -> Vec<Piece> {
        self.thread.pieces(record)
    }

    fn subagents(&self) -> Vec<Subagent> {
        self.thread.subagents(&self.locator)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use super::*;

    #[test]
    fn a_commit_that_shows_after_the_log_last_changed_is_seen() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("opencode.db");
        let writer = Connection::open(&path).unwrap();
        // After the checkpoint the log is written over from its start, so it keeps its size.
        writer
            .execute_batch(
                "PRAGMA journal_mode = WAL;
                 CREATE TABLE session (id, parent_id, title, time_updated);
                 CREATE TABLE message (id, session_id, time_created, time_updated, data);
                 CREATE TABLE part (id, message_id, session_id, time_updated, data);
                 INSERT INTO session VALUES ('s1', NULL, 'Before', 1);
                 PRAGMA wal_checkpoint(RESTART);",
            )
            .unwrap();
        let log = File::options().write(true).open(path.with_extension("db-wal")).unwrap();
        let modified = log.metadata().unwrap().modified().unwrap();
        let mut database = Database::open(&Locator { agent: &OpenCode, path, key: None }).unwrap();
        assert!(matches!(database.refresh().unwrap(), Change::None));

        writer.execute("UPDATE session SET title = 'After'", []).unwrap();
        log.set_modified(modified).unwrap();
        assert_eq!(stamps(&database.locator.path).unwrap(), database.stamps);
        let began = Instant::now();
        while matches!(database.refresh().unwrap(), Change::None) {
            assert!(began.elapsed() < ctxpane_fixtures::GIVE_UP_AFTER, "the commit was missed");
            std::thread::sleep(Duration::from_millis(5));
        }
        assert_eq!(database.outline().title.as_deref(), Some("After"));
    }
}
