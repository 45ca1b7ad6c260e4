//! A log of any size, as pages that can be read again.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ctxpane_redact::Kind;
use ctxpane_trim::{PageNotes, Survey};
use rayon::prelude::*;
use tempfile::SpooledTempFile;

use super::input::{Input, Meter, Progress, Source};
use crate::Error;
use crate::stamp::Stamp;

const PAGE_BYTES: usize = 64 << 10;
/// So much is surveyed before the caller gets a turn.
const SLICE_BYTES: u64 = 4 << 20;
/// A longer stream goes to a temporary file that has no name.
const HELD_BYTES: usize = 16 << 20;

const MOST_SECRETS: usize = 1_000;

pub(super) struct Log {
    pub input: Input,
    bytes: Bytes,
    /// How many there are, as far as is known.
    pub length: u64,
    /// Where each page starts, and its first line. The last is not full, and not surveyed.
    starts: Vec<(u64, u64)>,
    pub survey: Survey,
    /// Seen on any page, as they may come again unmarked on those that are read closely.
    pub secrets: BTreeSet<(Kind, String)>,
    pub is_read: bool,
    /// The file's size and time when it was last looked at.
    stamp: Stamp,
}

enum Bytes {
    InPlace(File),
    Copied { copy: SpooledTempFile, coming: Receiver<io::Result<Vec<u8>>>, meter: Meter },
}

fn stamp(input: &Input) -> Stamp {
    let Input::File(path) = input else { return None };
    crate::stamp::stamp(path).filter(|_| path.is_file())
}

impl Log {
    pub fn open(input: Input) -> Result<Self, Error> {
        let (path, stamp) = (input.path(), stamp(&input));
        let size = stamp.map(|(size, _)| size).filter(|&size| size > 0);
        let is_plain = size.is_some() && input.open()?.unpack().map_err(Error::at(path))?.is_plain;
        let (bytes, length) = match size {
            Some(size) if is_plain => {
                (Bytes::InPlace(File::open(path).map_err(Error::at(path))?), size)
            }
            _ => {
                let source = input.open()?;
                (
                    Bytes::Copied {
                        copy: SpooledTempFile::new(HELD_BYTES),
                        meter: source.meter.clone(),
                        coming: pump(source),
                    },
                    0,
                )
            }
        };
        let mut log = Self {
            input,
            bytes,
            length,
            starts: vec![(0, 1)],
            survey: Survey::default(),
            secrets: BTreeSet::new(),
            is_read: false,
            stamp,
        };
        let start = log.read(0..PAGE_BYTES as u64)?;
        log.input.refuse_if_binary(&start).map(|()| log)
    }

    pub fn is_in_place(&self) -> bool {
        matches!(self.bytes, Bytes::InPlace(_))
    }

    pub fn progress(&self) -> Progress {
        match &self.bytes {
            Bytes::InPlace(_) => Progress { read: self.surveyed(), total: Some(self.length) },
            Bytes::Copied { meter, .. } => meter.progress(),
        }
    }

    fn surveyed(&self) -> u64 {
        self.starts[self.pages() - 1].0
    }

    pub fn pages(&self) -> usize {
        self.starts.len()
    }

    pub fn first_line(&self, page: usize) -> u64 {
        self.starts[page].1
    }

    /// The page on which a line starts, or one before it if the line is longer than a page.
    pub fn page_of(&self, line: u64) -> usize {
        let after = self.starts.partition_point(|&(_, first)| first < line);
        let starts_page = self.starts.get(after).is_some_and(|&(_, first)| first == line);
        if starts_page { after } else { after.saturating_sub(1) }
    }

    /// Reads one more slice, waiting no longer than `patience` for a stream to bring it.
    pub fn advance(&mut self, patience: Duration) -> Result<(), Error> {
        let has_all = self.receive(patience)?;
        let (start, mut line) = self.starts[self.pages() - 1];
        let slice = self.read(start..start + SLICE_BYTES)?;
        self.is_read = has_all && (slice.len() as u64) < SLICE_BYTES;
        let mut rest = &slice[..];
        let pages = std::iter::from_fn(|| {
            rest.split_off(..ctxpane_text::lines_end(rest.get(..PAGE_BYTES)?))
        });
        let survey = |bytes: &[u8]| {
            let text = text_of(bytes);
            (
                bytes.len() as u64,
                memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64,
                PageNotes::of(&text),
                ctxpane_redact::skim(&text),
            )
        };
        for (length, lines, notes, secrets) in pages
            .collect::<Vec<_>>()
            .into_par_iter()
            .with_min_len(4)
            .map(survey)
            .collect::<Vec<_>>()
        {
            line += lines;
            self.starts.push((self.surveyed() + length, line));
            self.survey.add(notes);
            self.secrets
                .extend(secrets.into_iter().take(MOST_SECRETS.saturating_sub(self.secrets.len())));
        }
        Ok(())
    }

