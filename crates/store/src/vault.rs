//! The values behind placeholders, and the glossaries, encrypted.

use aes_gcm_siv::aead::{Aead, KeyInit, Payload};
use aes_gcm_siv::{Aes256GcmSiv, Nonce};
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use sha2::{Digest, Sha256};

use crate::key::{self, Place};
use crate::{Error, Store};

pub struct Vault {
    database: Connection,
    cipher: Cipher,
}

/// GCM-SIV stays safe with one nonce, and then seals a value the same way each time: that is how
/// its placeholder is looked up. Sealed for one project, a value opens for no other.
struct Cipher(Aes256GcmSiv);

impl Cipher {
    fn new(key: &str) -> Self {
        Self(Aes256GcmSiv::new(&Sha256::digest(key.trim())))
    }

    fn seal(&self, project: &str, text: &str) -> Vec<u8> {
        let payload = Payload { msg: text.as_bytes(), aad: project.as_bytes() };
        self.0.encrypt(&Nonce::default(), payload).expect("far less than the cipher's limit")
    }

    fn open(&self, project: &str, sealed: &[u8]) -> Result<String, Error> {
        let opened =
            self.0.decrypt(&Nonce::default(), Payload { msg: sealed, aad: project.as_bytes() });
        opened.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(Error::Tampered)
    }
}

impl Store {
    fn key_place(&self) -> Result<Option<(Place, Vec<u8>)>, Error> {
        let read = |row: &rusqlite::Row<'_>| {
            Ok((Place { is_keychain: row.get(0)?, name: row.get(1)? }, row.get(2)?))
        };
        Ok(self
            .database
            .query_row("SELECT in_keychain, name, proof FROM vault", [], read)
            .optional()?)
    }

    /// Makes a key on first use. One that has been lost is never quietly replaced.
    pub fn into_vault(self, may_use_keychain: bool) -> Result<Vault, Error> {
        let _lock = self.key_place()?.is_none().then(|| self.lock()).transpose()?;
        let cipher = match self.key_place()? {
            Some((place, proof)) => {
                let cipher = Cipher::new(&place.read(&self.folder)?);
                cipher.open("", &proof).map_err(|_| place.lost(&self.folder))?;
                cipher
            }
            None => {
                let (place, key) = key::create(&self.folder, may_use_keychain)?;
                let cipher = Cipher::new(&key);
                let row = params![place.is_keychain, place.name, cipher.seal("", &place.name)];
                self.database.execute("INSERT INTO vault VALUES (?, ?, ?)", row)?;
                cipher
            }
        };
        // New values fall all over their index. The unit is KiB.
        self.database.pragma_update(None, "cache_size", -40_000)?;
        Ok(Vault { database: self.database, cipher })
    }

    /// Tells without the key, so that the keychain is left alone until something needs it.
    pub fn has_glossary(&self, project: &str) -> Result<bool, Error> {
        Ok(self
            .database
            .prepare_cached("SELECT 1 FROM glossaries WHERE project = ?")?
            .exists([project])?)
    }

    /// The numbers of a project's newest placeholders with a label. This too needs no key.
    pub fn newest(&self, project: &str, label: &str, most: u32) -> Result<Vec<u32>, Error> {
        let query = "SELECT number FROM placeholders WHERE label = ? AND project = ? ORDER BY number DESC LIMIT ?";
        Ok(self
            .database
            .prepare_cached(query)?
            .query_map(params![label, project, most], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    /// The counters stay, so that an old placeholder never comes to mean a new value.
    pub fn forget_values(&self, project: &str) -> Result<usize, Error> {
        Ok(self.database.execute("DELETE FROM placeholders WHERE project = ?", [project])?)
    }

    /// Every value and every glossary, and their key.
    pub fn forget_vault(&self) -> Result<(), Error> {
        let (_lock, place) = (self.lock()?, self.key_place()?);
        self.database.execute_batch(
            "BEGIN; DELETE FROM placeholders; DELETE FROM glossaries; DELETE FROM vault; COMMIT",
        )?;
        place.iter().for_each(|(place, _)| place.remove(&self.folder));
        Ok(())
    }
}

impl Vault {
    /// The label and number of each value. A new one gets the label that it comes with.
    ///
    /// Numbers run across projects, so one project's placeholder is unknown in every other.
    pub fn issue(
        &mut self,
        project: &str,
        values: &[(&str, &str)],
    ) -> Result<Vec<(String, u32)>, Error> {
        let transaction =
            self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let issue = |&(label, value): &(&str, &str)| {
            number(&transaction, project, label, &self.cipher.seal(project, value))
        };
        let issued = values.iter().map(issue).collect::<Result<_, _>>()?;
        transaction.commit()?;
        Ok(issued)
    }

    pub fn value(&self, project: &str, label: &str, number: u32) -> Result<Option<String>, Error> {
        let mut query = self.database.prepare_cached(
            "SELECT sealed FROM placeholders WHERE label = ? AND number = ? AND project = ?",
        )?;
        let sealed: Option<Vec<u8>> =
            query.query_row(params![label, number, project], |row| row.get(0)).optional()?;
        sealed.map(|sealed| self.cipher.open(project, &sealed)).transpose()
    }

    /// The user's own is that of the project with no name.
    pub fn glossary(&self, project: &str) -> Result<String, Error> {
        let query = "SELECT sealed FROM glossaries WHERE project = ?";
        let sealed: Option<Vec<u8>> =
            self.database.query_row(query, [project], |row| row.get(0)).optional()?;
        sealed.map_or(Ok(String::new()), |sealed| self.cipher.open(project, &sealed))
    }

    /// No other process changes it in between.
    pub fn change_glossary<E: From<Error>>(
        &self,
        project: &str,
        change: impl FnOnce(&str) -> Result<String, E>,
    ) -> Result<(), E> {
        let transaction =
            Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate)
                .map_err(Error::from)?;
        let sealed = self.cipher.seal(project, &change(&self.glossary(project)?)?);
        let stored = transaction
            .execute("INSERT OR REPLACE INTO glossaries VALUES (?, ?)", params![project, sealed]);
        Ok(stored.and_then(|_| transaction.commit()).map_err(Error::from)?)
    }
}

fn number(
    database: &Connection,
    project: &str,
    label: &str,
    sealed: &[u8],
) -> rusqlite::Result<(String, u32)> {
    let mut known =
        database.prepare_cached("SELECT label, number FROM placeholders WHERE sealed = ?")?;
    if let Some(known) =
        known.query_row([sealed], |row| Ok((row.get(0)?, row.get(1)?))).optional()?
    {
        return Ok(known);
    }
    let count = "INSERT INTO counters VALUES (?, 1) ON CONFLICT DO UPDATE SET last = last + 1 RETURNING last";
    let number = database.prepare_cached(count)?.query_row([label], |row| row.get(0))?;
    database
        .prepare_cached("INSERT INTO placeholders VALUES (?, ?, ?, ?)")?
        .execute(params![label, number, project, sealed])?;
    Ok((label.to_owned(), number))
}
