use serde_json::value::RawValue;

use super::probe::document_start;
use super::scan::{self, Cursor};
use super::{Format, Source, Span, Stamp, repair};
use crate::{
    Change, Entry, Error, Flaw, Glance, Locator, Moment, Outline, Piece, RecordId, Subagent,
    Transcript,
};

/// Keeps a format's index in step with its file.
pub(crate) struct Follower<F> {
    locator: Locator,
    format: F,
    source: Source,
    stamp: Stamp,
    cursor: Cursor,
    /// The bytes at the start and just before the cursor: if they hold, the file only grew.
    landmarks: Vec<u8>,
}

impl<F: Format> Follower<F> {
    pub fn open(locator: &Locator) -> Result<Box<dyn Transcript>, Error> {
        Ok(Box::new(Self::load(locator)?))
    }

    /// Reads the two ends of a large file, further in only while they lack a title or a request.
    pub fn glance(locator: &Locator) -> Result<Glance, Error> {
        const FURTHEST_BYTES: u64 = 16 << 20;
        let source = Source::open(&locator.path)?;
        let bytes = source.len()?;
        let (mut head, mut tail) = (32 << 10, 32 << 10);
        while head + tail < bytes && document_start(&source)?.is_none() {
            let mut format = F::new(locator);
            scan::lines(&source, &mut Cursor::default(), head, &mut format)?;
            format.settle(&source);
            let (has_title, early_requests) =
                (format.outline().title.is_some(), format.outline().requests.len());
            let mut cursor = Cursor { offset: bytes - tail, newlines: 0, mid_line: true };
            scan::lines(&source, &mut cursor, bytes, &mut format)?;
            format.settle(&source);
            if format.outline().requests.len() == early_requests && tail < FURTHEST_BYTES {
                tail *= 4;
            } else if !has_title && head < FURTHEST_BYTES {
                head *= 4;
            } else {
                return Ok(Glance(std::mem::take(format.outline_mut())));
            }
        }
        Ok(Glance(std::mem::take(Self::load(locator)?.format.outline_mut())))
    }

    fn load(locator: &Locator) -> Result<Self, Error> {
        let stamp = Stamp::of(&locator.path)?;
        let mut source = Source::open(&locator.path)?;
        let mut format = F::new(locator);
        let mut cursor = Cursor::default();
        if let Some(start) = document_start(&source)? {
            source = read_documents(source.into_bytes()?, start, &mut format)?;
        } else {
            scan::lines(&source, &mut cursor, source.len()?, &mut format)?;
        }
        format.settle(&source);
        let landmarks = landmarks(&source, cursor.offset)?;
        Ok(Self { locator: locator.clone(), format, source, stamp, cursor, landmarks })
    }

    fn only_grew(&self, stamp: Stamp) -> Result<bool, Error> {
        Ok(matches!(self.source, Source::Disk(_))
            && self.cursor.offset > 0
            && stamp.identity == self.stamp.identity
            && stamp.bytes >= self.cursor.offset
            && landmarks(&self.source, self.cursor.offset)? == self.landmarks)
    }
}

fn landmarks(source: &Source, offset: u64) -> Result<Vec<u8>, Error> {
    let bytes = offset.min(4096);
    Ok([source.read(0, bytes as usize)?, source.read(offset - bytes, bytes as usize)?].concat())
}

/// Pushes records that each cover many lines. Text after the last one is passed over.
fn read_documents<F: Format>(
    mut bytes: Vec<u8>,
    start: usize,
    format: &mut F,
) -> Result<Source, Error> {
    if !repair(&mut bytes) {
        format.outline_mut().note(Flaw::NotUtf8, None);
    }
    let text = simdutf8::basic::from_utf8(&bytes).map_err(|_| Error::NotATranscript)?;
    let mut rows = Vec::new();
    for record in serde_json::Deserializer::from_str(&text[start..]).into_iter::<&RawValue>() {
        match record.and_then(|record| Ok((F::skim(record.get())?, Span::of(record, text)))) {
            Ok(row) => rows.push(row),
            Err(error) if rows.is_empty() => {
                return Err(Error::Damaged { line: text[..start].lines().count() + error.line() });
            }
            Err(_) => format.outline_mut().note(Flaw::Broken, None),
        }
    }
    let source = Source::Memory(bytes);
    for (row, span) in rows {
        format.push(row, span, &source);
    }
    Ok(source)
}

/// Reads a file of JSON lines up to `end`, once.
pub(crate) fn read_start<F: Format>(
    format: &mut F,
    path: &std::path::Path,
    end: u64,
) -> Result<Source, Error> {
    let source = Source::open(path)?;
    scan::lines(&source, &mut Cursor::default(), end.min(source.len()?), format)?;
    Ok(source)
}

impl<F: Format> Transcript for Follower<F> {
    fn refresh(&mut self) -> Result<Change, Error> {
        let stamp = Stamp::of(&self.locator.path)?;
        if stamp == self.stamp {
            return Ok(Change::None);
        }
        if !self.only_grew(stamp)? {
            *self = Self::load(&self.locator)?;
            return Ok(Change::Restarted);
        }
        let before = self.cursor.offset;
        scan::lines(&self.source, &mut self.cursor, stamp.bytes, &mut self.format)?;
        self.format.settle(&self.source);
        self.landmarks = landmarks(&self.source, self.cursor.offset)?;
        self.stamp = stamp;
        Ok(if self.cursor.offset == before { Change::None } else { Change::Grew })
    }

    fn outline(&self) -> &Outline {
        self.format.outline()
    }

    fn entries(&self, moment: Moment) -> Vec<Entry> {
        self.format.entries(moment)
    }

    fn before_compaction(&self, index: usize) -> Vec<Entry> {
        self.format.before_compaction(index)
    }

    fn may_speak(&self, record: RecordId) -> bool {
        self.format.may_speak(record, &self.source)
    }

    fn pieces(&self, record: RecordId) -> Vec<Piece> {
        self.format.pieces(record, &self.source)
    }

    fn subagents(&self) -> Vec<Subagent> {
        self.format.subagents(&self.locator)
    }
}