    /// Whether the stream has ended.
    fn receive(&mut self, mut patience: Duration) -> Result<bool, Error> {
        let wanted = self.surveyed() + SLICE_BYTES;
        let Bytes::Copied { copy, coming, .. } = &mut self.bytes else { return Ok(true) };
        while self.length < wanted {
            let bytes = match coming.recv_timeout(patience) {
                Ok(bytes) => bytes.map_err(Error::at(self.input.path()))?,
                Err(error) => return Ok(error == RecvTimeoutError::Disconnected),
            };
            if self.length == 0 {
                self.input.refuse_if_binary(&bytes)?;
            }
            let stored = copy.seek(SeekFrom::End(0)).and_then(|_| copy.write_all(&bytes));
            stored.map_err(|error| ctxpane_store::Cause::Io(error).at(std::env::temp_dir()))?;
            (self.length, patience) = (self.length + bytes.len() as u64, patience / 2);
        }
        Ok(false)
    }

    /// Takes in what has been added to the file. `false` if it is as it was.
    pub fn follow(&mut self) -> Result<bool, Error> {
        let Some((size, time)) = stamp(&self.input).filter(|&now| Some(now) != self.stamp) else {
            return Ok(false);
        };
        let has_grown = match &self.bytes {
            // After a rotation the name is another file's.
            Bytes::InPlace(file) => {
                size > self.length && file.metadata().is_ok_and(|open| open.len() >= size)
            }
            Bytes::Copied { .. } => false,
        };
        if has_grown {
            (self.length, self.is_read, self.stamp) = (size, false, Some((size, time)));
        } else {
            *self = Self::open(self.input.clone())?;
        }
        Ok(true)
    }

    pub fn page(&mut self, page: usize) -> Result<String, Error> {
        let start = self.starts[page].0;
        let end = self.starts.get(page + 1).map_or(start + PAGE_BYTES as u64, |next| next.0);
        self.text(start..end)
    }

    pub fn text(&mut self, range: Range<u64>) -> Result<String, Error> {
        Ok(text_of(&self.read(range)?).into_owned())
    }

    /// From the first line that starts in the range, if one does.
    pub fn whole_lines(&mut self, range: Range<u64>) -> Result<String, Error> {
        let bytes = self.read(range)?;
        let start = memchr::memchr(b'\n', &bytes[..bytes.len() / 2])
            .or_else(|| bytes.iter().position(u8::is_ascii));
        Ok(text_of(&bytes[start.map_or(0, |at| at + 1)..]).into_owned())
    }

    fn read(&mut self, range: Range<u64>) -> Result<Vec<u8>, Error> {
        fn read_from(mut source: impl Read + Seek, start: u64, count: u64) -> io::Result<Vec<u8>> {
            let mut bytes = Vec::with_capacity(count as usize);
            source.seek(SeekFrom::Start(start))?;
            source.take(count).read_to_end(&mut bytes).map(|_| bytes)
        }
        let count = range.end.min(self.length).saturating_sub(range.start);
        match &mut self.bytes {
            Bytes::InPlace(file) => read_from(&*file, range.start, count),
            Bytes::Copied { copy, .. } => read_from(copy, range.start, count),
        }
        .map_err(Error::at(self.input.path()))
    }
}

/// Where no line ends in the usual way, a carriage return ends one instead of redrawing it.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let text = ctxpane_text::decode_lines(bytes);
    let is_redrawn = memchr::memchr(b'\n', bytes).is_some()
        || memchr::memchr_iter(b'\r', bytes).nth(1).is_none();
    if is_redrawn { text } else { text.replace('\r', "\n").into() }
}

/// Reads on a thread of its own, which ends with the stream or at its next bytes after the log is dropped.
fn pump(source: Source) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, coming) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let copy = || {
            let (mut bytes, mut buffer) = (source.unpack()?.bytes, vec![0; PAGE_BYTES]);
            while let count @ 1.. = bytes.read(&mut buffer)?
                && sender.send(Ok(buffer[..count].to_vec())).is_ok()
            {}
            Ok(())
        };
        copy().unwrap_or_else(|error| _ = sender.send(Err(error)));
    });
    coming
}
