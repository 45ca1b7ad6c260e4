use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use sha2::{Digest, Sha256};

use crate::{Error, io_at};

const NAME: &str = "ctxpane.db";

/// A database is brought up to date by the steps after its `user_version`. Never change a released one.
const MIGRATIONS: [&str; 3] = ["
    CREATE TABLE contents (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, zstd BLOB NOT NULL) STRICT;
    CREATE TABLE actions (
        id INTEGER PRIMARY KEY, time INTEGER NOT NULL, label TEXT NOT NULL, folder TEXT NOT NULL,
        undoable INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE changes (
        action INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE, path TEXT NOT NULL,
        before INTEGER REFERENCES contents, after INTEGER REFERENCES contents, mode INTEGER
    ) STRICT;
    CREATE INDEX changes_by_path ON changes (path);
    CREATE INDEX changes_by_action ON changes (action);
    CREATE TABLE drafts (path TEXT PRIMARY KEY, base BLOB, text TEXT NOT NULL) STRICT;
", "
    CREATE TABLE vault (in_keychain INTEGER NOT NULL, name TEXT NOT NULL, proof BLOB NOT NULL) STRICT;
    CREATE TABLE counters (label TEXT PRIMARY KEY, last INTEGER NOT NULL) STRICT;
    CREATE TABLE placeholders (
        label TEXT NOT NULL, number INTEGER NOT NULL, project TEXT NOT NULL, sealed BLOB NOT NULL UNIQUE,
        PRIMARY KEY (label, number)
    ) STRICT;
    CREATE TABLE glossaries (project TEXT PRIMARY KEY, sealed BLOB NOT NULL) STRICT;
", "
    CREATE TABLE fact_choices (
        session TEXT NOT NULL, fact INTEGER NOT NULL, dismissed INTEGER NOT NULL, wording TEXT,
        added TEXT, request INTEGER, UNIQUE (session, fact)
    ) STRICT;
"];

pub struct Store {
    pub(crate) database: Connection,
    pub(crate) folder: PathBuf,
}

impl Store {
    /// Only the user can read what it creates, as old versions of a file may hold secrets.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(NAME);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        // Closing any handle to the file would drop the locks that SQLite holds on it.
        if !path.exists() {
            fs::create_dir_all(folder)
                .and_then(|()| options.create(true).append(true).open(&path))
                .map_err(io_at(&path))?;
        }
        let mut store = Self { database: Connection::open(&path)?, folder: folder.to_owned() };
        store.database.busy_timeout(Duration::from_secs(10))?;
        store.database.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST")?;
        if store.version()? != MIGRATIONS.len() {
            store.migrate()?;
        }
        Ok(store)
    }

    /// `None` where nothing has ever been stored, so that reading creates nothing.
    pub fn existing(folder: &Path) -> Result<Option<Self>, Error> {
        folder.join(NAME).exists().then(|| Self::open(folder)).transpose()
    }

    fn version(&self) -> Result<usize, Error> {
        Ok(self.database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))?
            as usize)
    }

    fn migrate(&mut self) -> Result<(), Error> {
        let _lock = self.lock()?;
        let steps = MIGRATIONS.get(self.version()?..).ok_or(Error::NewerDatabase)?;
        self.database.pragma_update(None, "journal_mode", "WAL")?;
        let transaction =
            self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        Ok(transaction.commit()?)
    }

    /// Keeps other ctxpane processes from saving until it is dropped.
    pub(crate) fn lock(&self) -> Result<File, Error> {
        let path = self.folder.join("save.lock");
        File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(io_at(&path))
    }

    pub(crate) fn put_content(&self, bytes: &[u8]) -> Result<i64, Error> {
        let hash = Sha256::digest(bytes).to_vec();
        let known = self
            .database
            .query_row("SELECT id FROM contents WHERE hash = ?", [&hash], |row| row.get(0))
            .optional()?;
        if let Some(id) = known {
            return Ok(id);
        }
        let packed = zstd::encode_all(bytes, 1).map_err(io_at(&self.folder))?;
        self.database.execute("INSERT INTO contents (hash, zstd) VALUES (?, ?)", [hash, packed])?;
        Ok(self.database.last_insert_rowid())
    }

    pub(crate) fn content(&self, id: i64) -> Result<Vec<u8>, Error> {
        let packed: Vec<u8> =
            self.database
                .query_row("SELECT zstd FROM contents WHERE id = ?", [id], |row| row.get(0))?;
        zstd::decode_all(&packed[..]).map_err(io_at(&self.folder))
    }
}
