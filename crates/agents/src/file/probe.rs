//! Looks at the first records of a file without knowing whose it is.

use std::fmt;
use std::path::Path;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::scan::BOM;
use super::{Source, repair};
use crate::Error;

/// Tried in turn, as a single record can be megabytes long.
const HEAD_BYTES: [usize; 3] = [16 << 10, 1 << 20, 32 << 20];
const MOST_RECORDS: usize = 200;

/// The outside of one record: enough to tell which agent wrote it.
#[derive(Debug, Default)]
pub struct Signature {
    pub(crate) is_database: bool,
    keys: Vec<String>,
    /// The value of its `type` field.
    pub(crate) kind: String,
}

impl Signature {
    pub(crate) fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }
}

/// The first answer that `recognise` gives for a record at the start of the file.
pub(crate) fn probe<T>(
    path: &Path,
    recognise: impl Fn(&Signature) -> Option<T>,
) -> Result<T, Error> {
    let source = Source::open(path)?;
    for size in HEAD_BYTES {
        let mut head = source.read(0, size)?;
        if head.starts_with(b"SQLite format 3\0") {
            let database = Signature { is_database: true, ..Signature::default() };
            return recognise(&database).ok_or(Error::NotATranscript);
        }
        if head.len() < size && head.strip_prefix(BOM).unwrap_or(&head).trim_ascii().is_empty() {
            return Err(Error::Empty);
        }
        repair(&mut head);
        let mut tried = 0;
        let mut signatures = record_starts(&head).take(MOST_RECORDS).map(|at| {
            tried += 1;
            signature(&head[at..])
        });
        if let Some(answer) = signatures.find_map(|signature| recognise(&signature)) {
            return Ok(answer);
        }
        if head.len() < size || tried == MOST_RECORDS {
            break;
        }
    }
    Err(Error::NotATranscript)
}

/// Where the JSON begins in a file whose records each cover many lines, as an export's does.
pub(super) fn document_start(source: &Source) -> Result<Option<usize>, Error> {
    let head = source.read(0, HEAD_BYTES[0])?;
    let opens_alone = |&at: &usize| {
        matches!(head[at + 1..], [b'\n', b' ' | b'\t', ..] | [b'\r', b'\n', b' ' | b'\t', ..])
    };
    Ok(record_starts(&head).next().filter(opens_alone))
}

/// The offsets of lines that open a JSON object. A title or a log line may stand above them.
fn record_starts(head: &[u8]) -> impl Iterator<Item = usize> {
    let first = if head.starts_with(BOM) { BOM.len() } else { 0 };
    let later = memchr::memchr_iter(b'\n', head).map(|newline| newline + 1);
    std::iter::once(first).chain(later).filter(|&at| head.get(at) == Some(&b'{'))
}

fn signature(record: &[u8]) -> Signature {
    let mut signature = Signature::default();
    // The head may end inside the record: the keys read up to there still count.
    let _ = serde_json::Deserializer::from_slice(record).deserialize_map(&mut signature);
    signature
}

impl<'de> Visitor<'de> for &mut Signature {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let is_kind = key == "type";
            self.keys.push(key);
            if is_kind {
                self.kind = map.next_value::<Value>()?.as_str().unwrap_or_default().to_owned();
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
