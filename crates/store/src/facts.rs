//! What the user has chosen about the facts of a session. The words hold no secret.

use rusqlite::params;

use crate::{Error, Store};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FactChoice {
    pub fact: u64,
    pub is_dismissed: bool,
    pub wording: Option<String>,
    /// The words of a fact that the user made, and its request.
    pub added: Option<(String, usize)>,
}

impl Store {
    /// Oldest first.
    pub fn fact_choices(&self, session: &str) -> Result<Vec<FactChoice>, Error> {
        let mut query = self.database.prepare_cached("SELECT fact, dismissed, wording, added, request FROM fact_choices WHERE session = ? ORDER BY rowid")?;
        let read = |row: &rusqlite::Row<'_>| {
            Ok(FactChoice {
                fact: row.get::<_, i64>(0)?.cast_unsigned(),
                is_dismissed: row.get(1)?,
                wording: row.get(2)?,
                added: row
                    .get::<_, Option<String>>(3)?
                    .zip(row.get::<_, Option<u32>>(4)?.map(|request| request as usize)),
            })
        };
        Ok(query.query_map([session], read)?.collect::<Result<_, _>>()?)
    }

    pub fn choose(&self, session: &str, choice: &FactChoice) -> Result<(), Error> {
        let (added, request) =
            choice.added.as_ref().map(|(words, request)| (words, *request as u32)).unzip();
        self.database.execute(
            "INSERT INTO fact_choices VALUES (?, ?, ?3, ?4, ?5, ?6)
             ON CONFLICT DO UPDATE SET dismissed = ?3, wording = ?4, added = ?5, request = ?6",
            params![
                session,
                choice.fact.cast_signed(),
                choice.is_dismissed,
                choice.wording,
                added,
                request
            ],
        )?;
        Ok(())
    }
}
